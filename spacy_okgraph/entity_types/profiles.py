"""A few bytes for each name, which hold all that the typer takes from a corpus."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2b
from typing import Self

import numpy as np

from corpus_store.counting import find

from ..learning.spelling import has_capital
from ..model.lexicon import loose_key
from .entities import other_case


@dataclass(frozen=True)
class Profiles:
    """A row for each name, of zeros if the corpus lacks it. Each value lies from -1 to 1, in one byte."""

    scores: np.ndarray
    """How well the name's contexts fit each type: (names, types)."""
    votes: np.ndarray
    """The types of the examples that the corpus ties to it: (names, types)."""
    vectors: np.ndarray
    traits: np.ndarray
    """How often and in what letter case it occurs: (names, traits). The first is 0 only if it never does."""

    @classmethod
    def of(cls, *fields: np.ndarray) -> Self:
        """Pack floats. Storing their square roots keeps the small ones precise."""
        return cls(*(np.rint(127 * np.sign(f) * np.sqrt(abs(f).clip(max=1))).astype(np.int8) for f in fields))

    @classmethod
    def stack(cls, parts: Sequence["Profiles"]) -> Self:
        return cls(*map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True)))

    def __getitem__(self, rows: np.ndarray) -> Self:
        """Select rows. Row -1 reads as zeros."""
        selected = [np.zeros((len(rows), field.shape[1]), np.int8) for field in vars(self).values()]
        for target, field in zip(selected, vars(self).values(), strict=True):
            target[rows >= 0] = field[rows[rows >= 0]]
        return type(self)(*selected)

    def floats(self) -> "Profiles":
        """Undo `of`."""
        roots = (field / np.float32(127) for field in vars(self).values())
        return Profiles(*(root * abs(root) for root in roots))


@dataclass(frozen=True)
class ProfileTable:
    """Profiles under the sorted hashes of their names. The corpus's text cannot be read back from it."""

    hashes: np.ndarray
    profiles: Profiles

    @classmethod
    def build(cls, hashes: np.ndarray, profiles: Profiles) -> Self:
        """Keep the first profile of each name that the corpus has."""
        found = np.flatnonzero(profiles.traits[:, 0])
        distinct, first = np.unique(hashes[found], return_index=True)
        return cls(distinct, profiles[found[first]])

    def rows(self, names: Sequence[str]) -> np.ndarray:
        """Return each name's row, or -1."""
        return find(self.hashes, name_hashes(names))

    def rows_in_any_case(self, names: Sequence[str]) -> np.ndarray:
        rows = self.rows(names)
        return np.where(rows >= 0, rows, self.rows([other_case(name) for name in names]))


def name_hashes(names: Sequence[str]) -> np.ndarray:
    """Hash folded names, whatever their spaces and hyphens."""
    keys = (f"{has_capital(name):d}{loose_key(name)}".encode() for name in names)
    return np.frombuffer(b"".join(blake2b(key, digest_size=8).digest() for key in keys), np.int64)
