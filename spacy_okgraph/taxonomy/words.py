"""The terms of a corpus that a word stands for: its own, and for a rare word those that begin or end like it."""

from bisect import bisect_left
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from corpus_store.normalize import is_unspaced

from ..learning.matrices import summed
from ..learning.mentions import find_terms
from ..learning.spelling import known_pieces, words_of
from ..model import Model

HALF_TRUSTED = 4
"""With this many mentions, what the corpus shows of a word or a name has half its full weight."""
COMMON = 100
"""A word with this many mentions needs no kin."""
MIN_BEGINNING, MIN_ENDING = 4, 5
"""The fewest letters that a word shares with its kin."""
MAX_KIN, MIN_KIN_MENTIONS = 10, 10
"""The shared part is shortened until its commonest few words have this many mentions between them."""
BEGINNING_WEIGHT, ENDING_WEIGHT = 12.0, 8.0
"""The weight of kin that share all of a word. A term's own weight is the log of its rank: about 12 for a rare one."""
KIN_YIELD = 0.8
"""The share of their weight that the kin lose as the word itself is trusted."""

Index = list[tuple[str, int]]
"""Spellings and their terms, sorted."""


class Words:
    """Reads "volcanology" as a little of "volcano" and "volcanologist", and "paleobotany" partly as "botany"."""

    def __init__(self, model: Model) -> None:
        self.model = model
        texts = model.lexicon.texts.head(len(model.space))
        self._forwards = sorted((text.lower(), term) for term, text in enumerate(texts) if text.isalpha())
        self._backwards = sorted((text[::-1], term) for text, term in self._forwards)

    def split(self, name: str) -> list[str]:
        """Return a name's words, or one blank. In a script without spaces they are the longest known pieces."""
        readings = self.model.lexicon.readings
        runs = (known_pieces(r, lambda piece: bool(readings(piece))) if is_unspaced(r) else [r] for r in words_of(name))
        return [word for run in runs for word in run] or [""]

    def terms(self, texts: Sequence[str]) -> np.ndarray:
        """Return the most frequent term that each text spells, in its own letter case if there is one, or else 0."""
        owners, found = find_terms(self.model.lexicon, texts, cased=True)
        known, first = np.unique(owners, return_index=True)
        terms = np.zeros(len(texts), np.int64)
        terms[known] = found[first]
        return terms

    def meanings(self, words: Sequence[str]) -> sparse.csr_array:
        """Return the weights of the terms that each word stands for: (words, all terms)."""
        cells = []
        for row, (word, term) in enumerate(zip(words, self.terms(words).tolist(), strict=True)):
            count = int(self.model.lexicon.counts[term]) if term else 0
            trust = count / (count + HALF_TRUSTED)
            cells.append((row, term, trust * np.log1p(term)))
            if count < COMMON:
                kin = self._kin(word, term, self._forwards, MIN_BEGINNING, BEGINNING_WEIGHT)
                kin += self._kin(word[::-1], term, self._backwards, MIN_ENDING, ENDING_WEIGHT)
                cells += [(row, other, weight * (1 - KIN_YIELD * trust)) for other, weight in kin]
        rows, terms, weights = np.array(cells).T
        return summed(rows, terms, weights, (len(words), len(self.model.lexicon)))

    def _kin(self, word: str, term: int, index: Index, shortest: int, weight: float) -> list[tuple[int, float]]:
        """Share `weight` among the other terms that begin most like `word`, as far as they do."""
        for length in range(len(word), shortest - 1, -1):
            first, last = (bisect_left(index, (word[:length] + bound,)) for bound in ("", "\U0010ffff"))
            kin = sorted(other for _, other in index[first:last] if other != term)[:MAX_KIN]
            counts = self.model.lexicon.counts[kin]
            if counts.sum() >= (MIN_KIN_MENTIONS if length > shortest else 1):
                shares = np.log1p(counts) / np.log1p(counts).sum()
                return list(zip(kin, weight * length / len(word) * shares, strict=True))
        return []
