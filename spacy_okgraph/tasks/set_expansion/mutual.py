"""Set expansion by symmetry and transitivity, made for a single seed."""

from dataclasses import dataclass

import numpy as np

from ... import registry
from ...model.space import unit
from .neighbourhood import NeighbourhoodExpander, Signals, cosines_to, nearest


@registry.set_expanders.register("mutual")
@dataclass(frozen=True)
class MutualExpander(NeighbourhoodExpander):
    """Prefers terms that are near the seed both ways, and near its other siblings.

    Rome is near Italy, but has many cities nearer still, and is far from Spain.
    Several seeds act as their mean.
    """

    cutoff: float = 0.6
    judged: int = 200
    """How many of the nearest candidates are tested. The others are dropped."""
    siblings: int = 10
    """How many of the most symmetric neighbours count as the seed's siblings."""
    reach: float = 100.0
    """Symmetry is halved for a term that has this many others nearer than the seed."""

    def signals(self, seeds: np.ndarray, vectors: np.ndarray) -> Signals:
        cosine = cosines_to(vectors, seeds.sum(axis=0))
        nearer = (vectors[: self.judged] @ vectors.T > cosine[: self.judged, None]).sum(axis=1)
        symmetry = np.zeros(len(vectors))
        symmetry[: self.judged] = self.reach / (self.reach + nearer).clip(min=1)
        (siblings,) = nearest((cosine * symmetry)[None], self.siblings)
        is_sibling = np.isin(np.arange(len(vectors)), siblings)[:, None]
        others = unit(seeds.sum(axis=0) + vectors[siblings].sum(axis=0) - is_sibling * vectors)
        transitivity = np.einsum("ij,ij->i", vectors, others).clip(0, 1)
        return {"cosine": cosine, "symmetry": symmetry, "transitivity": transitivity}
