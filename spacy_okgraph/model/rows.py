"""Ragged arrays that work on memory maps with NumPy alone."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from corpus_store.counting import pack


def spread(starts: np.ndarray, sizes: np.ndarray, limit: int | None = None) -> tuple[np.ndarray, np.ndarray]:
    """Enumerate ranges, thinning those longer than `limit` evenly. Return each item's range and the item."""
    taken = sizes if limit is None else np.minimum(sizes, limit)
    owners = np.repeat(np.arange(len(sizes), dtype=np.int32), taken)
    steps = np.arange(len(owners)) - np.repeat(np.cumsum(taken) - taken, taken)
    if limit is not None and (sizes > limit).any():
        steps = steps * sizes[owners] // taken[owners]
    return owners, np.repeat(starts, taken) + steps


def matches(ordered: np.ndarray, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the indices, in `values` and in a sorted array, of every two that are equal."""
    starts = ordered.searchsorted(values)
    return spread(starts, ordered.searchsorted(values, "right") - starts)


def ranks_within(owners: np.ndarray, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Sort by owner, then by falling non-negative value. Return that order and each sorted item's rank."""
    falling = np.int32(2**31 - 1) - values.astype(np.float32).view(np.int32)
    order = np.argsort(pack(owners, falling))
    sizes = np.bincount(owners)
    return order, np.arange(len(order)) - np.repeat(np.cumsum(sizes) - sizes, sizes)


@dataclass(frozen=True)
class Rows:
    """A sparse matrix in compressed rows, each row sorted by falling value."""

    offsets: np.ndarray
    columns: np.ndarray
    values: np.ndarray

    @classmethod
    def build(
        cls, size: int, rows: np.ndarray, columns: np.ndarray, values: np.ndarray, top: int | None = None
    ) -> Self:
        """Make `size` rows from distinct cells, keeping the `top` largest of each row."""
        order, ranks = ranks_within(rows, values)
        order = order if top is None else order[ranks < top]
        offsets = np.concatenate([[0], np.cumsum(np.bincount(rows[order], minlength=size))])
        return cls(offsets.astype(np.uint32), columns[order].astype(np.int32), values[order].astype(np.float16))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, row: int) -> tuple[np.ndarray, np.ndarray]:
        """Return one row's columns and values."""
        start, end = self.offsets[row : row + 2]
        return self.columns[start:end], self.values[start:end].astype(np.float32)

    def sizes(self, rows: np.ndarray) -> np.ndarray:
        return np.asarray(self.offsets[rows + 1] - self.offsets[rows], np.int64)

    def gather(self, rows: np.ndarray, top: int | None = None) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Return the `top` cells of several rows: for each, its index in `rows`, its column and its value."""
        starts = self.offsets[rows].astype(np.int64)
        sizes = self.offsets[rows + 1] - starts
        owners, cells = spread(starts, sizes if top is None else np.minimum(sizes, top))
        return owners, self.columns[cells], self.values[cells].astype(np.float32)


@dataclass(frozen=True)
class Strings:
    """A list of strings without line feeds, as one UTF-8 buffer in which each is framed by line feeds."""

    offsets: np.ndarray
    data: np.ndarray

    @classmethod
    def build(cls, strings: Iterable[str]) -> Self:
        data = np.frombuffer("\n".join(["", *strings, ""]).encode(), np.uint8)
        return cls(np.flatnonzero(data == ord("\n")).astype(np.uint32), data)

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, index: int) -> str:
        return self.data[self.offsets[index] + 1 : self.offsets[index + 1]].tobytes().decode()

    def affixes(self, indices: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the first and the last three bytes of some strings, as numbers: a few letters, or one ideograph."""
        steps, places = np.arange(3), 256 ** np.arange(3)
        first, last = (self.offsets[indices + side].astype(np.int64)[:, None] for side in (0, 1))
        return self.data.take(first + 1 + steps, mode="clip") @ places, self.data.take(
            last - 1 - steps, mode="clip"
        ) @ places

    def head(self, count: int) -> list[str]:
        """Return the first `count` strings."""
        return self.data[: self.offsets[min(count, len(self))]].tobytes().decode().split("\n")[1:]
