"""The words around a mention as one vector, alike for the corpus and for a passage."""

from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from typing import Any, Self

import numpy as np

from corpus_store.blocks import BOUNDARY
from corpus_store.vocabulary import Shape

from ..model import Model
from .passage import BREAK_ID, LOWER, Passage

WORDS = 20_000
"""How many of the most frequent words are kept. Any other is known only by its shape."""
DIMENSIONS = 64
WIDTH = 6
"""The words on each side that are summed, for the topic."""
PLACES = 2
"""The words on each side that also count in their place, for the grammar."""

_BEYOND = 0
"""The row for what lies beyond the sentence. A row for each `Shape` follows it, and then the words."""
_FIRST_WORD = 1 + len(Shape)


def shorten(vectors: np.ndarray, dimensions: int) -> np.ndarray:
    """Project vectors on their first principal axes. Shorter ones keep their length."""
    vectors = vectors.astype(np.float32, copy=False)
    return np.asarray(vectors @ np.linalg.eigh(vectors.T @ vectors)[1][:, ::-1][:, :dimensions])


@dataclass(frozen=True)
class ContextSpace:
    rows: dict[str, int]
    vectors: np.ndarray
    """A short vector and a mark of its shape for each row: (rows, dimensions + shapes)."""

    @classmethod
    def learn(cls, model: Model) -> Self:
        lexicon = model.lexicon
        terms = np.flatnonzero(model.edges[: len(model.vectors), 0] == BOUNDARY)[1 : WORDS + 1]
        vectors = shorten(model.vectors[terms], DIMENSIONS)
        marks = np.eye(_FIRST_WORD)[np.r_[:_FIRST_WORD, 1 + lexicon.shapes[terms]]]
        table = np.hstack([np.pad(vectors, ((_FIRST_WORD, 0), (0, 0))), marks])
        rows = {form: row for row, term in enumerate(terms, _FIRST_WORD) for form in lexicon.forms(term)}
        return cls(rows, table.astype(np.float16))

    @property
    def size(self) -> int:
        """The number of features."""
        return int((2 * PLACES + 1) * self.vectors.shape[1])

    def get_state(self) -> dict[str, Any]:
        return {"rows": self.rows, "vectors": self.vectors}

    def in_corpus(self, model: Model, first: np.ndarray, last: np.ndarray) -> np.ndarray:
        """Return the features of the stretches between these positions: (stretches, features)."""
        sides = []
        for positions, width, near_edge in ((first, -WIDTH, 1), (last, WIDTH, 0)):
            window = model.concordance.after(positions, width)
            edges = model.edges[window, near_edge]
            sides.append(np.where(edges == BOUNDARY, window, edges))
        terms, cells = np.unique(np.stack(sides, axis=1), return_inverse=True)
        texts, shapes = model.lexicon.texts, model.lexicon.shapes[terms].tolist()
        rows = [self.rows.get(texts[t], 1 + shape) for t, shape in zip(terms.tolist(), shapes, strict=True)]
        return self._features(np.where(terms == BOUNDARY, _BEYOND, rows)[cells].reshape(-1, 2, WIDTH))

    def rows_in(self, passage: Passage) -> np.ndarray:
        """Return the row of each word. One that opens a sentence is tried in lower case first."""
        exact, lower = (passage.spread(map(self.rows.get, s, repeat(0))) for s in (passage.texts, passage.keys))
        rows = np.where((lower > 0) & (passage.opens | (passage.traits & LOWER == 0) & (exact == 0)), lower, exact)
        return np.where(passage.ids == BREAK_ID, _BEYOND, np.where(rows > 0, rows, 1 + passage.shapes))

    def in_passage(self, rows: np.ndarray, first: np.ndarray, last: np.ndarray) -> np.ndarray:
        """Given the `rows_in` a passage, return the features of some runs of words: (runs, features)."""
        steps = np.arange(1, WIDTH + 1)
        window = rows.take(np.stack([first[:, None] - steps, last[:, None] + steps], axis=1), mode="clip")
        return self._features(window * np.logical_and.accumulate(window != _BEYOND, axis=2))

    def _features(self, window: np.ndarray) -> np.ndarray:
        """`window` holds rows, nearest first: (mentions, 2 sides, WIDTH)."""
        size, width = len(window), self._table.shape[1]
        features = np.empty((size, 2 * PLACES + 1, width), np.float32)
        features[:, :-1] = self._table[window[:, :, :PLACES].reshape(size, 2 * PLACES)]
        features[:, -1] = self._table[window.reshape(size, 2 * WIDTH).T].sum(axis=0) / (2 * WIDTH) ** 0.5
        return features.reshape(size, self.size)

    @cached_property
    def _table(self) -> np.ndarray:
        return self.vectors.astype(np.float32)
