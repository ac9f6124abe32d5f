"""Sparse matrices from their cells."""

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse


def summed(rows: ArrayLike, columns: ArrayLike, values: ArrayLike, shape: tuple[int, int]) -> sparse.csr_array:
    """Broadcast the three against each other, and sum the values in each cell."""
    cells = np.asarray(rows, np.int32), np.asarray(columns, np.int32), np.asarray(values, np.float32)
    rows, columns, values = (array.ravel() for array in np.broadcast_arrays(*cells))
    return sparse.csr_array((values, (rows, columns)), shape)
