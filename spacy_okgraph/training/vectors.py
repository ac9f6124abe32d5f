"""The vectors of a model, and the map that induces one for a rare term."""

import numpy as np

from ..model.concordance import Concordance
from ..model.induction import surroundings, unit

INDUCTION_TERMS = 10_000
INDUCTION_MENTIONS = 8
RIDGE = 1.0


def standardise(vectors: np.ndarray) -> np.ndarray:
    """Remove what all vectors share, and scale them to length 1. Zero vectors stay zero."""
    vectors = unit(vectors.astype(np.float32))
    present = vectors.any(axis=1)
    return unit((vectors - vectors[present].sum(axis=0) / max(1, present.sum())) * present[:, None]).astype(
        np.float32
    )


def learn_induction(concordance: Concordance, vectors: np.ndarray) -> np.ndarray:
    """Fit a ridge regression from a few mentions' surroundings to a term's vector: (3 * dimensions, dimensions)."""
    terms = np.flatnonzero(vectors.any(axis=1) & (np.diff(concordance.offsets[: len(vectors) + 1]) > 0))
    terms = terms[: 3 * INDUCTION_TERMS][:: 1 + min(2, len(terms) // INDUCTION_TERMS)]
    owners, positions = concordance.mentions(terms, INDUCTION_MENTIONS)
    around = surroundings(concordance, vectors, owners, positions, positions)
    gram = around.T @ around + RIDGE * np.eye(around.shape[1])
    return np.linalg.solve(gram, around.T @ vectors[terms]).astype(np.float32)
