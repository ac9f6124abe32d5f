"""The words and terms that a tagger knows, each a row that its spellings lead to."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from corpus_store.counting import find

from .keys import hash_keys, hash_texts, key_of

UNKNOWN, BEYOND = 0, 1
"""The rows for all other words, and for what lies beyond a sentence."""
LOWER, CAPITAL, UPPER, ANY = range(4)
"""Letter cases. `ANY` is that of a capital which any word would have. A script without case counts as `LOWER`."""
MAX_PLAIN_KEY = 11


class Entries(NamedTuple):
    """Each array has a value for every row."""

    texts: Sequence[str]
    weights: np.ndarray
    """Of the rows that one spelling may mean, it leads to the heaviest."""
    is_name: np.ndarray
    is_content: np.ndarray
    is_joining: np.ndarray
    """Whether it is a function word that no name or noun phrase begins or ends with."""


@dataclass(frozen=True)
class Vocabulary:
    hashes: np.ndarray
    """Sorted. No spelling is kept as text."""
    rows: np.ndarray
    """For each hash, the row that it means in each letter case: (hashes, 4)."""
    prefixes: np.ndarray
    """The sorted hashes of all beginnings of members that are long, or have punctuation in them."""
    cases: np.ndarray
    """The usual letter case of each row."""
    is_name: np.ndarray
    is_common: np.ndarray
    """Whether it is more often written in lower case."""
    is_content: np.ndarray
    is_joining: np.ndarray

    @classmethod
    def build(cls, entries: Entries, spellings: Sequence[str], owners: np.ndarray, members: Iterable[str]) -> Self:
        """Each of the `spellings` belongs to a row of `owners`. Those of the `members` are found in any shape."""
        hashes, keys = np.unique(hash_texts(spellings), return_inverse=True)
        usual, spelt = (np.fromiter(map(case_of, texts), np.int8, len(texts)) for texts in (entries.texts, spellings))
        rows = np.zeros((len(hashes), 4), np.int32)
        order = np.argsort(entries.weights[owners], kind="stable")
        keys, owners, spelt = keys[order], owners[order], spelt[order]
        # Later assignments win: any reading, then one that was seen in that case, then one that usually has it.
        for case in (ANY, CAPITAL, UPPER):
            fits = (usual[owners] != UPPER) | (case == UPPER) | (spelt != UPPER)
            rows[keys[fits], case] = owners[fits]
        is_distinctive = np.array([not text[1:].islower() and not text.isupper() for text in entries.texts])
        is_lowered = is_distinctive[owners] & ~np.array([" " in text for text in entries.texts])[owners]
        rows[keys[is_lowered], LOWER] = owners[is_lowered]  # "mysql" can only be "MySQL".
        for some in (slice(None), spelt == usual[owners]):
            rows[keys[some], spelt[some]] = owners[some]
        is_common, lower = usual == LOWER, rows[keys, LOWER]
        is_common[owners[(usual[lower] == LOWER) & (entries.weights[lower] >= entries.weights[owners])]] = True
        is_common[UNKNOWN] = False
        traits = entries.is_name, is_common, entries.is_content, entries.is_joining
        return cls(hashes, rows, _prefixes(members), usual, *traits)

    def __len__(self) -> int:
        return len(self.cases)

    def look_up(self, hashes: np.ndarray, cases: np.ndarray, is_careless: np.ndarray) -> np.ndarray:
        """Return rows. Where the writer `is_careless` of capitals, "spain" is "Spain" if it is nothing else."""
        keys = find(self.hashes, hashes)
        rows = self.rows[keys, cases]
        rows = np.where(is_careless & (rows == UNKNOWN), self.rows[keys, ANY], rows)
        return np.where((keys >= 0) & (hashes > 0), rows, UNKNOWN)


def case_of(text: str) -> int:
    return LOWER if text == text.lower() else UPPER if len(text) > 1 and text.isupper() else CAPITAL


def _prefixes(members: Iterable[str]) -> np.ndarray:
    keys = {key for key in map(key_of, members) if len(key) > MAX_PLAIN_KEY or not key.isalnum()}
    return np.unique(hash_keys([key[:end] for key in keys for end in range(1, len(key) + 1)])[:, 0])
