"""The corpus as one array of terms, and where each term stands in it."""

from dataclasses import dataclass

import numpy as np

from corpus_store.blocks import BOUNDARY
from corpus_store.counting import run_starts

from .rows import spread

MARGIN = 32
"""The sequence begins and ends with this many boundaries, so that no window needs clipping."""


@dataclass(frozen=True)
class Concordance:
    sequence: np.ndarray
    """Term ids, with `BOUNDARY` between sentences."""
    offsets: np.ndarray
    positions: np.ndarray
    """Where terms stand, grouped by term as `offsets` says. A very frequent term has an even sample."""
    sentence_starts: np.ndarray
    sentence_ids: np.ndarray
    """Each sentence's row id in the store."""
    document_starts: np.ndarray
    topics: np.ndarray
    """The term that each document's title spells, or `BOUNDARY`."""

    def mentions(self, terms: np.ndarray, limit: int | None = None) -> tuple[np.ndarray, np.ndarray]:
        """Return up to `limit` evenly spread mentions of each term: its index in `terms`, and the position."""
        starts = self.offsets[terms].astype(np.int64)
        owners, cells = spread(starts, self.offsets[terms + 1] - starts, limit)
        return owners, self.positions[cells].astype(np.int64)

    def batches(self, terms: np.ndarray, limit: int, size: int) -> list[np.ndarray]:
        """Split `terms` into runs that have about `size` mentions, counting up to `limit` for each term."""
        mentions = np.cumsum(np.minimum(self.offsets[terms + 1] - self.offsets[terms], limit), dtype=np.int64)
        return np.split(terms, run_starts(mentions // size)[1:])

    def after(self, positions: np.ndarray, width: int) -> np.ndarray:
        """Return the terms that follow each position, or precede it if `width` is negative, nearest first.

        The shape is (positions, abs(width)), and all that lies beyond the sentence reads `BOUNDARY`.
        """
        return self._walk(positions, width, np.empty((abs(width), len(positions)), self.sequence.dtype)).T

    def around(self, first: np.ndarray, width: int, last: np.ndarray | None = None) -> np.ndarray:
        """Return the terms before each of `first`, then those after it or after `last`: (positions, 2 * width)."""
        columns = np.empty((2 * width, len(first)), self.sequence.dtype)
        self._walk(first, -width, columns[:width])
        self._walk(first if last is None else last, width, columns[width:])
        return columns.T

    def _walk(self, positions: np.ndarray, direction: int, columns: np.ndarray) -> np.ndarray:
        """Fill each column with the next terms in one direction, standing still at a boundary."""
        places = positions.astype(np.int64) + np.sign(direction)
        step = np.add if direction > 0 else np.subtract
        for column in columns:
            self.sequence.take(places, out=column, mode="clip")
            step(places, column != BOUNDARY, out=places)
        return columns

    def sentences_at(self, positions: np.ndarray) -> np.ndarray:
        return self.sentence_starts.searchsorted(positions.astype(np.uint32), "right") - 1

    def sentence_bounds(self, sentences: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return where sentences start, and where their closing boundaries stand."""
        return self._bounds(self.sentence_starts, sentences)

    def document_bounds(self, documents: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return self._bounds(self.document_starts, documents)

    def documents_at(self, positions: np.ndarray) -> np.ndarray:
        return self.document_starts.searchsorted(positions.astype(np.uint32), "right") - 1

    def _bounds(self, starts: np.ndarray, index: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        is_last = index == len(starts) - 1
        following = starts[index + ~is_last].astype(np.int64)
        return starts[index].astype(np.int64), np.where(is_last, len(self.sequence) - MARGIN, following - 1)
