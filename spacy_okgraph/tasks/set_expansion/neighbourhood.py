"""The frame of the published set expansions, which all rank the terms near the seeds' mean vector."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from ...model import Model
from ...model.space import unit
from ..distinct import names_of
from ..protocols import Examples
from ..ranking import Ranking
from ..selection import Selection, centre_of, vectors_of

Signals = dict[str, np.ndarray]


@dataclass(frozen=True)
class NeighbourhoodExpander(Selection, ABC):
    candidates: int = 1000
    """How many of the terms nearest to the seeds are ranked, or twice `k` if that is more."""

    @abstractmethod
    def signals(self, seeds: np.ndarray, vectors: np.ndarray) -> Signals:
        """Give each candidate some signals from 0 to 1, whose product is its score.

        Both arguments hold unit vectors. The candidates, at least one, come nearest to the seeds first.
        """

    def __call__(self, model: Model, seeds: Examples, exclude: Examples, k: int | None) -> Ranking:
        taken = [name for example in (*seeds, *exclude) for name in names_of(model, example.term)]
        terms, _ = model.space.nearest(centre_of(seeds), max(self.candidates, 2 * (k or 0)) + len(taken))
        terms = terms[~np.isin(terms, taken)]
        if not len(terms):
            return Ranking(terms, np.zeros(0))
        signals = self.signals(vectors_of(seeds), model.space[terms])
        ranking = Ranking.of(terms, np.prod(list(signals.values()), axis=0), signals)
        return self.cut(self.steer(model, ranking, [(s,) for s in seeds], [(e,) for e in exclude]), k)


def cosines_to(vectors: np.ndarray, direction: np.ndarray) -> np.ndarray:
    """Return each unit vector's cosine with `direction`, or 0 where that is negative."""
    return np.asarray(vectors @ unit(direction)).clip(0, 1)


def nearest(similarities: np.ndarray, count: int) -> np.ndarray:
    """Return the columns of each row's `count` largest values, largest first."""
    return np.argsort(-similarities, axis=1, kind="stable")[:, :count]
