"""Finds the members of expanded sets in texts, and judges each mention by its context."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

import numpy as np

from corpus_store.vocabulary import Shape

from ..okgraph import OKGraph
from ..seedfile import check_label
from ..tasks import DEFAULT, SetExpander
from .contexts import ContextSpace
from .gazetteer import Gazetteer, Mention
from .members import example_of, hiding_phrases, with_variants
from .reading import Passage, Reader
from .senses import learn_senses, posterior

HYPERNYMS = 5
IN_LONGER_NAME = 0.2
"""What is left of a name's prior next to another capitalised word, as in "Jordan Smith"."""


class Match(NamedTuple):
    start: int
    end: int
    """Character offsets."""
    label: str
    score: float


class LearntSet(NamedTuple):
    label: str
    hypernyms: list[list[Any]]
    """Names for the set, each with its score."""
    weights: np.ndarray
    bias: float


@dataclass
class SetFinder:
    reader: Reader
    space: ContextSpace
    gazetteer: Gazetteer = field(default_factory=Gazetteer)
    sets: list[LearntSet] = field(default_factory=list)

    @classmethod
    def for_kb(cls, kb: OKGraph) -> Self:
        return cls(Reader(kb.store.tokenizer()), ContextSpace.learn(kb.model))

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> Self:
        return cls(
            Reader.from_state(state["tokenizer"]),
            ContextSpace(**state["space"]),
            Gazetteer.from_state(state["gazetteer"]),
            [LearntSet(**learnt) for learnt in state["sets"]],
        )

    def get_state(self) -> dict[str, Any]:
        return {
            "tokenizer": self.reader.spec.to_dict(),
            "space": self.space.get_state(),
            "gazetteer": self.gazetteer.get_state(),
            "sets": [learnt._asdict() for learnt in self.sets],
        }

    def add(
        self,
        kb: OKGraph,
        seeds: Iterable[str],
        label: str | None = None,
        exclude: Iterable[str] | None = None,
        k: int | None = None,
        algorithm: str | SetExpander = DEFAULT,
    ) -> str:
        """Expand a set, learn its contexts, and return its label."""
        check_label(label)
        self.reader.check(kb.store.tokenizer())
        model = kb.model
        seeds = seeds if isinstance(seeds, str) else list(seeds)
        known = kb.resolver.terms(seeds)
        rivals = kb.resolver.terms(exclude or (), like=known, required=False)
        texts = [seed.text for seed in known]
        found = kb.expand_set(texts, k, exclude=[rival.text for rival in rivals], algorithm=algorithm)
        more = [term.text for term in found] + [seed for seed in seeds if seed.strip() and seed not in kb]
        members = with_variants(model, known + [example_of(model, text) for text in more], rivals)
        hypernyms: list[list[Any]] = [[name.text, name.score] for name in kb.label_set(texts, HYPERNYMS)]
        senses = learn_senses(model, self.space, members)
        for member, prior in zip(members, senses.priors.tolist(), strict=True):
            self.gazetteer.add(model, len(self.sets), member, prior)
        self.gazetteer.hide(hiding_phrases(model, members))
        label = label or (hypernyms[0][0] if hypernyms else texts[0])
        self.sets.append(LearntSet(label, hypernyms, senses.weights.astype(np.float32), senses.bias))
        return label

    def find(self, texts: Sequence[str], threshold: float) -> list[list[Match]]:
        """Return the matches in each text, in order, and the best first where several share their offsets."""
        passage = self.reader.read(texts)
        matches: list[list[Match]] = [[] for _ in texts]
        if not (mentions := list(self.gazetteer.find(passage))):
            return matches
        owners, groups, scores = self._score(passage, mentions)
        kept = np.flatnonzero(scores >= threshold)
        kept = kept[np.lexsort((-scores[kept], owners[kept]))]
        places = passage.locate([mention[:2] for mention in mentions])
        seen = set()
        for owner, group, score in zip(*(a[kept].tolist() for a in (owners, groups, scores)), strict=True):
            if (claim := (owner, self.sets[group].label)) not in seen:
                seen.add(claim)
                text, start, end = places[owner]
                matches[text].append(Match(start, end, claim[1], score))
        return matches

    def _score(self, passage: Passage, mentions: list[Mention]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For each sense of each mention, return the mention's index, the set's, and its chance."""
        claims = np.array(
            [(i, s.group, s.priors[m.case]) for i, m in enumerate(mentions) for s in m.senses], np.float64
        )
        owners, groups = claims[:, :2].astype(np.int64).T
        first, last = np.array([mention[:2] for mention in mentions]).T
        crowded = np.array([_in_longer_name(passage, mention) for mention in mentions])
        priors = claims[:, 2] * np.where(crowded, IN_LONGER_NAME, 1)[owners]
        used, groups_used = np.unique(groups, return_inverse=True)
        weights = np.array([self.sets[group].weights for group in used.tolist()])
        biases = np.array([self.sets[group].bias for group in used.tolist()])
        features = self.space.in_passage(passage, first, last)
        log_ratios = np.einsum("ij,ij->i", features[owners], weights[groups_used]) + biases[groups_used]
        return owners, groups, posterior(priors, log_ratios).round(4)


def _in_longer_name(passage: Passage, mention: Mention) -> bool:
    words, first, last = passage.words, mention.first, mention.last
    return words[last].shape == Shape.CAPITAL and (
        (words[last + 1].shape == Shape.CAPITAL and not words[last].opens)
        or (words[first - 1].shape == Shape.CAPITAL and not words[first - 2].opens)
    )
