"""Counter-examples and open-ended answers, for the published methods, which describe neither."""

from dataclasses import dataclass

import numpy as np

from ..model import Model
from ..model.space import unit
from .protocols import Examples, Tuples
from .ranking import Ranking


def vectors_of(examples: Examples) -> np.ndarray:
    return np.array([example.vector for example in examples])


def centre_of(examples: Examples) -> np.ndarray:
    """Return the direction of the examples' mean vector."""
    return unit(vectors_of(examples).sum(axis=0))


@dataclass(frozen=True)
class Selection:
    """The settings that every published expansion method has."""

    repulsion: float = 10.0
    """How sharply a score falls as an answer comes nearer to the counter-examples than to the seeds."""
    cutoff: float = 0.8
    """With `k=None`, answers end where the score falls below this share of the best."""

    def steer(self, model: Model, ranking: Ranking, seeds: Tuples, exclude: Tuples) -> Ranking:
        """Scale each score by a logistic function of how much nearer the answer is to the seeds."""
        if not exclude:
            return ranking
        towards, away = (np.array([centre_of(c) for c in zip(*rows, strict=True)]) for rows in (seeds, exclude))
        vectors = model.space[ranking.terms.reshape(len(ranking), len(towards))]
        margins = np.einsum("ijk,jk->i", vectors, towards - away)
        kept = (1 + np.tanh(self.repulsion * margins / 2)) / 2
        return Ranking.of(ranking.terms, ranking.scores * kept, {**ranking.signals, "unlike_excluded": kept})

    def cut(self, ranking: Ranking, k: int | None) -> Ranking:
        return ranking if k else ranking.leading(self.cutoff)
