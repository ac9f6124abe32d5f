"""Set expansion by the seeds' mean vector."""

from dataclasses import dataclass

import numpy as np

from ... import registry
from .neighbourhood import NeighbourhoodExpander, Signals, cosines_to


@registry.set_expanders.register("centroid")
@dataclass(frozen=True)
class CentroidExpander(NeighbourhoodExpander):
    """Ranks the nearest neighbours of the seeds' mean vector."""

    def signals(self, seeds: np.ndarray, vectors: np.ndarray) -> Signals:
        return {"cosine": cosines_to(vectors, seeds.sum(axis=0))}
