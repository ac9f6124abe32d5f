"""Scores for `nlp.evaluate` and `spacy evaluate`. A reference Doc that lacks an annotation is passed over."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from spacy.scorer import PRFScore, Scorer
from spacy.tokens import Doc, Span
from spacy.training import Example

from corpus_store.normalize import term_key

Identity = tuple[Any, ...]
"""A label, and then the start and end of a span, or of a triple's subject and object."""


def score_sets(examples: Iterable[Example], *, spans_key: str, **settings: Any) -> dict[str, Any]:
    """Precision, recall and F of the labelled spans, under the names that `span_ruler` uses."""
    return Scorer.score_spans(
        examples,
        f"spans_{spans_key}",
        getter=lambda doc, _: doc.spans.get(spans_key, []),
        has_annotation=lambda doc: spans_key in doc.spans,
        allow_overlap=True,
    )


def score_labels(examples: Iterable[Example], *, spans_key: str, **settings: Any) -> dict[str, Any]:
    """The mean reciprocal rank of a right label, over the reference's spans that have `okg_labels`."""
    ranks = []
    for example in examples:
        predicted = _labels(example.predicted, spans_key)
        for offsets, right in _labels(example.reference, spans_key).items():
            hits = (1 / rank for rank, name in enumerate(predicted.get(offsets, ()), 1) if name in right)
            ranks.append(next(hits, 0.0))
    return {"okg_labels_mrr": sum(ranks) / len(ranks) if ranks else None}


def score_relations(examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
    """Precision, recall and F of the triples. One is right if its predicate and both its offsets are."""
    by_predicate = defaultdict[str, PRFScore](PRFScore)
    for example in examples:
        if example.reference._.okg_triples is not None:
            for predicate, predicted, right in by_label(_triples(example.predicted), _triples(example.reference)):
                by_predicate[predicate].score_set(predicted, right)
    total = sum(by_predicate.values(), PRFScore())
    scores = {**total.to_dict(), "per_type": {name: s.to_dict() for name, s in by_predicate.items()}}
    return {f"okg_triples_{name}": value if by_predicate else None for name, value in scores.items()}


def labelled_spans(doc: Doc, spans_key: str) -> list[Span]:
    """Return the spans of one group, and then the entities."""
    return [*doc.spans.get(spans_key, ()), *doc.ents]


def by_label(
    predicted: Iterable[Identity], right: Iterable[Identity]
) -> list[tuple[str, set[Identity], set[Identity]]]:
    """Return each label, with its share of the predicted and of the right items."""
    shares = defaultdict[str, tuple[set[Identity], set[Identity]]](lambda: (set(), set()))
    for side, items in enumerate((predicted, right)):
        for item in items:
            shares[item[0]][side].add(item)
    return [(label, *both) for label, both in shares.items()]


def span_identity(span: dict[str, Any]) -> Identity:
    return span["label"], span["start"], span["end"]


def triple_identity(triple: dict[str, Any]) -> Identity:
    return triple["predicate"], *triple["subject_chars"], *triple["object_chars"]


def _labels(doc: Doc, spans_key: str) -> dict[tuple[int, int], list[str]]:
    return {
        (span.start_char, span.end_char): [term_key(name) for name, _ in span._.okg_labels]
        for span in labelled_spans(doc, spans_key)
        if span._.okg_labels
    }


def _triples(doc: Doc) -> set[Identity]:
    return set(map(triple_identity, doc._.okg_triples or ()))
