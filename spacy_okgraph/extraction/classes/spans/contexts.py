"""The words around a mention as one vector, alike for the corpus and for a passage."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from corpus_store.blocks import BOUNDARY
from corpus_store.vocabulary import Shape

from ....model import Model
from ....model.rarity import first_rare_term
from ....model.space import dots
from ...text.passage import Passage
from ...text.words import BREAK_ID, LOWER, LookUp

WORDS = 20_000
"""How many of the most frequent words are kept, unless they are rare. Any other is known only by its shape."""
DIMENSIONS = 64
TOPIC_WORDS = 5
"""How many content words on each side of a mention, within its sentence, give its topic."""
CORPUS_WIDTH = 16
"""How far those are sought in the corpus."""
PARTS = 3
"""A context is the word before, the word after and the topic."""

_BEYOND = 0
"""The row for what lies beyond the sentence. A row for each `Shape` follows it, and then the words."""
_FIRST_WORD = 1 + len(Shape)


def shorten(vectors: np.ndarray, dimensions: int) -> np.ndarray:
    """Project vectors on their first principal axes. Shorter ones keep their length."""
    vectors = vectors.astype(np.float32, copy=False)
    return np.asarray(vectors @ np.linalg.eigh(vectors.T @ vectors)[1][:, ::-1][:, :dimensions])


def with_zero_at(contexts: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Shift each row of `weights` so that it scores its row of `contexts` 0, part by part.

    The shift goes on the marks of shape, which count a part's words. So a topic of few words says little either way.
    """
    contexts, weights = (each.reshape(len(each), PARTS, -1).copy() for each in (contexts, weights))
    shifts = dots(weights, contexts) / contexts[..., -_FIRST_WORD:].sum(axis=2).clip(min=1e-6)
    weights[..., -_FIRST_WORD:] -= shifts[..., None]
    return weights.reshape(len(weights), -1)


@dataclass(frozen=True)
class ContextSpace:
    rows: dict[str, int]
    vectors: np.ndarray
    """A short vector and a mark of its shape for each row: (rows, width)."""
    is_content: np.ndarray

    @classmethod
    def learn(cls, model: Model) -> Self:
        lexicon, size = model.lexicon, min(len(model.space), first_rare_term(model.lexicon))
        terms = np.flatnonzero(model.edges[:size, 0] == BOUNDARY)[1 : WORDS + 1]
        vectors = shorten(model.space[terms], DIMENSIONS)
        marks = np.eye(_FIRST_WORD)[np.r_[:_FIRST_WORD, 1 + lexicon.shapes[terms]]]
        table = np.hstack([np.pad(vectors, ((_FIRST_WORD, 0), (0, 0))), marks])
        rows = {form: row for row, term in enumerate(terms.tolist(), _FIRST_WORD) for form in lexicon.forms(term)}
        return cls(rows, table.astype(np.float16), np.pad(lexicon.is_word(terms), (_FIRST_WORD, 0)))

    def in_corpus(self, model: Model, first: np.ndarray, last: np.ndarray) -> np.ndarray:
        """Return the features of the stretches between these positions, laid out as sentences of their own."""
        before, after = model.concordance.after(first, -CORPUS_WIDTH), model.concordance.after(last, CORPUS_WIDTH)
        gap = np.full((len(first), 1), BOUNDARY)
        near_words = [
            np.where(model.edges[terms, 0], model.edges[terms, edge], terms)
            for terms, edge in ((before, 1), (after, 0))
        ]
        windows = np.hstack([gap, near_words[0][:, ::-1], gap, near_words[1], gap])
        terms, cells = np.unique(windows.ravel(), return_inverse=True)
        texts, shapes = model.lexicon.texts, model.lexicon.shapes[terms].tolist()
        known = [self.rows.get(texts[term], 1 + shape) for term, shape in zip(terms.tolist(), shapes, strict=True)]
        rows = np.where(terms == BOUNDARY, _BEYOND, known)[cells]
        places = np.arange(len(first)) * windows.shape[1] + 1 + CORPUS_WIDTH
        rows[places] = 1 + Shape.LOWER
        return self.features(self.neighbours(rows, places, places))

    def rows_in(self, passage: Passage) -> np.ndarray:
        """Return the row of each word. One that opens a sentence is tried in lower case first."""
        exact, lower = map(passage.look_up, self._look_ups)
        rows = np.where((lower > 0) & (passage.opens | (passage.traits & LOWER == 0) & (exact == 0)), lower, exact)
        return np.where(passage.ids == BREAK_ID, _BEYOND, np.where(rows > 0, rows, 1 + passage.shapes))

    def neighbours(self, rows: np.ndarray, first: np.ndarray, last: np.ndarray) -> np.ndarray:
        """Return the rows before and after some runs of `rows`, then their topics': (2 + 2 * TOPIC_WORDS, runs)."""
        kept = np.flatnonzero(self.is_content[rows] | (rows == _BEYOND))
        steps = np.arange(TOPIC_WORDS)[:, None]
        sides = np.stack([kept.searchsorted(first) - 1 - steps, kept.searchsorted(last, "right") + steps])
        topics = rows[kept].take(sides, mode="clip")
        topics *= np.logical_and.accumulate(topics != _BEYOND, axis=1)
        return np.vstack([rows[first - 1], rows[last + 1], *topics])

    def features(self, neighbours: np.ndarray) -> np.ndarray:
        """Return a vector for each column of `neighbours`: (runs, PARTS * width)."""
        vectors, words = self._table.take(neighbours, axis=0), np.count_nonzero(neighbours[2:], axis=0)
        topics = vectors[2:].sum(axis=0) / np.sqrt(1 + words, dtype=np.float32)[:, None]
        topics[:, -_FIRST_WORD + _BEYOND] = 0
        return np.hstack([vectors[0], vectors[1], topics])

    @cached_property
    def _look_ups(self) -> tuple[LookUp, LookUp]:
        return LookUp(self.rows, exact=True), LookUp(self.rows)

    @cached_property
    def _table(self) -> np.ndarray:
        return self.vectors.astype(np.float32)
