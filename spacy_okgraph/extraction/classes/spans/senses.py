"""Whether the context rules out that a member is meant as one: "they lead a team" has no metal."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import expit, logit

from corpus_store.counting import find, pack

from ....model.examples import Example
from ....model.space import dots
from ...text.passage import Passage
from .contexts import PARTS, ContextSpace
from .roster import Roster
from .sense_learning import learn_discriminants

MEMBERS = 200
"""So many of a set's most frequent members are read. Rarer words seldom have two senses."""
BIAS, CONTEXT_WEIGHT, LISTED = -0.9, 0.4, 1.7
"""The log odds of a sense, beyond its share in the corpus. They were tuned on model-labelled mentions of 25 sets."""
MIN_CONTEXT, MAX_CONTEXT = -5, 12
"""No context rules out a member that always has the set's sense: a corpus has not shown all that is possible."""
MIN_GIVEN_SHARE = 0.5
"""The user expects a given member to have the set's sense, whatever the corpus does with it."""
LIST_GAP = 2
"""The most words between two items of a list."""
SCORED_AT_ONCE = 500
"""So few features stay in the processor's cache."""


@dataclass(frozen=True)
class Senses:
    space: ContextSpace
    keys: np.ndarray
    """The row of each member that was read, packed with its set. They are sorted."""
    priors: np.ndarray
    """The log odds that a mention of it has the set's sense."""
    weights: np.ndarray
    """As in `Discriminants`."""

    @classmethod
    def learn(cls, roster: Roster) -> Self:
        model = roster.membership.model
        space = ContextSpace.learn(model)
        keys, shares, weights = [np.zeros(0, np.int64)], [np.zeros(0)], [np.zeros((0, PARTS * space.vectors.shape[1]))]
        for index, members in enumerate(roster.membership.members):
            terms = np.unique([member.term for member in members if member.term]).astype(np.int64)[:MEMBERS]
            if len(terms):
                learnt = learn_discriminants(model, space, [Example.of(model, term) for term in terms])
                keys.append(pack(roster.rows[terms], np.array(index)))
                shares.append(
                    learnt.shares.clip(min=MIN_GIVEN_SHARE * (roster.chances[roster.rows[terms], index] == 1))
                )
                weights.append(learnt.weights)
        return cls.of(space, np.concatenate(keys), BIAS + logit(np.concatenate(shares)), np.vstack(weights))

    @classmethod
    def of(cls, space: ContextSpace, keys: np.ndarray, priors: np.ndarray, weights: np.ndarray) -> Self:
        keys, order = np.unique(keys, return_index=True)
        return cls(space, keys, priors[order], weights[order].astype(np.float32))

    def __call__(
        self, passage: Passage, first: np.ndarray, last: np.ndarray, rows: np.ndarray, sets: np.ndarray
    ) -> np.ndarray:
        """Return a factor for each mention of a member: 1, unless another sense is the likelier."""
        factors, members = np.ones(len(first)), find(self.keys, pack(rows, sets))
        is_listed, read = _is_listed(passage, first, last, rows, sets), np.flatnonzero(members >= 0)
        if len(read):
            neighbours = self.space.neighbours(self.space.rows_in(passage), first[read], last[read])
            parts = (slice(start, start + SCORED_AT_ONCE) for start in range(0, len(read), SCORED_AT_ONCE))
            contexts = [dots(self.space.features(neighbours[:, p]), self.weights[members[read[p]]]) for p in parts]
            evidence = (
                CONTEXT_WEIGHT * np.concatenate(contexts).clip(MIN_CONTEXT, MAX_CONTEXT) + LISTED * is_listed[read]
            )
            factors[read] = (2 * expit(self.priors[members[read]] + evidence)).clip(max=1)
        return factors


def _is_listed(passage: Passage, first: np.ndarray, last: np.ndarray, rows: np.ndarray, sets: np.ndarray) -> np.ndarray:
    """Whether another member of its set stands close by, as in "lead and zinc"."""
    order = np.lexsort((last, first, sets))
    gaps = first[order][1:] - last[order][:-1] - 1
    are_close = (gaps > 0) & (gaps <= LIST_GAP) & (np.diff(passage.sentences[first[order]]) == 0)
    pairs = np.flatnonzero(are_close & (np.diff(sets[order]) == 0) & (np.diff(rows[order]) != 0))
    is_listed = np.zeros(len(first), bool)
    is_listed[order[pairs]] = is_listed[order[pairs + 1]] = True
    return is_listed
