"""The `okgraph_sets` component."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain, repeat
from operator import itemgetter
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup
from spacy.util import filter_spans

from ..tasks import DEFAULT, SetExpander
from .labels import hypernyms_of
from .merging import best_of_each, sign, signature_of
from .seeding import SeededComponent
from .set_finder import Match, SetFinder


class SetsComponent(SeededComponent[SetFinder]):
    """Marks the members of expanded sets in `doc.spans`, with scores in the group's `attrs["scores"]`."""

    finder_class = SetFinder
    section = "sets"

    def __init__(
        self,
        nlp: Language,
        name: str,
        *,
        kb: str | None,
        spans_key: str,
        threshold: float,
        annotate_ents: bool,
        overwrite: bool,
        scorer: Callable | None,
    ) -> None:
        super().__init__(nlp, name, kb=kb, threshold=threshold, scorer=scorer)
        self.spans_key = spans_key
        self.annotate_ents = annotate_ents
        self.overwrite = overwrite

    @property
    def cfg(self) -> dict[str, Any]:
        """What `score` passes to the scorer."""
        return {"spans_key": self.spans_key}

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self.hypernyms)

    @property
    def hypernyms(self) -> dict[str, dict[str, float]]:
        """The names that the corpus gives the set of each label, with their scores."""
        return {learnt.label: learnt.hypernyms for learnt in self.finder.sets} if self.finder else {}

    @property
    def patterns(self) -> list[dict[str, str]]:
        """Every spelling of every member, as `entity_ruler`, `span_ruler` and Prodigy read them."""
        if self.finder is None:
            return []
        sets, known = self.finder.sets, self.finder.gazetteer
        return [
            {"label": sets[known.groups[member]].label, "pattern": spelling, "id": known.names[member]}
            for spelling, member in zip(known.spellings, known.members, strict=True)
        ]

    def add_set(
        self,
        seeds: Iterable[str],
        label: str | None = None,
        *,
        exclude: Iterable[str] | None = None,
        k: int | None = None,
        algorithm: str | SetExpander = DEFAULT,
    ) -> str:
        """Expand `seeds` as `OKGraph.expand_set` does. Return the label, given or discovered."""
        return self._add(seeds, label, exclude, k, algorithm)

    def match(self, docs: Sequence[Doc]) -> list[list[Match]]:
        """Find the members in each Doc, and change nothing."""
        return list(self._find(docs))

    def set_annotations(self, doc: Doc, matches: Sequence[Match]) -> None:
        """Write each match on the tokens that cover it."""
        cover: Any = doc.char_span
        spans = [cover(start, end, label, alignment_mode="expand") for start, end, label, _ in matches]
        scores = [match[3] for match in matches]
        if self.annotate_ents:
            _add_entities(doc, spans)
        earlier: Any = doc.spans.get(self.spans_key)
        attrs = {} if earlier is None else dict(earlier.attrs)
        is_shared = sign(attrs, "signatures", signature_of(self.name, self.labels))
        if earlier and (is_shared or not self.overwrite):
            spans, scores = _merge(earlier, spans, scores)
        attrs["hypernyms"] = hypernyms_of(spans, attrs.get("hypernyms", {}) | self.hypernyms)
        doc.spans[self.spans_key] = SpanGroup(doc, name=self.spans_key, attrs=attrs | {"scores": scores}, spans=spans)

    def annotate(self, docs: Sequence[Doc]) -> None:
        for doc, matches in zip(docs, self._find(docs), strict=True):
            self.set_annotations(doc, matches)


def _merge(earlier: Any, spans: list[Span], scores: list[float]) -> tuple[list[Span], list[float]]:
    """Join a span group and new spans, in the order of the text. An earlier span that has no score gets 1."""
    earlier_scores = chain(earlier.attrs.get("scores", ()), repeat(1.0))
    scored = [*zip(earlier, earlier_scores, strict=False), *zip(spans, scores, strict=True)]
    kept = best_of_each(scored, identity=itemgetter(0), score=itemgetter(1))
    kept.sort(key=lambda each: (each[0].start, each[0].end, -each[1]))
    return [span for span, _ in kept], [score for _, score in kept]


def _add_entities(doc: Doc, spans: list[Span]) -> None:
    """Add the spans that touch no entity. Other tokens stay as they are, for a later `ner` to fill."""
    free = [span for span in spans if not any(token.ent_type for token in span)]
    doc.set_ents(filter_spans(free), default="unmodified")
