"""What the text shows about two terms: whether they are used alike, listed together, or in the same passages."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from corpus_store.counting import find, pack, run_starts, unpack
from corpus_store.vocabulary import Shape

from ...model.concordance import Concordance
from ...model.lexicon import Lexicon
from ...model.rows import Rows, spread
from ..similarity import cosines

PASSAGE = 10_000
"""A document is cut into passages of at most so many terms, so that one huge file still shows what goes together."""
LISTED_TOGETHER = 0.4
"""Terms that are list partners of this weight are two things."""


def as_pairs(pairs: Iterable[tuple[int, int]]) -> np.ndarray:
    return np.array(list(pairs), np.int64).reshape(-1, 2)


class Overlap(NamedTuple):
    """For each of some pairs of terms, numbers of passages."""

    first: np.ndarray
    second: np.ndarray
    both: np.ndarray
    in_order: np.ndarray
    """Those with both, in which the first term comes first."""
    by_chance: np.ndarray
    """The share of all passages that have the first term."""


@dataclass(frozen=True)
class Usage:
    """Pairs of terms have the shape (pairs, 2)."""

    lexicon: Lexicon
    concordance: Concordance
    vectors: np.ndarray
    partners: Rows

    @cached_property
    def texts(self) -> list[str]:
        return self.lexicon.texts.head(len(self.lexicon))

    def terms(self, shape: Shape) -> dict[str, int]:
        """Return the content words and phrases of one shape that the text uses, by their usual spelling."""
        lexicon, texts = self.lexicon, self.texts
        terms = np.flatnonzero(lexicon.content & (lexicon.shapes == shape) & (lexicon.counts > 0))
        return {texts[term]: term for term in terms[::-1].tolist()}

    def cosines(self, pairs: np.ndarray) -> np.ndarray:
        return cosines(self.vectors, *pairs.T)

    def are_listed(self, pairs: np.ndarray) -> np.ndarray:
        terms = np.unique(pairs[:, 0])
        owners, listed, weights = self.partners.gather(terms)
        rivals = np.sort(pack(terms[owners], listed)[weights >= LISTED_TOGETHER])
        return find(rivals, pack(*pairs.T)) >= 0

    def overlap(self, pairs: np.ndarray, *, alone: bool = False) -> Overlap:
        """Count passages. With `alone`, a use of the second term counts only if no name stands beside it."""
        first, second = self._passages(pairs[:, 0], alone=False), self._passages(pairs[:, 1], alone)
        starts, sizes = first.ranges(pairs[:, 0])
        owners, cells = spread(starts, sizes)
        found = find(second.keys, pack(pairs[owners, 1], unpack(first.keys[cells])[1]))
        owners, cells, found = (values[found >= 0] for values in (owners, cells, found))
        in_order = first.positions[cells] < second.positions[found]
        return Overlap(
            first=sizes,
            second=second.ranges(pairs[:, 1])[1],
            both=np.bincount(owners, minlength=len(pairs)),
            in_order=np.bincount(owners[in_order], minlength=len(pairs)),
            by_chance=sizes / max(1, len(self._passage_starts)),
        )

    @cached_property
    def _passage_starts(self) -> np.ndarray:
        starts = self.concordance.document_starts.astype(np.int64)
        lengths = np.diff(starts, append=len(self.concordance.sequence))
        documents, steps = spread(np.zeros(len(starts), np.int64), -(-lengths // PASSAGE))
        return np.asarray(starts[documents] + steps * PASSAGE)

    def _passages(self, terms: np.ndarray, alone: bool) -> "_Passages":
        sequence, terms = self.concordance.sequence, np.unique(terms)
        owners, positions = self.concordance.mentions(terms)
        if alone:
            is_name = self.lexicon.names & self.lexicon.content
            counted = ~is_name[sequence[positions - 1]] & ~is_name[sequence[positions + 1]]
            owners, positions = owners[counted], positions[counted]
        keys = pack(terms[owners], self._passage_starts.searchsorted(positions, "right") - 1)
        firsts = run_starts(keys)
        return _Passages(keys[firsts], positions[firsts])


class _Passages(NamedTuple):
    keys: np.ndarray
    """Each term packed with each passage that has it, sorted."""
    positions: np.ndarray
    """Its first use there."""

    def ranges(self, terms: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return where the keys of each term start, and how many it has."""
        starts, ends = (self.keys.searchsorted(pack(bound, np.array(0))) for bound in (terms, terms + 1))
        return starts, ends - starts
