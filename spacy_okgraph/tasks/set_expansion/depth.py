"""Set expansion by a walk from neighbour to neighbour."""

from dataclasses import dataclass

import numpy as np

from ... import registry
from .neighbourhood import NeighbourhoodExpander, Signals, cosines_to, nearest


@registry.set_expanders.register("depth")
@dataclass(frozen=True)
class DepthExpander(NeighbourhoodExpander):
    """Walks to the seeds' neighbours and on to theirs, and ranks terms by how often they are reached."""

    cutoff: float = 0.3
    width: int = 20
    """How many neighbours of a term the walk goes on to."""
    depth: int = 2
    """How many steps it takes."""

    def signals(self, seeds: np.ndarray, vectors: np.ndarray) -> Signals:
        visits = np.zeros(len(vectors))
        similarities, walkers = seeds @ vectors.T, np.ones(len(seeds))
        for _ in range(self.depth):
            steps = nearest(similarities, min(self.width, max(1, len(vectors) - 1)))
            arrivals = np.bincount(steps.ravel(), np.repeat(walkers, steps.shape[1]), len(vectors))
            visits += arrivals / max(1, arrivals.sum())
            reached = np.flatnonzero(arrivals)
            similarities, walkers = vectors[reached] @ vectors.T, arrivals[reached].astype(float)
            similarities[np.arange(len(reached)), reached] = -np.inf
        return {"visits": visits / visits.max(initial=1e-9), "cosine": cosines_to(vectors, seeds.sum(axis=0))}
