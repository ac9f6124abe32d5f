"""What queries return."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Evidence:
    """A sentence of the corpus, the id of its document, and its character offsets in that document."""

    text: str
    document: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Explanation:
    """Why an answer is there: what each signal gave it, and sentences that bear it out."""

    signals: dict[str, float]
    evidence: list[Evidence]


@dataclass(frozen=True, slots=True)
class Term:
    """A word or phrase in its usual spelling, with a score from 0 to 1."""

    text: str
    score: float
    explanation: Explanation | None = field(default=None, repr=False, compare=False)


@dataclass(frozen=True, slots=True)
class Pair:
    """Related terms, in the order of the seeds, with a score from 0 to 1."""

    terms: tuple[str, ...]
    score: float
    explanation: Explanation | None = field(default=None, repr=False, compare=False)
