"""How well a seed file does on labelled text."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Accuracy:
    """The figures of one label, or of all together. An item is right if its label and its offsets are."""

    gold: int
    found: int
    right: int
    precision: float
    recall: float
    f1: float
    overlap_f1: float
    """F1 if it is enough to overlap a gold item of the same label. Each gold item counts once."""


@dataclass(frozen=True, slots=True)
class ThresholdScore:
    """The strict figures of all labels together, for the items that score `threshold` or more."""

    threshold: float
    found: int
    precision: float
    recall: float
    f1: float


@dataclass(frozen=True, slots=True)
class Mistake:
    """An item that was wrongly found, or missed, `count` times."""

    label: str
    terms: tuple[str, ...]
    """The text of a span, or the subject and the object of a triple."""
    count: int
    first: str
    """The file and the line, or the Doc, of the first time."""


@dataclass(frozen=True, slots=True)
class Section:
    """The figures of the spans, or of the triples."""

    documents: int
    threshold: float
    overall: Accuracy
    labels: dict[str, Accuracy]
    by_threshold: list[ThresholdScore]
    wrong: list[Mistake]
    missed: list[Mistake]
    left_out: dict[str, int]
    """The gold's labels that the seed file lacks, and how many items have each."""


@dataclass(frozen=True, slots=True)
class Report:
    """A section is None if the gold and the seed file share no label of its kind."""

    spans: Section | None
    triples: Section | None
