"""The `okgraph_labels` component."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span

from ..seeds import check_k
from .component import Component
from .hypernyms import HypernymTable
from .merging import merge_rankings, sign_extension, signature_of
from .saving import from_state, to_state
from .scoring import labelled_spans

SET_WEIGHT = 0.6
"""The say that a member's set has in its labels. The set fits the context: there, "Mercury" is a planet."""
CACHED_SPANS = 50_000

Labels = tuple[tuple[str, float], ...]
"""Names with their scores, best first."""


class LabelsComponent(Component):
    """Writes ranked hypernyms, as `[name, score]`, to `span._.okg_labels` of spans and entities."""

    def __init__(self, name: str, *, kb: str | None, spans_key: str, k: int, scorer: Callable | None) -> None:
        super().__init__(name, kb=kb, scorer=scorer)
        check_k(k)
        self.spans_key = spans_key
        self.k = k
        self._table: HypernymTable | None = None
        self._ranked: dict[tuple[str, Labels], Labels] = {}

    @property
    def cfg(self) -> dict[str, Any]:
        """What `score` passes to the scorer."""
        return {"spans_key": self.spans_key}

    @property
    def table(self) -> HypernymTable:
        """Learnt from the knowledge base at first need, unless it was loaded."""
        if self._table is None:
            self._table = HypernymTable.learn(self.open_kb().model)
        return self._table

    def initialize(self, get_examples: Callable | None = None, *, nlp: Language | None = None) -> None:
        """Learn now, and not at first use."""
        _ = self.table

    def annotate(self, docs: Sequence[Doc]) -> None:
        if len(self._ranked) > CACHED_SPANS:
            self._ranked = {}
        table, ranked, signature = self.table, self._ranked, signature_of(self.name, [self.kb_path or ""])
        for doc in docs:
            of_sets = self._labels_of_sets(doc)
            values: dict[Any, Sequence[Sequence[Any]]] = {}
            # Spans with the same offsets share one value. The best set's comes first, so it is written last.
            for span in reversed(labelled_spans(doc, self.spans_key)):
                if (labels := ranked.get(key := (span.text, of_sets.get(span.label_, ())))) is None:
                    labels = ranked[key] = _blend(table.look_up(key[0]), key[1], self.k)
                values[_key(span)] = labels
            if sign_extension(doc, "okg_labels", signature):
                values = {at: merge_rankings(doc.user_data.get(at), own)[: self.k] for at, own in values.items()}
            doc.user_data.update(values)

    def get_state(self) -> dict[str, Any]:
        return to_state(self.table)

    def set_state(self, state: dict[str, Any]) -> None:
        self._table, self._ranked = from_state(HypernymTable, state), {}

    def _add_extensions(self) -> None:
        """Spans share tuples, and lists are made on request: so many would keep the garbage collector busy."""
        if not Span.has_extension("okg_labels"):
            Span.set_extension("okg_labels", getter=_get_labels, setter=_set_labels)

    def _labels_of_sets(self, doc: Doc) -> dict[str, Labels]:
        """Read them from the Doc, since spaCy does not tell a sourced component which pipeline it is in."""
        attrs = doc.spans[self.spans_key].attrs if self.spans_key in doc.spans else {}
        return {label: tuple(names.items()) for label, names in attrs.get("hypernyms", {}).items()}


def hypernyms_of(spans: Iterable[Span], of_sets: Mapping[str, dict[str, float]]) -> dict[str, dict[str, float]]:
    """Return a span group's `attrs["hypernyms"]`: the scored names of each set that has a member among `spans`."""
    return {label: dict(of_sets[label]) for label in sorted({span.label_ for span in spans}) if label in of_sets}


def _key(span: Span) -> Any:
    """Where spaCy keeps the value of an extension in `user_data`."""
    return "._.", "okg_labels", span.start_char, span.end_char


def _get_labels(span: Span) -> list[list[Any]] | None:
    labels = span.doc.user_data.get(_key(span))
    return None if labels is None else list(map(list, labels))


def _set_labels(span: Span, labels: Sequence[Sequence[Any]] | None) -> None:
    span.doc.user_data[_key(span)] = labels


def _blend(own: dict[str, float], of_set: Labels, k: int) -> Labels:
    weight = SET_WEIGHT if of_set else 0.0
    scores = {name: weight * score for name, score in of_set}
    for name, score in own.items():
        scores[name] = scores.get(name, 0.0) + (1 - weight) * score
    return tuple([(name, round(scores[name], 4)) for name in sorted(scores, key=scores.__getitem__, reverse=True)[:k]])
