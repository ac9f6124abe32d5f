"""Positive pointwise mutual information, the weight of every count that training keeps."""

import numpy as np
from scipy import sparse

from corpus_store.counting import Counts, pack, unpack


def ppmi(
    counts: sparse.csr_array, context_totals: np.ndarray | None = None, smoothing: float = 0.75
) -> sparse.csr_array:
    """Weigh a (terms, contexts) matrix. Smoothing raises the rate of rare contexts, which PMI overrates."""
    totals = (
        np.asarray(counts.sum(axis=0) if context_totals is None else context_totals, np.float32) ** smoothing
    )
    row_totals = np.repeat(counts.sum(axis=1).astype(np.float32), np.diff(counts.indptr))
    ratios = counts.data.astype(np.float32) * totals.sum() / (row_totals * totals[counts.indices])
    weights = sparse.csr_array(
        (np.log(ratios).clip(min=0), counts.indices.copy(), counts.indptr.copy()), counts.shape
    )
    weights.eliminate_zeros()
    return weights


def unit_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    """Scale each row to length 1."""
    lengths = np.sqrt(matrix.multiply(matrix).sum(axis=1))
    return sparse.csr_array(
        (matrix.data / np.repeat(lengths, np.diff(matrix.indptr)), matrix.indices, matrix.indptr),
        matrix.shape,
    )


def count_cells(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> sparse.csr_array:
    """Count each (row, column) pair."""
    cells = Counts.of(pack(rows, columns))
    rows, columns = unpack(cells.keys)
    offsets = np.searchsorted(rows, np.arange(shape[0] + 1, dtype=np.int32)).astype(np.int32)
    return sparse.csr_array((cells.totals.astype(np.float32), columns, offsets), shape)
