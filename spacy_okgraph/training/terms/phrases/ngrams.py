"""The frequent n-grams that could be phrases, counted one length at a time."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from corpus_store.counting import Counts, find, pack, unpack
from corpus_store.vocabulary import Shape

from ..text import Stretch, Text
from .grammar import Grammar


@dataclass
class Cursor:
    """N-grams under way in one stretch: where each starts, and its index in the current level of a trie."""

    stretch: Stretch
    starts: np.ndarray
    index: np.ndarray

    def keep(self, mask: np.ndarray) -> None:
        self.starts, self.index = self.starts[mask], self.index[mask]

    def next_keys(self, length: int, folds: np.ndarray | None = None) -> np.ndarray:
        """Return the keys of the n-grams once they have `length` units, which are read as `folds` if it is given."""
        at = self.starts + (length - 1)
        units = self.stretch.units[at]
        return pack(self.index, 2 * (units if folds is None else folds[units]) + self.stretch.glued[at])

    def advance(self, level: np.ndarray, length: int, folds: np.ndarray | None = None) -> None:
        """Go on to the trie's `level` of that length, and drop the n-grams that it lacks."""
        self.index = find(level, self.next_keys(length, folds)).astype(np.int32)
        self.keep(self.index >= 0)


@dataclass(frozen=True)
class NgramTable:
    """A trie. Level 0 counts single units by id; the keys of level n pack an index into level n - 1 and a unit.

    That unit is doubled, plus one if it touches the one before, so an n-gram can be spelt exactly.
    """

    levels: list[Counts]
    whole: list[np.ndarray]
    """How often each n-gram has no content word beside it."""
    listed: list[np.ndarray]
    """How often it stands as an item of a list."""

    @classmethod
    def count(cls, text: Text, grammar: Grammar, max_length: int, min_count: int) -> Self:
        """Count n-grams of up to `max_length` units, growing only those that reach `min_count`."""
        workers, nothing = text.workers, np.zeros(len(grammar.counts), int)
        table = cls([Counts(np.arange(len(grammar.counts)), grammar.counts)], [nothing], [nothing])
        is_content = (grammar.kinds > Shape.NUMBER) & ~grammar.function

        def begin(stretch: Stretch) -> Cursor:
            starts = grammar.starts(stretch)
            return Cursor(stretch, starts, stretch.units[starts])

        def grown(cursor: Cursor) -> np.ndarray:
            cursor.keep(grammar.continues(cursor.stretch, cursor.starts, len(table.levels) + 1))
            return cursor.next_keys(len(table.levels) + 1)

        def advanced(cursor: Cursor) -> tuple[np.ndarray, np.ndarray]:
            """Drop the n-grams that proved rare. Of the others, return those that are whole, and those listed."""
            cursor.advance(table.levels[-1].keys, len(table.levels))
            before, after = (cursor.stretch.units[cursor.starts + step] for step in (-1, len(table.levels)))
            is_listed = grammar.separator[before] & grammar.separator[after]
            is_listed |= grammar.coordinator[before] & grammar.closing[after]
            return cursor.index[~is_content[before] & ~is_content[after]], cursor.index[is_listed]

        cursors = text.each(begin)
        for _ in range(max_length - 1):
            shards = workers.map(Counts.of, workers.threaded(grown, cursors), threads=True)
            table.levels.append(level := Counts.merge(shards).at_least(min_count))
            whole, listed = zip(*workers.threaded(advanced, cursors), strict=True)
            table.whole.append(np.bincount(np.concatenate(whole), minlength=len(level.keys)))
            table.listed.append(np.bincount(np.concatenate(listed), minlength=len(level.keys)))
        return table

    def ngrams(self, length: int) -> np.ndarray:
        """Return the doubled units, with their spacing, of all n-grams of one length: (n-grams, length)."""
        index, columns = np.arange(len(self.levels[length - 1].keys)), []
        for level in self.levels[length - 1 : 0 : -1]:
            index, unit = unpack(level.keys[index])
            columns.append(unit)
        return np.column_stack([index * 2, *reversed(columns)])

    def count_of(self, ngrams: np.ndarray) -> np.ndarray:
        """Return the count of each row of doubled units, or 0 if it is not in the table."""
        index = ngrams[:, 0] >> 1
        for level, units in zip(self.levels[1:], ngrams.T[1:], strict=False):
            index = find(level.keys, pack(index, units))
        return np.append(self.levels[ngrams.shape[1] - 1].totals, 0)[index]
