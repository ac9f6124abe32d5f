"""Find phrases in the text, in any inflection and with any further capitals, and choose among those that overlap."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from corpus_store.counting import pack

from ..text import Runs, Stretch
from .ngrams import Cursor


@dataclass(frozen=True)
class Matches:
    runs: Runs
    patterns: np.ndarray

    def where(self, chosen: np.ndarray) -> "Matches":
        return Matches(self.runs.where(chosen), self.patterns[chosen])

    def without_overlaps(self, priorities: np.ndarray) -> "Matches":
        """Choose matches that do not overlap, by their patterns' priorities."""
        rank = np.empty(len(self.patterns), np.int32)
        rank[np.argsort(priorities[self.patterns], kind="stable")] = np.arange(len(rank))
        open_, chosen = np.arange(len(rank)), np.zeros(len(rank), bool)
        for _ in range(4):  # Only a word repeated over and over needs more rounds.
            if not len(open_):
                break
            contenders = self.runs.where(open_)
            positions, offsets = contenders.covered()
            best = np.zeros(positions.max() + 1, np.int32)
            np.maximum.at(best, positions, np.repeat(rank[open_], contenders.lengths))
            wins = np.maximum.reduceat(best[positions], offsets) == rank[open_]
            chosen[open_[wins]] = True
            taken = np.zeros(len(best), bool)
            taken[positions[np.repeat(wins, contenders.lengths)]] = True
            open_ = open_[~np.logical_or.reduceat(taken[positions], offsets)]
        return self.where(chosen)


class Matcher:
    """A trie of patterns. A pattern is a run of folds, each of which stands for all forms of a word."""

    def __init__(self, phrases: Sequence[np.ndarray], folds: np.ndarray, capitals: np.ndarray) -> None:
        """Each array of `phrases` has rows of one length, of units doubled as in an `NgramTable`.

        A match needs a capital wherever all the phrases of its pattern have one of the `capitals`.
        """
        self.folds, self.capitals = folds, capitals
        self.opens = np.zeros(folds.max() + 1, bool)
        nodes = [folds[rows[:, 0] >> 1] for rows in phrases]
        self.opens[np.concatenate([folds[:0], *nodes])] = True
        self.levels: list[np.ndarray] = []
        for place in range(1, max((rows.shape[1] for rows in phrases), default=0)):
            keys = {
                index: pack(nodes[index], 2 * folds[rows[:, place] >> 1] + (rows[:, place] & 1))
                for index, rows in enumerate(phrases)
                if rows.shape[1] > place
            }
            self.levels.append(level := np.unique(np.concatenate(list(keys.values()))))
            for index, some in keys.items():
                nodes[index] = level.searchsorted(some)
        self.offsets = np.cumsum([0, *map(len, self.levels)])
        ends = [found + self.offsets[rows.shape[1] - 2] for found, rows in zip(nodes, phrases, strict=True)]
        self.patterns = np.concatenate([self.offsets[:0], *ends])
        """The pattern of each phrase."""
        self.needs = np.full(self.size, -1)
        """A bit for each place of a pattern that needs a capital, or all bits for a node that is no pattern."""
        for found, rows in zip(ends, phrases, strict=True):
            np.bitwise_and.at(self.needs, found, capitals[rows >> 1] @ (1 << np.arange(rows.shape[1])))

    @property
    def size(self) -> int:
        return int(self.offsets[-1])

    def find(self, stretch: Stretch) -> Matches:
        starts = np.flatnonzero(self.opens[self.folds][stretch.units]).astype(np.int32)
        cursor = Cursor(stretch, starts, self.folds[stretch.units[starts]])
        has_capital = self.capitals[stretch.units] | stretch.blind
        found = [(starts[:0],) * 3]
        for length, level in enumerate(self.levels, 2):
            cursor.advance(level, length, self.folds)
            patterns = cursor.index + np.int32(self.offsets[length - 2])
            is_pattern = self.needs[patterns] >= 0
            starts, patterns = cursor.starts[is_pattern], patterns[is_pattern]
            written = has_capital[starts[:, None] + np.arange(length)] @ (1 << np.arange(length))
            fits = self.needs[patterns] & ~written == 0
            found.append((starts[fits], np.full(fits.sum(), length, np.int32), patterns[fits]))
        starts, lengths, patterns = map(np.concatenate, zip(*found, strict=True))
        return Matches(Runs(starts, lengths), patterns)
