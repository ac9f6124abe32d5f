"""Vectors for terms that have none, from the vectors of the words around them."""

import numpy as np

from corpus_store.counting import run_starts

from .concordance import Concordance
from .space import Space, unit

WIDTH = 4


def surroundings(
    concordance: Concordance, vectors: Space, owners: np.ndarray, first: np.ndarray, last: np.ndarray
) -> np.ndarray:
    """Sum the vectors just before, just after and all around the mentions of each owner.

    `owners` is sorted, and the result has a row for each that occurs: (owners, 3 * dimensions).
    """
    window = concordance.around(first, WIDTH, last)
    around = vectors[window]
    informative = (np.log1p(window) / np.log(len(vectors) + 1)).astype(np.float32)  # Ids rise with rarity.
    parts = around[:, 0], around[:, WIDTH], np.einsum("ij,ijk->ik", informative, around)
    return np.hstack([unit(np.add.reduceat(part, run_starts(owners))) for part in parts])
