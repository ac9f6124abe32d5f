"""Finds the sentences of texts that state expanded relations."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Self

import numpy as np

from corpus_store.errors import InputError

from ..evidence import sentences_at
from ..model import Model
from ..model.examples import Example, mentions_of, terms_of
from ..okgraph import OKGraph
from ..seedfile import check_label
from ..tasks import DEFAULT, RelationExpander
from .frames import MAX_ASIDE, MAX_BETWEEN, CommonWords, Frame
from .gazetteer import Gazetteer, Mention
from .members import example_of, hiding_phrases
from .patterns import Patterns, Sighting
from .reading import Passage, Reader

CLASS_SIZE = 400
MENTIONS, SENTENCES = 1500, 6000


@dataclass(frozen=True)
class LearntRelation:
    label: str
    pairs: dict[str, list[str]]
    patterns: Patterns


@dataclass
class RelationFinder:
    reader: Reader
    common: CommonWords
    gazetteer: Gazetteer = field(default_factory=Gazetteer)
    relations: list[LearntRelation] = field(default_factory=list)

    @classmethod
    def for_kb(cls, kb: OKGraph) -> Self:
        return cls(Reader(kb.store.tokenizer()), CommonWords.learn(kb.model))

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> Self:
        return cls(
            Reader.from_state(state["tokenizer"]),
            CommonWords(*map(frozenset, state["common"])),
            Gazetteer.from_state(state["gazetteer"]),
            [LearntRelation(r["label"], r["pairs"], Patterns(**r["patterns"])) for r in state["relations"]],
        )

    def get_state(self) -> dict[str, Any]:
        return {
            "tokenizer": self.reader.spec.to_dict(),
            "common": [sorted(self.common.function), sorted(self.common.content)],
            "gazetteer": self.gazetteer.get_state(),
            "relations": [asdict(relation) for relation in self.relations],
        }

    def add(
        self,
        kb: OKGraph,
        seeds: Iterable[Sequence[str]],
        label: str | None = None,
        exclude: Iterable[Sequence[str]] | None = None,
        k: int | None = None,
        algorithm: str | RelationExpander = DEFAULT,
    ) -> str:
        """Expand a relation, learn its patterns, and return its label."""
        check_label(label)
        self.reader.check(kb.store.tokenizer())
        model, known = kb.model, kb.resolver.tuples(seeds)
        if len(known[0]) != 2:
            raise InputError("A triple joins two terms, so give pairs.")
        texts = [(head.text, tail.text) for head, tail in known]
        found = kb.expand_relation(texts, k, exclude=exclude, algorithm=algorithm)
        pairs = [*known, *(tuple(example_of(model, text) for text in pair.terms) for pair in found)]
        tails: dict[str, list[str]] = {}
        for head, tail in pairs:
            tails.setdefault(head.text, []).append(tail.text)
        columns = [_column(kb, [pair[side] for pair in pairs]) for side in (0, 1)]
        own = Gazetteer()
        for side, members in enumerate(columns):
            for gazetteer, group in ((own, side), (self.gazetteer, 2 * len(self.relations) + side)):
                for member in members:
                    gazetteer.add(model, group, member)
                gazetteer.hide(hiding_phrases(model, members))
        sentences = sentences_at(model, kb.store, _meeting_places(model, pairs, columns))
        passage = self.reader.read([sentence.text for sentence in sentences])
        all_tails = {tail.text for _, tail in pairs}
        sightings = [
            Sighting(frame, (head, tail), tail in tails.get(head, ()))
            for _, _, _, head, tail, frame in self._frames(passage, list(own.find(passage)))
            if head in tails or tail in all_tails
        ]
        label = label or next((name.text for name in kb.label_relation(texts, 1)), "=".join(texts[0]))
        self.relations.append(LearntRelation(label, tails, Patterns.learn(sightings, self.common)))
        return label

    def find(self, texts: Sequence[str], threshold: float) -> list[list[dict[str, Any]]]:
        """Return the triples that each text states."""
        passage = self.reader.read(texts)
        triples: list[list[dict[str, Any]]] = [[] for _ in texts]
        for index, subject, object_, _, _, frame in self._frames(passage, list(self.gazetteer.find(passage))):
            relation = self.relations[index]
            score = max(relation.patterns.cued_score(frame), relation.patterns.infixes.get(frame.infix, 0))
            if score and score >= threshold:
                (text, *s), (_, *o) = passage.locate([subject[:2], object_[:2]])
                triples[text].append(
                    {
                        "subject": texts[text][s[0] : s[1]],
                        "predicate": relation.label,
                        "object": texts[text][o[0] : o[1]],
                        "score": score,
                        "subject_chars": s,
                        "object_chars": o,
                    }
                )
        return triples

    def _frames(
        self, passage: Passage, mentions: list[Mention]
    ) -> Iterator[tuple[int, Mention, Mention, str, str, Frame]]:
        for index, left in enumerate(mentions):
            for right in mentions[index + 1 : index + 4]:
                if right.first - left.last > MAX_BETWEEN + MAX_ASIDE:
                    break
                for subject, object_ in ((left, right), (right, left)):
                    for head in subject.senses:
                        for tail in object_.senses:
                            if head.group % 2 or tail.group != head.group + 1 or head.term == tail.term:
                                continue
                            if min(head.priors[subject.case], tail.priors[object_.case]) < 0.3:
                                continue
                            if frame := Frame.around(passage.words, subject[:2], object_[:2], self.common):
                                yield head.group // 2, subject, object_, head.term, tail.term, frame


def _column(kb: OKGraph, members: list[Example]) -> list[Example]:
    found = kb.expand_set([member.text for member in members[:10]], CLASS_SIZE)
    return list({m.text: m for m in [*(example_of(kb.model, t.text) for t in found), *members]}.values())


def _meeting_places(
    model: Model, pairs: Sequence[Sequence[Example]], columns: list[list[Example]]
) -> np.ndarray:
    places = []
    for side in (0, 1):
        _, first, _ = mentions_of(list({pair[side].text: pair[side] for pair in pairs}.values()), MENTIONS)
        others = np.setdiff1d(terms_of(columns[1 - side]), 0)
        places.append(first[np.isin(model.concordance.around(first, MAX_BETWEEN), others).any(axis=1)])
    found = np.unique(np.concatenate(places))
    return found[:: 1 + len(found) // SENTENCES]
