"""Set expansion by a mean vector that takes in its best neighbours."""

from dataclasses import dataclass

import numpy as np

from ... import registry
from ...model.space import top_indices
from .neighbourhood import NeighbourhoodExpander, Signals, cosines_to


@registry.set_expanders.register("centroid_boost")
@dataclass(frozen=True)
class CentroidBoostExpander(NeighbourhoodExpander):
    """Adds the best few neighbours to the seeds, recomputes the mean vector, and repeats."""

    rounds: int = 3
    step: int = 2
    """How many neighbours join the seeds in each round."""

    def signals(self, seeds: np.ndarray, vectors: np.ndarray) -> Signals:
        total, joined = seeds.sum(axis=0), np.zeros(len(vectors), bool)
        for _ in range(self.rounds):
            waiting = np.flatnonzero(~joined)
            best = waiting[top_indices(vectors[waiting] @ total, self.step)]
            total, joined[best] = total + vectors[best].sum(axis=0), True
        return {"boosted_cosine": cosines_to(vectors, total)}
