"""Neighbouring content terms, the stuff that lists are made of."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from corpus_store.blocks import BOUNDARY
from corpus_store.counting import pack

from ..model.concordance import Concordance
from ..model.lexicon import Lexicon
from ..model.patterns import infix_hashes

MAX_INFIX = 3
REACH = 8
"""Items further apart in a list are not counted as partners."""


@dataclass(frozen=True)
class Links:
    """Neighbouring content terms with a few function words or marks between them."""

    left: np.ndarray
    right: np.ndarray
    infixes: np.ndarray

    @classmethod
    def find(cls, lexicon: Lexicon, concordance: Concordance, start: int, end: int) -> "Links":
        sequence = concordance.sequence
        stops = start + np.flatnonzero(lexicon.content[sequence[start:end]] | (sequence[start:end] == BOUNDARY))
        gaps, in_sentence = np.diff(stops) - 1, sequence[stops] != BOUNDARY
        close = (gaps >= 1) & (gaps <= MAX_INFIX) & in_sentence[:-1] & in_sentence[1:]
        left, gaps = stops[:-1][close], gaps[close]
        hashes = infix_hashes(sequence[left[:, None] + np.arange(1, MAX_INFIX + 2)])
        return cls(left, left + gaps + 1, hashes[np.arange(len(left)), gaps])

    @classmethod
    def join(cls, parts: Sequence["Links"]) -> "Links":
        return cls(*map(np.concatenate, zip(*((part.left, part.right, part.infixes) for part in parts), strict=True)))

    def where(self, mask: np.ndarray) -> "Links":
        return Links(self.left[mask], self.right[mask], self.infixes[mask])

    def chains(self, *, one_infix: bool = False) -> np.ndarray:
        """Number the runs of links that follow on from each other."""
        follows = (self.left[1:] == self.right[:-1]) & ((self.infixes[1:] == self.infixes[:-1]) | (not one_infix))
        return np.cumsum(np.append(False, ~follows))[: len(self.left)]

    def pairs(self, chains: np.ndarray) -> Iterator[tuple[int, np.ndarray, np.ndarray]]:
        """Yield, for each distance, the first and the last link between items that far apart in one chain."""
        first = np.arange(len(chains))
        for distance in range(1, REACH + 1):
            yield distance, first, first + distance - 1
            first = first[first + distance < len(chains)]
            first = first[chains[first] == chains[first + distance]]


def couples(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Pack pairs of terms regardless of their order."""
    return pack(np.minimum(first, second), np.maximum(first, second))
