"""A first guess at the parents of some names, among all concepts."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse
from scipy.linalg.blas import saxpy

from ..model.space import top_indices
from .neighbourhoods import Neighbourhoods
from .spaces import Described

NEIGHBOURS = 400
"""How many of the concepts most like a name vote for their parents."""
OWN_WEIGHT, SIZE_WEIGHT, VOTE_WEIGHT = 4.0, 0.6, 50.0
"""A guess adds a concept's own likeness to the name, the log of its size, and the log of its votes."""
FLOOR = 0.02
"""Cosines are raised to this, which keeps their powers within the range of float32."""


@dataclass(frozen=True)
class Shortlist:
    cosines: dict[str, np.ndarray]
    """In each space, and under "blend" their weighted mean: (names, all concepts)."""
    near: np.ndarray
    """The concepts most like each name, nearest first: (names, neighbours)."""
    likeness: np.ndarray
    """Their blended cosines, as shares of the nearest one's."""
    concepts: np.ndarray
    """The likeliest parents, best first: (names, count)."""
    guesses: np.ndarray
    """Their scores, on a logarithmic scale."""

    @classmethod
    def guess(cls, taxonomy: Neighbourhoods, names: Described, count: int) -> Self:
        cosines = {space: taxonomy.spaces.cosines(space, names) for space in names.vectors}
        blend, visible = _blend(cosines, taxonomy.spaces.shares, taxonomy.visible), int(taxonomy.visible.sum())
        near, likeness = _largest(blend, min(NEIGHBOURS, visible))
        best = likeness[:, :1].clip(min=FLOOR)
        likeness = likeness.clip(min=FLOOR) / best
        guesses = blend * (OWN_WEIGHT / best)
        guesses += SIZE_WEIGHT * taxonomy.traits["children"]
        votes = (scattered(near, likeness**4, blend.shape[1]) @ taxonomy.parents.sign()).tocoo()
        guesses[votes.coords] += np.log1p(VOTE_WEIGHT * votes.data)
        return cls(cosines | {"blend": blend}, near, likeness, *_largest(guesses, min(count, visible)))


def scattered(columns: np.ndarray, values: np.ndarray, width: int) -> sparse.csr_array:
    """Return a matrix that has each row's `values` at its `columns`."""
    offsets = np.arange(0, values.size + 1, values.shape[1], dtype=np.int32)
    return sparse.csr_array((values.ravel(), columns.ravel().astype(np.int32), offsets), (len(values), width))


def _blend(cosines: dict[str, np.ndarray], shares: dict[str, float], visible: np.ndarray) -> np.ndarray:
    """A faint slope breaks ties, on which a partial sort is both slow and arbitrary."""
    slope = np.where(visible, np.linspace(1e-6, 0, len(visible), dtype=np.float32), -np.inf)
    blend = np.tile(slope, len(cosines["stems"]))
    for space, matrix in cosines.items():
        blend = saxpy(matrix.ravel(), blend, a=shares[space])  # In place, unlike NumPy.
    return np.asarray(blend.reshape(-1, len(visible)))


def _largest(values: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the columns and values of each row's `count` largest cells, largest first."""
    columns = np.array([top_indices(row, count) for row in values])
    return columns, np.take_along_axis(values, columns, 1)
