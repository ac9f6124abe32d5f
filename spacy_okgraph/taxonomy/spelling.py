"""What the spelling of names says about them, in any script."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np
from scipy import sparse
from sklearn.feature_extraction import FeatureHasher
from sklearn.preprocessing import normalize

from ..learning.matrices import summed
from .structure import grouped

Words = tuple[str, ...]
Analyzer = Callable[[Words], list[str]]
"""Turns the words of a name into features."""

HASH_SIZE = 2**21
GRAM = 4
STEM = 6
"""Words that begin with the same this many letters count as one, which stands in for a stemmer."""
AFFIXES = (3, 5, 7, 10, 14)
MAX_CONTAINED = 8
"""The most words of a name that is looked for inside others."""
MAX_HOMONYMS = 8
"""The most concepts that one run of stems stands for."""


def characters(words: Words) -> list[str]:
    text = f" {' '.join(words)} "
    return [text[start : start + GRAM] for start in range(max(1, len(text) - GRAM + 1))]


def stems(words: Words) -> list[str]:
    """Return the stems, and each two in a row."""
    cut = [word[:STEM] for word in words]
    return [*cut, *map(" ".join, pairwise(cut))]


def endings(words: Words) -> list[str]:
    text = f" {' '.join(words)}"
    return [text[-length:] for length in AFFIXES]


def beginnings(words: Words) -> list[str]:
    text = f"{' '.join(words)} "
    return [text[:length] for length in AFFIXES]


class SpellingSpace:
    """TF-IDF over hashed features, so that one which no concept has still counts in a name's length."""

    def __init__(self, analyzer: Analyzer, concepts: Sequence[Words]) -> None:
        self._analyzer = analyzer
        counts = self._count(concepts)
        self._idf = np.log((len(concepts) + 3) / (counts.sum(axis=0).clip(min=1) + 1), dtype=np.float32)
        self.concepts = self._weigh(counts)

    def __call__(self, names: Sequence[Words]) -> sparse.csr_array:
        return self._weigh(self._count(names))

    def _count(self, names: Sequence[Words]) -> sparse.csr_array:
        hasher = FeatureHasher(HASH_SIZE, input_type="string", dtype=np.float32, alternate_sign=False)
        return sparse.csr_array(hasher.transform(map(self._analyzer, names))).sign()

    def _weigh(self, counts: sparse.csr_array) -> sparse.csr_array:
        counts.data *= self._idf[counts.indices]
        return normalize(counts)


class Containment:
    """Finds the concepts that a name spells out, as "solid geometry" does "geometry"."""

    def __init__(self, concepts: Sequence[Words]) -> None:
        self._size = len(concepts)
        self._index = grouped((tuple(word[:STEM] for word in words), n) for n, words in enumerate(concepts))

    def __call__(self, names: Sequence[Words]) -> sparse.csr_array:
        """Return the share of each name's words that each concept makes up: (names, concepts)."""
        cells = {}
        for row, words in enumerate(names):
            cut = tuple(word[:STEM] for word in words)
            for start in range(len(cut)):
                for end in range(start + 1, min(len(cut), start + MAX_CONTAINED) + 1):
                    for concept in self._index.get(cut[start:end], ())[:MAX_HOMONYMS]:
                        cells[row, concept] = (end - start) / len(cut)
        where = np.array(list(cells), np.int32).reshape(-1, 2)
        return summed(where[:, 0], where[:, 1], list(cells.values()), (len(names), self._size))
