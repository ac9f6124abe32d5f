"""The `okgraph_sets` component."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import chain, repeat
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup
from spacy.util import filter_spans

from corpus_store.tokenizers import TokenizerSpec

from ..extraction.classes.definitions import Definition, merge_by_label
from ..extraction.classes.expanding import define
from ..extraction.classes.tagger import Match, Tagger
from ..extraction.classes.terms.membership import Membership
from ..okgraph import OKGraph, algorithm_from
from ..registry import set_expanders
from ..seedfile import Seeds, set_entry
from ..seeds import listed
from ..tasks import DEFAULT, SetExpander
from .labels import hypernyms_of
from .markup import split_off_tags
from .merging import best_of_each, sign, signature_of
from .saving import from_state, to_state
from .seeding import SeededComponent
from .sets_format_1 import from_format_1


class Unlearnt(NamedTuple):
    """Sets that have been found in a knowledge base, which stays open until they are learnt."""

    path: str | None
    kb: OKGraph
    tokenizer: TokenizerSpec
    sets: list[Definition]


class SetsComponent(SeededComponent[Tagger]):
    """Marks the members of some sets in `doc.spans`, with scores in the group's `attrs["scores"]`."""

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
        self._entries: list[Seeds[str]] = []
        self._unlearnt: Unlearnt | None = None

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
        sets = merge_by_label(self._unlearnt.sets) if self._unlearnt else self._finder.sets if self._finder else []
        return {each.label: each.hypernyms for each in sets}

    @property
    def patterns(self) -> list[dict[str, str]]:
        """Every spelling of every member, as `entity_ruler`, `span_ruler` and Prodigy read them."""
        return [
            {"label": each.label, "pattern": spelling, "id": name}
            for each in (self.finder.sets if self.finder else ())
            for spelling, name in zip(each.spellings, each.names, strict=True)
        ]

    @property
    def finder(self) -> Tagger | None:
        """The sets are learnt at first need, so that adding many takes no longer than learning them together."""
        if unlearnt := self._unlearnt:
            membership = Membership.learn(unlearnt.kb.model, merge_by_label(unlearnt.sets))
            self._finder, self._unlearnt = Tagger.learn(membership, unlearnt.tokenizer), None
        return self._finder

    def add_set(
        self,
        seeds: Iterable[str],
        label: str | None = None,
        *,
        exclude: Iterable[str] | None = None,
        k: int | None = None,
        algorithm: str | SetExpander = DEFAULT,
        accept: Iterable[str] | None = None,
        reject: Iterable[str] | None = None,
        aliases: Iterable[Sequence[str]] | None = None,
    ) -> str:
        """Add a set, with the keys of a seed file. Return the label, given or discovered."""
        lists = {"seeds": seeds, "exclude": exclude, "accept": accept, "reject": reject, "aliases": aliases}
        table = {
            key: listed(values, '["Italy", "France"]', key == "seeds")
            for key, values in lists.items()
            if values is not None
        }
        return self._add(set_entry(table | {"label": label, "k": k}), algorithm)

    def initialize(
        self,
        get_examples: Callable | None = None,
        *,
        nlp: Language | None = None,
        seeds: str | Path | list[dict[str, Any]] | None = None,
        algorithm: Any = DEFAULT,
    ) -> None:
        """Learn now, and not at first use."""
        super().initialize(get_examples, nlp=nlp, seeds=seeds, algorithm=algorithm)
        _ = self.finder

    def clear(self) -> None:
        self._finder, self._unlearnt, self._entries = None, None, []

    def match(self, docs: Sequence[Doc]) -> list[list[Match]]:
        """Find the members in each Doc, and change nothing."""
        return list(self._find(docs))

    def set_annotations(self, doc: Doc, matches: Sequence[Match]) -> None:
        """Write each match on the tokens that cover it."""
        spans = _covering(doc, matches)
        if split_off_tags(doc, matches, spans):
            spans = _covering(doc, matches)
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

    def get_state(self) -> dict[str, Any]:
        """The entries are saved too, so that a set which is added later can be learnt with them."""
        return {"tagger": to_state(self.finder), "entries": to_state(self._entries)} if self.finder else {}

    def set_state(self, state: dict[str, Any]) -> None:
        state = from_format_1(state) if "gazetteer" in state else state
        self.clear()
        if state:
            self._finder, self._entries = from_state(Tagger, state["tagger"]), list(map(set_entry, state["entries"]))

    def __reduce_ex__(self, protocol: Any) -> Any:
        _ = self.finder  # A copy needs no knowledge base.
        return super().__reduce_ex__(protocol)

    def _add(self, entry: Seeds[str], algorithm: Any) -> str:
        if (unlearnt := self._unlearnt) is None or unlearnt.path != self.kb_path:
            kb = self._open_kb_like(self._finder)
            unlearnt = Unlearnt(self.kb_path, kb, kb.store.tokenizer(), [define(kb.resolver, e) for e in self._entries])
        new = define(unlearnt.kb.resolver, entry, algorithm_from(set_expanders, algorithm))
        if new.is_fixed:  # Its answers stand in for its algorithm, which cannot be saved.
            entry = replace(entry, k=0, accept=tuple(each.typed for each in new.accepted))
        self._entries.append(replace(entry, label=new.label))
        self._unlearnt = unlearnt._replace(sets=[*unlearnt.sets, new])
        return new.label


def _covering(doc: Any, matches: Sequence[Match]) -> list[Span]:
    return [doc.char_span(start, end, label, alignment_mode="expand") for start, end, label, _ in matches]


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
