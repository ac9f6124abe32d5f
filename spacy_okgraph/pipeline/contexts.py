"""The words around a mention as one vector, alike for the corpus and for a passage."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from corpus_store.blocks import BOUNDARY
from corpus_store.vocabulary import Shape

from ..model import Model
from .reading import Passage, Word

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


@dataclass(frozen=True)
class ContextSpace:
    rows: dict[str, int]
    vectors: np.ndarray
    """A short vector and a mark of its shape for each row: (rows, dimensions + shapes)."""

    @classmethod
    def learn(cls, model: Model) -> Self:
        lexicon = model.lexicon
        terms = np.flatnonzero(model.edges[: len(model.vectors), 0] == BOUNDARY)[1 : WORDS + 1]
        vectors = model.vectors[terms].astype(np.float32)
        axes = np.linalg.eigh(vectors.T @ vectors)[1][:, -DIMENSIONS:]
        marks = np.eye(_FIRST_WORD)[np.r_[:_FIRST_WORD, 1 + lexicon.shapes[terms]]]
        table = np.hstack([np.pad(vectors @ axes, ((_FIRST_WORD, 0), (0, 0))), marks])
        rows = {form: row for row, term in enumerate(terms, _FIRST_WORD) for form in lexicon.forms(term)}
        return cls(rows, table.astype(np.float16))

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

    def in_passage(self, passage: Passage, first: np.ndarray, last: np.ndarray) -> np.ndarray:
        """Return the features of the runs between these words: (runs, features)."""
        steps, words = np.arange(1, WIDTH + 1), passage.words
        places = np.stack([first[:, None] - steps, last[:, None] + steps], axis=1).clip(0, len(words) - 1)
        needed = np.zeros(len(words), bool)
        needed[places] = True
        rows = np.zeros(len(words), np.int64)
        rows[needed] = [self._row(words, index) for index in np.flatnonzero(needed).tolist()]
        window = rows[places]
        return self._features(window * np.logical_and.accumulate(window != _BEYOND, axis=2))

    def _row(self, words: list[Word], index: int) -> int:
        word = words[index]
        if not word.text:
            return _BEYOND
        lowered = self.rows.get(word.key) if words[index - 1].opens or word.text.isupper() else None
        return lowered or self.rows.get(word.text, 1 + word.shape)

    def _features(self, window: np.ndarray) -> np.ndarray:
        """`window` holds rows, nearest first: (mentions, 2 sides, WIDTH)."""
        around = self._table[window]
        placed = around[:, :, :PLACES].reshape(len(window), 2 * PLACES * around.shape[-1])
        return np.hstack([placed, around.sum(axis=(1, 2)) / np.float32(np.sqrt(2 * WIDTH))])

    @cached_property
    def _table(self) -> np.ndarray:
        return self.vectors.astype(np.float32)
