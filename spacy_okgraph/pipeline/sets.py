"""The `okgraph_sets` component."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup
from spacy.util import filter_spans

from ..tasks import DEFAULT, SetExpander
from .reading import reader_for
from .seeded import SeededComponent
from .seeding import warn_unseeded
from .set_finder import SetFinder

Match = tuple[int, int, str, float]
"""The character offsets of a member, its label and its score."""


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
        sets = zip(self.finder.sets, self.finder.spellings, strict=True) if self.finder else ()
        return [
            {"label": learnt.label, "pattern": spelling, "id": member}
            for learnt, spellings in sets
            for spelling, member in spellings.items()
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
        matches: list[list[Match]] = [[] for _ in docs]
        if self.finder is None:
            warn_unseeded(self.name, "add_set")
            return matches
        passage = reader_for(self.finder.tokenizer).read(docs, self.nlp.tokenizer)
        for match in self.finder.find(passage, self.threshold):
            matches[match[0]].append(match[1:])
        return matches

    def set_annotations(self, doc: Doc, matches: Sequence[Match]) -> None:
        """Write each match on the tokens that cover it."""
        cover: Any = doc.char_span
        spans = [cover(start, end, label, alignment_mode="expand") for start, end, label, _ in matches]
        scores = [match[3] for match in matches]
        if self.annotate_ents:
            _add_entities(doc, spans)
        if not self.overwrite and self.spans_key in doc.spans:
            earlier = doc.spans[self.spans_key]
            spans = [*earlier, *spans]
            scores = [*earlier.attrs.get("scores", [1.0] * len(earlier)), *scores]
        doc.spans[self.spans_key] = SpanGroup(doc, name=self.spans_key, attrs={"scores": scores}, spans=spans)

    def annotate(self, docs: Sequence[Doc]) -> None:
        for doc, matches in zip(docs, self.match(docs), strict=True):
            self.set_annotations(doc, matches)


def _add_entities(doc: Doc, spans: list[Span]) -> None:
    """Add the spans that touch no entity. Other tokens stay as they are, for a later `ner` to fill."""
    free = [span for span in spans if not any(token.ent_type for token in span)]
    doc.set_ents(filter_spans(free), default="unmodified")
