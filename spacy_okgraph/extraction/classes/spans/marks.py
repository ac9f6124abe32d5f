"""Scored spans, and the choice among those that overlap."""

from typing import NamedTuple

import numpy as np


class Marks(NamedTuple):
    first: np.ndarray
    last: np.ndarray
    sets: np.ndarray
    scores: np.ndarray
    ranks: np.ndarray
    """Of two that overlap, the higher wins. It is the score, except for a given member that its context doubts."""
    is_given: np.ndarray

    def take(self, index: np.ndarray) -> "Marks":
        return Marks(*(column[index] for column in self))

    @staticmethod
    def join(parts: "list[Marks]") -> "Marks":
        return Marks(*map(np.concatenate, zip(*parts, strict=True)))


def without_overlaps(marks: Marks) -> Marks:
    """Keep the best marks that share no word, in the order of the text. A term given to several sets keeps them all."""
    order = np.lexsort((marks.sets, marks.first, marks.first - marks.last, -marks.ranks.round(4)))
    taken, given, kept = bytearray(marks.last.max(initial=0) + 1), set(), []
    columns = order, marks.first[order], marks.last[order] + 1, marks.is_given[order]
    for index, first, end, is_given in zip(*(column.tolist() for column in columns), strict=True):
        if taken.find(1, first, end) < 0 or (is_given and (first, end) in given):
            taken[first:end] = b"\1" * (end - first)
            kept.append(index)
            if is_given:
                given.add((first, end))
    chosen = marks.take(np.array(kept, np.int64))
    return chosen.take(np.lexsort((-chosen.scores, chosen.first)))
