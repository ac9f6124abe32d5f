"""Sparse counts of contexts, and their weighting by positive pointwise mutual information (PPMI)."""

import numpy as np
from scipy import sparse

from corpus_store.counting import Counts, pack, unpack

SMOOTHING = 0.75
"""The power that raises the rate of rare contexts, which PMI overrates."""


def count_cells(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> sparse.csr_array:
    """Count each (row, column) pair."""
    cells = Counts.of(pack(rows, columns))
    rows, columns = unpack(cells.keys)
    offsets = np.searchsorted(rows, np.arange(shape[0] + 1, dtype=np.int32)).astype(np.int32)
    return sparse.csr_array((cells.totals.astype(np.float32), columns, offsets), shape)


def ppmi(counts: sparse.csr_array, context_totals: np.ndarray) -> sparse.csr_array:
    """Weigh a (terms, contexts) matrix by PPMI times log count, and scale each row to length 1."""
    rates = context_totals.astype(np.float32).clip(min=1) ** SMOOTHING
    rates /= rates.sum()
    expected = np.repeat(counts.sum(axis=1), np.diff(counts.indptr)) * rates[counts.indices]
    weights = with_values(counts, np.log(counts.data / expected).clip(min=0) * np.log1p(counts.data))
    lengths = np.sqrt(with_values(counts, weights.data**2).sum(axis=1)).clip(min=1e-9)
    return with_values(counts, weights.data / np.repeat(lengths, np.diff(counts.indptr)))


def with_values(matrix: sparse.csr_array, values: np.ndarray) -> sparse.csr_array:
    """Return a matrix with the same cells and other values."""
    return sparse.csr_array((values, matrix.indices, matrix.indptr), matrix.shape)
