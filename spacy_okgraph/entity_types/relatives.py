"""Votes from the examples that share part of a name: "Flyers" is likely what "Philadelphia Flyers" is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy import sparse

from ..learning.spelling import split_words
from .entities import Training
from .linear import hashed

Words = tuple[str, ...]
MAX_PART = 6
"""The most words in a shared beginning or ending."""

_PARTS: dict[str, Callable[[Words], list[Words]]] = {
    "whole": lambda words: [words],
    "first": lambda words: [words[:1]],
    "last": lambda words: [words[-1:]],
    "beginnings": lambda words: [words[:size] for size in range(1, len(words))[:MAX_PART]],
    "endings": lambda words: [words[-size:] for size in range(1, len(words))[:MAX_PART]],
}
KINSHIPS = (
    ("whole", "endings"),
    ("whole", "beginnings"),
    ("endings", "whole"),
    ("beginnings", "whole"),
    ("first", "first"),
    ("last", "last"),
)
"""Which part of a name equals which part of its relative."""


@dataclass(frozen=True)
class Voters:
    """The distinct names of the examples, and their types. No example votes on its own name."""

    names: list[str]
    targets: np.ndarray
    """(names, types)"""

    @classmethod
    def of(cls, training: Training) -> Self:
        rows: dict[str, int] = {}
        owners = [rows.setdefault(entity.name, len(rows)) for entity in training.entities]
        targets = np.zeros((len(rows), len(training.types)), bool)
        np.logical_or.at(targets, owners, training.targets)
        return cls(list(rows), targets)

    def types_of(self, names: Sequence[str]) -> np.ndarray:
        """Return each name's types, and none for one that is no example: (names, types)."""
        rows = np.array([self._rows.get(name, -1) for name in names], np.int64)
        return (self.targets[rows] & (rows >= 0)[:, None]).astype(np.float32)

    def tally(self, keys: sparse.csr_array) -> sparse.csr_array:
        """Given the keys of each example, count the types under each key: (keys, types)."""
        return (keys.T @ sparse.csr_array(self.targets.astype(np.float32))).tocsr()

    def votes(
        self, names: Sequence[str], sought: sparse.csr_array, own: sparse.csr_array, tally: sparse.csr_array
    ) -> np.ndarray:
        """Share out the types under each name's `sought` keys, less those that it put under its `own`."""
        counts = (sought @ tally).toarray() - (sought * own).sum(axis=1)[:, None] * self.types_of(names)
        return shares(counts.clip(min=0))

    def relatives(self, names: Sequence[str]) -> list[np.ndarray]:
        """Return the votes of each kind of relative, each (names, types)."""
        parts = _parts_of(names)
        return [self.votes(names, parts[own], parts[other], self._tallies[other]) for own, other in KINSHIPS]

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {name: row for row, name in enumerate(self.names)}

    @cached_property
    def _tallies(self) -> dict[str, sparse.csr_array]:
        return {kind: self.tally(keys) for kind, keys in _parts_of(self.names).items()}


def shares(counts: np.ndarray) -> np.ndarray:
    """Turn rows of counts into scores from 0 to 1, which a single vote does not take to the top."""
    return np.asarray(np.sqrt(counts / (counts.sum(axis=1, keepdims=True) + 1)), np.float32)


def _parts_of(names: Sequence[str]) -> dict[str, sparse.csr_array]:
    words = [split_words(name) for name in names]
    return {
        kind: hashed([" ".join(part) for part in cut(row) if part] for row in words) for kind, cut in _PARTS.items()
    }
