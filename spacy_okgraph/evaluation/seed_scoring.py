"""Run a seed file over labelled text, and score the spans and triples that it finds."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, tee
from operator import itemgetter
from os import PathLike
from pathlib import Path
from typing import Any

from spacy.language import Language

from corpus_store.documents import Document
from corpus_store.errors import InputError
from corpus_store.progress import Progress, silent

from ..okgraph import OKGraph
from ..pipeline.annotating import annotate, make_pipeline
from ..pipeline.merging import best_of_each
from ..pipeline.scoring import Identity, span_identity, triple_identity
from ..pipeline.seeding import check_threshold
from ..pipeline.writing import as_record
from ..seedfile import SeedFile
from .labelled import LabelledText
from .labelled_files import read_labelled
from .overlaps import has_overlaps, without_overlaps
from .query import GoldWarning
from .report import Report
from .tally import THRESHOLDS, Tally

SETS, RELATIONS = "okgraph_sets", "okgraph_relations"
_LABELS_NAMED = 20


def score_seeds(
    kb: OKGraph,
    gold: str | PathLike[str],
    *,
    seeds: SeedFile,
    threshold: float | None = None,
    errors: int = 0,
    spans_key: str | None = None,
    progress: Progress = silent,
) -> Report:
    """Annotate the gold's text once, at the lowest threshold, and count at every threshold."""
    if errors < 0:
        raise InputError(f"The number of errors to show must be 0 or more, not {errors}.")
    thresholds = {name: _threshold_of(name, threshold) for name in (SETS, RELATIONS)}
    documents = _read_gold(Path(gold), spans_key)
    progress("Expanding the seeds", 0, None)
    nlp = make_pipeline(kb, seeds, min(*THRESHOLDS, *thresholds.values()))
    # Only the last document shows whether the gold has overlaps, so spans are counted both ways.
    flat, nested, triples = (
        Tally(nlp.pipe_labels.get(name, ()), thresholds[name], errors) for name in (SETS, SETS, RELATIONS)
    )
    is_nested = False
    for done, (document, record) in enumerate(_annotate(nlp, documents), 1):
        if document.spans is not None:
            found = _scores(record["spans"], span_identity)
            nested.add(document, _judged(found, document), document.spans)
            flat.add(document, _judged(without_overlaps(found), document), document.spans)
            is_nested = is_nested or has_overlaps(flat.scored(document.spans))
        if document.triples is not None:
            triples.add(document, _scores(record["triples"], triple_identity), document.triples)
        progress("Scoring", done, None)
    return _report(Path(gold), nested if is_nested else flat, triples)


def _threshold_of(factory: str, given: float | None) -> float:
    defaults: Any = Language.get_factory_meta(factory).default_config
    return check_threshold(defaults["threshold"] if given is None else given)


def _read_gold(gold: Path, spans_key: str | None) -> Iterator[LabelledText]:
    """Read up to the first labelled document now, so that a wrong file is refused before the seeds are learnt."""
    documents = (each for each in read_labelled(gold, spans_key) if (each.spans, each.triples) != (None, None))
    if (first := next(documents, None)) is None:
        raise _no_labels(gold)
    return chain([first], documents)


def _annotate(nlp: Language, documents: Iterable[LabelledText]) -> Iterator[tuple[LabelledText, dict[str, Any]]]:
    waiting, sent = tee(documents)
    docs = annotate(nlp, (Document(document.text) for document in sent))
    return zip(waiting, map(as_record, docs), strict=True)


def _scores(items: Iterable[dict[str, Any]], identity: Callable[[Any], Identity]) -> dict[Identity, float]:
    return {identity(item): item["score"] for item in best_of_each(items, identity, itemgetter("score"))}


def _judged(spans: dict[Identity, float], document: LabelledText) -> dict[Identity, float]:
    """As in spaCy's own scorer, a span on a token whose entity tag is missing is neither right nor wrong."""
    unlabelled = {character for start, end in document.unlabelled for character in range(start, end)}
    return {span: score for span, score in spans.items() if unlabelled.isdisjoint(range(*span[1:]))}


def _report(gold: Path, spans: Tally, triples: Tally) -> Report:
    if not spans.gold_labels and not triples.gold_labels:
        raise _no_labels(gold)
    report, tallies = Report(spans.section(), triples.section()), {"spans": spans, "triples": triples}
    if not report.spans and not report.triples:
        sides = (
            f"For {kind}, the gold has {_named(tally.gold_labels)}, and the seed file {_named(tally.labels)}."
            for kind, tally in tallies.items()
            if tally.gold_labels or tally.labels
        )
        raise InputError(f"{gold} shares no label with the seed file. {' '.join(sides)}")
    for kind, tally in tallies.items():
        for message in _mismatches(kind, tally):
            warnings.warn(message, GoldWarning, stacklevel=4)
    return report


def _mismatches(kind: str, tally: Tally) -> Iterator[str]:
    if tally.left_out:
        yield f"Left out the gold's {kind} of labels that the seed file lacks: {_named(tally.left_out)}."
    if unseen := [label for label in tally.labels if label not in tally.gold_labels]:
        is_scored = len(unseen) < len(tally.labels)
        outcome = "any that are found count as wrong" if is_scored else f"{kind} are not scored"
        yield f"The gold has no {kind} labelled {_named(unseen)}, so {outcome}."


def _named(labels: Iterable[str]) -> str:
    names = sorted(map(repr, labels)) or ["none"]
    more = f" and {len(names) - _LABELS_NAMED:,} more" if names[_LABELS_NAMED:] else ""
    return ", ".join(names[:_LABELS_NAMED]) + more


def _no_labels(gold: Path) -> InputError:
    return InputError(
        f'{gold} has no labels. JSON Lines need "spans" or "triples", as okgraph annotate writes them, '
        "and a DocBin needs entities, triples, or a span group that --spans-key names."
    )
