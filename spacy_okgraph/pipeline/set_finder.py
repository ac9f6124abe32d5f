"""Finds the members of expanded sets in texts, and judges each mention by its context."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from corpus_store.counting import pack
from corpus_store.tokenizers import TokenizerSpec

from ..model.examples import Example, terms_of
from ..model.space import dots
from ..okgraph import OKGraph
from ..tasks import DEFAULT, SetExpander
from .contexts import PARTS, ContextSpace
from .gazetteer import Claims, Gazetteer
from .members import example_of, hiding_phrases, is_rare, with_fitting_variants
from .membership import weigh_members
from .passage import Passage
from .senses import learn_senses, logistic, logit
from .signals import is_in_name, is_listed

HYPERNYMS = 5
RANKED = 150
"""At least this many answers are ranked against the seeds alone, to see how far an open-ended set has drifted."""
SCORED_AT_ONCE = 500
"""So few features stay in the processor's cache."""

BIAS, CONTEXT_WEIGHT, LISTED, IN_NAME = -0.9, 0.4, 1.7, -3.5
"""The log odds of a sense, beyond its share in the corpus. They were tuned as those of `membership` were."""
MIN_CONTEXT, MAX_CONTEXT = -5, 12
"""No context rules out a member that always has the set's sense: a corpus has not shown all that is possible."""

Match = tuple[int, int, str, float]
"""The character offsets of a member, its label and its score."""


@dataclass(frozen=True)
class LearntSet:
    label: str
    hypernyms: dict[str, float]


@dataclass
class SetFinder:
    tokenizer: TokenizerSpec
    space: ContextSpace
    gazetteer: Gazetteer
    sets: list[LearntSet]
    memberships: np.ndarray
    """The chance that each member of the gazetteer belongs to its set."""
    priors: np.ndarray
    """The log odds that a mention of it has the set's sense."""
    weights: np.ndarray
    """As in `Senses`."""

    @classmethod
    def for_kb(cls, kb: OKGraph) -> Self:
        space = ContextSpace.learn(kb.model)
        weights = np.zeros((0, PARTS * space.vectors.shape[1]), np.float32)
        return cls(kb.store.tokenizer(), space, Gazetteer(), [], np.zeros(0), np.zeros(0), weights)

    def add(
        self,
        kb: OKGraph,
        seeds: Iterable[str],
        label: str | None,
        exclude: Iterable[str] | None,
        k: int | None,
        algorithm: str | SetExpander,
    ) -> str:
        """Expand a set, learn its contexts, and return its label."""
        model = kb.model
        seeds = seeds if isinstance(seeds, str) else list(seeds)
        known = kb.resolver.terms(seeds)
        rivals = kb.resolver.terms(exclude or (), like=known, required=False)
        hypernyms = {name.text: name.score for name in kb.label_set(_texts(known), HYPERNYMS)}
        name = next(iter(hypernyms), known[0].text)
        unknown = [example_of(model, seed) for seed in seeds if seed.strip() and seed not in kb]
        found = [(seed, 1.0) for seed in known + unknown] + _expand(kb, known, rivals, k, algorithm, name)
        owners, members = zip(*with_fitting_variants(model, [member for member, _ in found], rivals), strict=True)
        senses = learn_senses(model, self.space, members)
        named = zip(_texts(members), members, strict=True)
        self.gazetteer.add(model, len(self.sets), named, hiding_phrases(model, members))
        hypernyms = {text: score for text, score in hypernyms.items() if not is_rare(model, text)}
        self.sets.append(LearntSet(label or name, hypernyms))
        self.memberships = np.append(self.memberships, [found[owner][1] for owner in owners])
        self.priors = np.append(self.priors, BIAS + logit(senses.shares))
        self.weights = np.vstack([self.weights, senses.weights], dtype=np.float32)
        vars(self).pop("_labels", None)
        return label or name

    def find(self, passage: Passage, threshold: float) -> tuple[np.ndarray, Iterator[Match]]:
        """Return the Doc of each match, and the matches, the best first at each place."""
        claims = self.gazetteer.find(passage)
        if not len(claims.first):
            return claims.first, iter(())
        scores = self._score(passage, claims).round(4)
        labels, label_ids = self._labels
        order = np.lexsort((-scores, claims.first))
        order = order[scores[order] >= threshold]
        # Two sets may share a label, and one set may have two readings of a spelling.
        places = pack(claims.first[order], label_ids[claims.groups[order]])
        order = order[np.sort(np.unique(places, return_index=True)[1])]
        first, last, groups = claims.first[order], claims.last[order], claims.groups[order]
        columns = passage.starts[first], passage.ends(last), labels[groups], scores[order]
        return passage.docs[first], zip(*(column.tolist() for column in columns), strict=True)

    @cached_property
    def _labels(self) -> tuple[np.ndarray, np.ndarray]:
        """The label of each set, and a number that sets with the same label share."""
        labels = np.array([learnt.label for learnt in self.sets], object)
        return labels, np.unique(labels, return_inverse=True)[1]

    def _score(self, passage: Passage, claims: Claims) -> np.ndarray:
        """Return the chance that each claim holds, in its context."""
        neighbours = self.space.neighbours(self.space.rows_in(passage), claims.first, claims.last)
        context = np.zeros(len(claims.first))
        for start in range(0, len(context), SCORED_AT_ONCE):
            some = slice(start, start + SCORED_AT_ONCE)
            context[some] = dots(self.space.features(neighbours[:, some]), self.weights[claims.members[some]])
        context = context.clip(MIN_CONTEXT, MAX_CONTEXT)
        odds = self.priors[claims.members] + np.log(claims.shares) + CONTEXT_WEIGHT * context
        odds += LISTED * is_listed(passage, claims) + IN_NAME * is_in_name(passage, claims.first, claims.last)
        return np.asarray(self.memberships[claims.members] * logistic(odds))


def _expand(
    kb: OKGraph, seeds: list[Example], rivals: list[Example], k: int | None, algorithm: str | SetExpander, name: str
) -> list[tuple[Example, float]]:
    """Return the other members, each with its chance of being one. A given `k` or algorithm is taken at its word."""
    model = kb.model

    def answers(size: int | None) -> list[tuple[Example, float]]:
        found = kb.expand_set(_texts(seeds), size, exclude=_texts(rivals), algorithm=algorithm)
        return [(example_of(model, term.text), term.score) for term in found]

    members = [member for member, _ in answers(k)]
    if k is not None or algorithm != DEFAULT or not members:
        return [(member, 1.0) for member in members]
    scores = {member.term: score for member, score in answers(max(RANKED, len(members)))}
    chances = weigh_members(model, terms_of([*seeds, *members]), scores, example_of(model, name).term)
    given = set(terms_of([*seeds, *rivals]).tolist())
    return [(Example.of(model, term), chance) for term, chance in chances.items() if term not in given]


def _texts(examples: Iterable[Example]) -> list[str]:
    return [example.text for example in examples]
