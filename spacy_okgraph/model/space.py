"""Term vectors, stored as bytes and indexed for nearest-neighbour search."""

from dataclasses import dataclass

import numpy as np

from .rows import spread

MIN_SEARCHED = 4000
"""A search reads the nearest cells until it has seen this many terms, or ten times as many as it is to return."""
CACHED_ROWS = 512
"""So many vectors, as floats, fit the processor's cache."""


def unit(vectors: np.ndarray) -> np.ndarray:
    """Scale vectors, along the last axis, to length 1. Zero vectors stay zero."""
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))
    return np.asarray(vectors / lengths.clip(min=1e-9)[..., None])


def dots(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """Return the dot products along the last axis, as `np.vecdot` does from NumPy 2 on."""
    return np.asarray(np.einsum("...i,...i->...", left, right))


def paired_dots(codes: np.ndarray, rows: np.ndarray, vectors: np.ndarray, owners: np.ndarray) -> np.ndarray:
    """Return `dots(codes[rows], vectors[owners])`, a few rows at a time so that they stay in the cache."""
    products = np.empty(len(rows), np.float32)
    for start in range(0, len(rows), CACHED_ROWS):
        some = slice(start, start + CACHED_ROWS)
        products[some] = dots(codes.take(rows[some], axis=0).astype(np.float32), vectors.take(owners[some], axis=0))
    return products


def top_indices(values: np.ndarray, count: int) -> np.ndarray:
    """Return the indices of the `count` largest values, largest first."""
    best = np.sort(np.argpartition(-values, count)[:count]) if count < len(values) else np.arange(len(values))
    return np.asarray(best[np.argsort(-values[best], kind="stable")])


@dataclass(frozen=True)
class Space:
    """Unit vectors of the most frequent terms. Rarer terms have higher ids, and read as zeros."""

    codes: np.ndarray
    """Each vector's direction: (terms, dimensions), int8."""
    scales: np.ndarray
    centres: np.ndarray
    """The centres of the cells into which k-means has cut the content terms."""
    cell_offsets: np.ndarray
    cell_terms: np.ndarray

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, terms: np.ndarray) -> np.ndarray:
        rows = np.where(terms < len(self.codes), terms, 0)
        return np.asarray(self.codes.take(rows, axis=0) * self.scales[rows][..., None])

    def dot(self, terms: np.ndarray, vector: np.ndarray) -> np.ndarray:
        """Return each term's dot product with `vector`."""
        rows, vector = np.where(terms < len(self.codes), terms, 0), vector.astype(np.float32)
        products = self.scales[rows]
        for start in range(0, len(rows), CACHED_ROWS):
            some = slice(start, start + CACHED_ROWS)
            products[some] *= self.codes.take(rows[some], axis=0).astype(np.float32) @ vector
        return np.asarray(products)

    def dot_each(self, terms: np.ndarray, vectors: np.ndarray, owners: np.ndarray) -> np.ndarray:
        """Return each term's dot product with the one of `vectors` that `owners` gives it."""
        rows = np.where(terms < len(self.codes), terms, 0)
        return np.asarray(self.scales[rows] * paired_dots(self.codes, rows, vectors, owners))

    def vicinity(self, vector: np.ndarray, size: int) -> np.ndarray:
        """Return the terms of the cells nearest to `vector`: at least `size`, if there are so many."""
        cells = np.argsort(-(self.centres @ vector.astype(np.float32)), kind="stable")
        sizes = np.diff(self.cell_offsets)[cells]
        searched = np.cumsum(sizes).searchsorted(size) + 1
        return np.asarray(self.cell_terms[spread(self.cell_offsets[cells[:searched]], sizes[:searched])[1]])

    def nearest(self, vector: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
        """Return about the `count` content terms nearest to `vector`, nearest first, and their dot products."""
        terms = self.vicinity(vector, max(MIN_SEARCHED, 10 * count))
        similarity = self.dot(terms, vector)
        best = top_indices(similarity, count)
        return terms[best].astype(np.int64), similarity[best]
