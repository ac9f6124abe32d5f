"""One side of a relation: the class of its heads, or of its tails."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from corpus_store.counting import Counts, find

from ...model import Model
from ...model.examples import terms_of
from ...model.space import unit
from ..protocols import Examples
from ..ranking import rank_weights
from ..set_expansion.ensemble import EnsembleSetExpander

CORE = 25
"""How many of the best members speak for the class."""
RANK_BONUS = 0.35
"""What the first member of the expansion gains in likeness over one far down it."""


@dataclass(frozen=True)
class Side:
    seeds: Examples
    members: np.ndarray
    """The seeds' terms, then their expansion, best first."""
    scores: np.ndarray
    centre: np.ndarray
    labels: Counts
    """The names of the class, the best weighing 1."""

    @classmethod
    def expand(cls, model: Model, seeds: Examples, exclude: Examples, size: int) -> Self:
        ranking = EnsembleSetExpander().rank(model, seeds, exclude, size)
        known = np.setdiff1d(terms_of(seeds), [0])
        members = np.append(known, ranking.terms)
        scores = np.append(np.ones(len(known)), ranking.scores / ranking.scores.max(initial=1e-6))
        centre = unit(np.sum([seed.vector * seed.reliability for seed in seeds], axis=0))
        centre = centre + unit(model.space[ranking.terms[:CORE]].sum(axis=0))
        centre -= sum(rival.vector for rival in exclude) / max(1, 2 * len(exclude))
        _, names, weights = model.hypernyms.gather(members[: len(known) + CORE], 10)
        labels = Counts.of(names, weights.clip(max=1) * model.classes.fit(names, unit(centre)).clip(min=0) ** 2)
        return cls(
            seeds,
            members,
            scores,
            unit(centre),
            Counts(labels.keys, labels.totals / labels.totals.max(initial=0.3)),
        )

    @property
    def typical_count(self) -> float:
        return float(np.mean([len(seed.first) for seed in self.seeds]))

    def likeness(self, terms: np.ndarray, vectors: np.ndarray) -> np.ndarray:
        """Return how like the seeds some terms are, up to 1.

        That is the cosine with the class or, since seeds can be of several kinds, with the nearest seed. Where
        several seeds pin the class down, the top of its expansion gains too.
        """
        cosine = (vectors @ np.column_stack([self.centre, *(seed.vector for seed in self.seeds)])).max(axis=1)
        bonus = RANK_BONUS * (len(self.seeds) > 1)
        return np.asarray(cosine + bonus * (rank_weights(self.members)[terms] - 1))

    def membership(self, terms: np.ndarray) -> np.ndarray:
        """Return each term's score in the expansion, or a little less than the lowest if it is not there."""
        order = np.argsort(self.members)
        return np.asarray(
            np.append(self.scores[order], 0.8 * self.scores.min(initial=1))[find(self.members[order], terms)]
        )
