"""Ridge regression from one level's features to the types, with held-out scores for the next stage."""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.feature_extraction import FeatureHasher
from sklearn.linear_model import ridge_regression
from sklearn.preprocessing import normalize

from corpus_store.counting import Counts, find

from ..learning.matrices import summed

BUCKETS = 1 << 22
MAX_WEIGHTS = 4_000_000
"""A group keeps its most frequent features, up to this number divided by that of the types."""
FOLDS, FOLDS_IF_FEW = 4, 10
FEW_EXAMPLES = 3000
"""Below this, each example counts: there are more folds, and features that only one has are kept."""
MAX_EXACT, ITERATIONS = 1000, 9
"""More sparse rows than the first are solved in as many steps as the second."""

Features = list[sparse.csr_array] | np.ndarray
"""Groups of counts, each (entities, BUCKETS), or one block of vectors, (entities, dimensions)."""


def hashed(rows: Iterable[Iterable[str]]) -> sparse.csr_array:
    """Count each row's strings: (rows, BUCKETS)."""
    hasher = FeatureHasher(BUCKETS, input_type="string", alternate_sign=False, dtype=np.float32)
    return sparse.csr_array(hasher.transform(rows))


def counted(rows: np.ndarray, keys: np.ndarray, size: int, values: ArrayLike = 1) -> sparse.csr_array:
    """Count each row's integer keys, or sum their `values`: (size, BUCKETS)."""
    return summed(rows, keys & (BUCKETS - 1), values, (size, BUCKETS))


@dataclass(frozen=True)
class TfIdf:
    """The features of one group that are worth a weight."""

    columns: np.ndarray
    idf: np.ndarray

    @classmethod
    def fit(cls, counts: sparse.csr_array, limit: int) -> Self:
        rows = counts.shape[0]
        seen = Counts.of(counts.indices).at_least(1 if rows < FEW_EXAMPLES else 2)
        kept = np.sort(np.argsort(-seen.totals, kind="stable")[:limit])
        return cls(seen.keys[kept], np.log1p(rows / seen.totals[kept]).astype(np.float32))

    def __call__(self, counts: sparse.csr_array) -> sparse.csr_array:
        """Return rows of length 1 at most. Unknown features count towards it, as very rare ones."""
        columns = (find(self.columns, counts.indices) % (len(self.columns) + 1)).astype(np.int32)
        values = np.log1p(counts.data) * np.append(self.idf, self.idf.max(initial=1))[columns]
        shape = counts.shape[0], len(self.columns) + 1
        return normalize(sparse.csr_array((values, columns, counts.indptr), shape))[:, :-1]


@dataclass(frozen=True)
class Linear:
    """Scores each type by how much likelier than usual the features make it. No features score 0."""

    groups: list[TfIdf]
    weights: np.ndarray
    """(features, types)"""
    centre: np.ndarray
    """The mean of the vectors, if it reads vectors."""

    @classmethod
    def fit(
        cls, features: Features, names: Sequence[str], targets: np.ndarray, penalty: float
    ) -> tuple[Self, np.ndarray]:
        """Return the mean of the folds' models, and each example's scores from the one that left it out."""
        limit = MAX_WEIGHTS // targets.shape[1]
        groups = [TfIdf.fit(counts, limit) for counts in features] if isinstance(features, list) else []
        matrix = _matrix(groups, features)
        present = abs(matrix).sum(axis=1) > 0
        centre = np.zeros(0, np.float32) if groups else matrix.sum(axis=0) / np.float32(max(1, present.sum()))
        matrix = matrix if groups else _centred(matrix, centre)
        residuals = (targets - targets[present].sum(axis=0) / max(1, present.sum())).astype(np.float32)
        count = FOLDS_IF_FEW if len(names) < FEW_EXAMPLES else FOLDS
        folds = np.array([zlib.crc32(name.encode()) % count for name in names])
        total, held_out = np.zeros((matrix.shape[1], targets.shape[1]), np.float32), np.zeros_like(residuals)
        for fold in range(count):
            seen, unseen = np.flatnonzero(present & (folds != fold)), np.flatnonzero(folds == fold)
            weights = _ridge(matrix[seen], residuals[seen], penalty)
            held_out[unseen] = matrix[unseen] @ weights
            total += weights
        return cls(groups, total / count, centre), held_out

    def __call__(self, features: Features) -> np.ndarray:
        """(entities, types)"""
        matrix = _matrix(self.groups, features)
        return np.asarray((matrix if self.groups else _centred(matrix, self.centre)) @ self.weights)


def _centred(vectors: np.ndarray, centre: np.ndarray) -> np.ndarray:
    return np.asarray(vectors - centre * vectors.any(axis=1, keepdims=True))


def _matrix(groups: list[TfIdf], features: Features) -> sparse.csr_array | np.ndarray:
    if isinstance(features, np.ndarray):
        return features.astype(np.float32)
    weighted = [group(counts) for group, counts in zip(groups, features, strict=True)]
    return sparse.hstack(weighted, format="csr") / np.float32(np.sqrt(len(groups)))


def _ridge(matrix: sparse.csr_array | np.ndarray, targets: np.ndarray, penalty: float) -> np.ndarray:
    """Return (features, types). Many sparse rows are solved roughly, which is as good and much quicker."""
    if 0 in matrix.shape:
        return np.zeros((matrix.shape[1], targets.shape[1]), np.float32)
    solver = "lsqr" if sparse.issparse(matrix) and len(targets) > MAX_EXACT else "cholesky"
    return np.asarray(ridge_regression(matrix, targets, penalty, solver=solver, max_iter=ITERATIONS).T, np.float32)
