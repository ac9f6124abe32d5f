"""What a corpus says about names: their vectors, their contexts and topics, and what is said to be what."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from ..learning.matrices import summed
from ..learning.mentions import Mentions
from ..model.rows import Rows, spread
from ..model.space import unit
from .words import HALF_TRUSTED, Words

TOPIC_MENTIONS, CONTEXT_MENTIONS = 300, 30
"""How many mentions of a word show its topics, and how many of a word or a name are read for their context."""
NEAR, CONTEXT = 12, 30
"""How many terms on each side of a mention stand near it, and how many are its context."""
TOPIC_SPAN, PASSAGE_SPAN = 3000, 60
"""The lengths, in terms, of the stretches of text over which topics and joint mentions are counted."""
TOPICS = 128
TOPIC_NAMES = 10_000
"""Topics are learnt from at most this many concepts."""
WHOLE_WEIGHT = 1.5
"""The weight of a name's own contexts and topics against those of its words."""


class Usage:
    """Each name is seen through its mentions as a whole, mined as a phrase or not, and through its words."""

    def __init__(self, words: Words, names: Sequence[str]) -> None:
        self.model, self.size, self.terms = words.model, len(names), words.terms(names)
        known = np.flatnonzero(self.terms)
        mentions = Mentions.find(self.model, names, known, self.terms[known])
        self._owners, self._positions = mentions.owners, mentions.first
        self._counts = np.bincount(mentions.owners, minlength=self.size)
        self._trust = (self._counts / (self._counts + HALF_TRUSTED)).astype(np.float32)[:, None]
        rows = [words.split(name) for name in names]
        distinct = {word: column for column, word in enumerate(sorted({word for row in rows for word in row}))}
        meanings = words.meanings(list(distinct))
        meanings.eliminate_zeros()
        self._parts = np.unique(meanings.indices)
        """The terms that the words stand for, which are the columns of the next two."""
        cells = np.array([(name, distinct[word]) for name, row in enumerate(rows) for word in row])
        self._words = summed(cells[:, 0], cells[:, 1], 1, (self.size, len(distinct))) @ meanings[:, self._parts]
        self._last_words = meanings[[distinct[row[-1]] for row in rows]][:, self._parts]

    def frequencies(self) -> np.ndarray:
        return np.where(self.terms, self.model.lexicon.counts[self.terms], self._counts)

    def meaning(self) -> np.ndarray:
        """Blend each name's own vector with those of its words."""
        space = self.model.space
        return unit(
            unit(self._words @ space[self._parts]) + self._trust * (self.terms > 0)[:, None] * space[self.terms]
        )

    def last_word(self) -> np.ndarray:
        return unit(self._last_words @ self.model.space[self._parts])

    def contexts(self) -> np.ndarray:
        """Sum the vectors of the words around the mentions. Unlike `meaning`, this shows a name's subject."""
        _, few = spread(self._counts.cumsum() - self._counts, self._counts, CONTEXT_MENTIONS)
        whole = self._context(self._owners[few], self._positions[few], self.size)
        parts = self._context(*self.model.concordance.mentions(self._parts, CONTEXT_MENTIONS), len(self._parts))
        return self._blend(whole, parts)

    def topic_axes(self) -> np.ndarray:
        """Run latent semantic analysis on the stretches of text in which the names occur: (stretches, topics)."""
        (whole, parts), rows = self._long_stretches, slice(None, None, 1 + self.size // TOPIC_NAMES)
        matrix = normalize(normalize(self._words[rows] @ parts) + WHOLE_WEIGHT * self._trust[rows] * whole[rows])
        return np.asarray(randomized_svd(matrix, min(TOPICS, *matrix.shape), n_iter=2, random_state=0)[2].T)

    def topics(self, axes: np.ndarray) -> np.ndarray:
        whole, parts = self._long_stretches
        return self._blend(whole @ axes, parts @ axes)

    def passages(self) -> sparse.csr_array:
        """Return a unit row of the short passages that mention each name as a whole."""
        return self._stretches(self._owners, self._positions, self.size, PASSAGE_SPAN)

    def links(self, concepts: np.ndarray) -> dict[str, sparse.csr_array]:
        """Return, by kind, how strongly the corpus ties each name to the terms of `concepts`: (names, concepts)."""
        concordance, known = self.model.concordance, np.flatnonzero(concepts)
        shape = self.size, len(self.model.lexicon)
        spelt = summed(concepts[known], known, 1, (shape[1], len(concepts)))

        def stated(table: Rows) -> sparse.csr_array:
            owners, terms, weights = table.gather(self.terms)
            return normalize(summed(owners, terms, np.log1p(weights), shape)) @ spelt

        def met(terms: np.ndarray) -> sparse.csr_array:
            owners = self._owners[:, None]
            return summed(owners, terms, 1 / (self._counts[owners] + 1), shape) @ spelt

        return {
            "is a": stated(self.model.hypernyms),
            "is listed with": stated(self.model.partners),
            "stands near": met(concordance.around(self._positions, NEAR)),
            "is in a document on": met(concordance.topics[concordance.documents_at(self._positions), None]),
        }

    def _blend(self, whole: np.ndarray, parts: np.ndarray) -> np.ndarray:
        return unit(unit(self._words @ parts) + WHOLE_WEIGHT * self._trust * unit(whole))

    def _context(self, owners: np.ndarray, positions: np.ndarray, size: int) -> np.ndarray:
        """Return unit vectors without the direction of the corpus as a whole: (size, dimensions)."""
        lexicon, vectors = self.model.lexicon, self.model.vectors
        rarity = lexicon.content[: len(vectors)] * np.log1p(np.arange(len(vectors), dtype=np.float32)) ** 2
        around = self.model.concordance.sequence[positions[:, None] + np.arange(-CONTEXT, CONTEXT + 1)]
        counts = summed(owners[:, None], around, 1, (size, len(lexicon)))[:, : len(vectors)]
        sums = (counts.sqrt() * rarity).tocsr() @ vectors
        usual = unit((lexicon.counts[: len(vectors)] * rarity).astype(np.float32) @ vectors)
        return unit(sums - np.outer(sums @ usual, usual))

    @cached_property
    def _long_stretches(self) -> tuple[sparse.csr_array, sparse.csr_array]:
        """Those of the names, and those of the terms that their words stand for."""
        parts = self.model.concordance.mentions(self._parts, TOPIC_MENTIONS)
        whole = self._stretches(self._owners, self._positions, self.size, TOPIC_SPAN)
        return whole, self._stretches(*parts, len(self._parts), TOPIC_SPAN)

    def _stretches(self, owners: np.ndarray, positions: np.ndarray, size: int, span: int) -> sparse.csr_array:
        """Return for each owner a unit row of its mentions in each stretch of `span` terms."""
        counts = summed(owners, positions // span, 1, (size, len(self.model.concordance.sequence) // span + 1))
        return normalize(counts.log1p()) if size else counts
