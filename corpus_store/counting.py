"""Counting by sorting: integer keys are counted in shards, and the counts merged."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np


def pack(high: np.ndarray, low: np.ndarray) -> np.ndarray:
    """Join two arrays of ids, each below 2**31, into keys that sort by `high` and then by `low`."""
    return high.astype(np.int64) << 32 | low


def unpack(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Undo `pack`."""
    return (keys >> 32).astype(np.int32), keys.astype(np.int32)


def run_starts(ordered: np.ndarray) -> np.ndarray:
    """Return where each run of equal values starts."""
    return np.flatnonzero(np.concatenate([np.ones(min(1, len(ordered)), bool), ordered[1:] != ordered[:-1]]))


def find(ordered: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Return the index of each value in a sorted array, or -1."""
    values = np.asarray(values)
    if not len(ordered):
        return np.full(values.shape, -1)
    if min(len(ordered), values.size) > 10_000:  # Searching in order stays in the cache, which repays the sort.
        order, index = np.argsort(values, axis=None), np.empty(values.shape, np.int64)
        index.ravel()[order] = np.searchsorted(ordered, values.ravel()[order])
    else:
        index = np.searchsorted(ordered, values)
    index = index.clip(max=len(ordered) - 1)
    return np.where(ordered[index] == values, index, -1)


@dataclass(frozen=True, slots=True)
class Counts:
    """Distinct keys in ascending order, with a total for each."""

    keys: np.ndarray
    totals: np.ndarray

    @classmethod
    def of(cls, keys: np.ndarray, weights: np.ndarray | None = None) -> Self:
        """Count `keys`, or sum their `weights`."""
        if weights is None:
            ordered = np.sort(keys)
            starts = run_starts(ordered)
            return cls(ordered[starts], np.diff(starts, append=len(keys)).astype(np.int32))
        order = np.argsort(keys)
        starts = run_starts(ordered := keys[order])
        return cls(ordered[starts], np.add.reduceat(weights[order], starts, dtype=weights.dtype))

    @classmethod
    def merge(cls, shards: Iterable[Self]) -> Self:
        """Add up shards. Merging whenever the backlog outgrows the total bounds both time and memory."""
        parts = [cls(np.zeros(0, np.int64), np.zeros(0, np.int32))]
        for shard in shards:
            parts.append(shard)
            if sum(len(part.keys) for part in parts[1:]) > max(len(parts[0].keys), 4_000_000):
                parts = [cls._sum(parts)]
        return cls._sum(parts)

    @classmethod
    def _sum(cls, parts: list[Self]) -> Self:
        return cls.of(np.concatenate([p.keys for p in parts]), np.concatenate([p.totals for p in parts]))

    def at_least(self, minimum: float) -> Self:
        keep = self.totals >= minimum
        return type(self)(self.keys[keep], self.totals[keep])

    def __getitem__(self, keys: np.ndarray) -> np.ndarray:
        """Return the total of each key, 0 for those never counted."""
        index = find(self.keys, keys)
        return np.where(index >= 0, self.totals[index], 0) if len(self.keys) else np.zeros(index.shape, int)
