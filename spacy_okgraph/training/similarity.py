"""Cosines of many pairs of terms."""

import numpy as np

_BATCH = 2_000


def cosines(vectors: np.ndarray, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Return the cosine of each pair, given unit `vectors`, or 0 if a term is too rare to have one."""
    result = np.zeros(len(first), np.float32)
    known = np.flatnonzero(np.maximum(first, second) < len(vectors))
    for start in range(0, len(known), _BATCH):
        batch = known[start : start + _BATCH]
        result[batch] = np.einsum("ij,ij->i", vectors[first[batch]], vectors[second[batch]])
    return result
