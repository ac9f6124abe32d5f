"""Pairs from two classes that one wording joins: the seeds of a relation that nobody has asked for."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from corpus_store.counting import pack, run_starts

from ..model import Model
from ..model.patterns import mix
from ..model.space import unit
from .joins import Joins
from .things import UNCLASSED

MIN_PAIRS = 5
MIN_DISTINCT = 3
MIN_BOND, MIN_CUED_BOND = 0.01, 0.003
"""The least that a group's median pair may have of `Joins.bonds`, without a cue and with one."""
MIN_REWORDED = 0.1
"""The share of pairs that the corpus must also join in another way. The parts of a name never are."""
MAX_LIKENESS = 0.85
"""Two sides that are more alike than this are one set, and their pairs are lists."""
MIN_FIT = 0.5
"""The cosine with a side's mean that a term needs to be on that side."""


@dataclass(frozen=True)
class Group:
    """Joins with one wording, surest first. Heads are the rarer side: many cities have one country."""

    model: Model
    joins: Joins

    @property
    def cue(self) -> int:
        return int(self.joins.cues[0])

    @cached_property
    def order(self) -> int:
        """1 if the text has the head first, and else -1."""
        return 1 if np.greater(*self.joins.terms).mean() >= 0.5 else -1

    @property
    def pairs(self) -> np.ndarray:
        """The heads and the tails: (2, joins)."""
        return self.joins.terms[:: self.order]

    @cached_property
    def centres(self) -> np.ndarray:
        return unit(self.model.space[self.pairs].sum(axis=1))

    def is_promising(self) -> bool:
        """Whether the pairs are close-knit and varied, and neither lists nor compounds or pieces of names."""
        uses = [np.unique(side, return_counts=True)[1] for side in self.pairs]
        return bool(
            np.ptp(self.joins.places[:, 0]) > 1
            and np.median(self.joins.bonds) >= (MIN_CUED_BOND if self.cue else MIN_BOND)
            and np.mean(self.joins.ways > 1) >= MIN_REWORDED
            and all(len(counts) >= MIN_DISTINCT and 2 * counts.max() <= counts.sum() for counts in uses)
            and self.centres[0] @ self.centres[1] <= MAX_LIKENESS
        )

    def admits(self, pairs: np.ndarray) -> np.ndarray:
        """Mark the pairs, classified or not, whose heads and tails are like the group's."""
        shapes, space, fits = self.model.lexicon.shapes, self.model.space, np.ones(pairs.shape[1], bool)
        for terms, ours, own, other in zip(pairs, self.pairs, self.centres, self.centres[::-1], strict=True):
            fits &= shapes[terms] == np.bincount(shapes[ours]).argmax()
            fits[fits] = space.dot(terms[fits], own) >= space.dot(terms[fits], other).clip(min=MIN_FIT)
        return fits


def find_groups(model: Model, joins: Joins, classes: np.ndarray) -> list[Group]:
    """Group joins by their wording and by the `classes` of their terms, and return the best groups first."""
    first, second = classes[joins.terms]
    classed = (first != UNCLASSED) & (second != UNCLASSED)
    index = np.flatnonzero((first != second) & (classed | (joins.cues > 0)))
    keys = mix(mix(joins.wordings, 0), pack(first - UNCLASSED, second - UNCLASSED))[index]
    order = np.argsort(keys, kind="stable")
    starts = run_starts(keys[order])
    runs = np.column_stack([starts, np.append(starts, len(order))[1:]])
    large = runs[np.ptp(runs, axis=1) >= MIN_PAIRS]
    groups = (Group(model, joins.take(index[order[start:end]])) for start, end in large)
    return sorted(filter(Group.is_promising, groups), key=lambda group: -np.sqrt(group.joins.bonds).sum())
