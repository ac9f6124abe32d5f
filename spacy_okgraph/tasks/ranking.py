"""What algorithms return."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from corpus_store.counting import Counts


def rank_weights(terms: np.ndarray) -> Counts:
    """Give the first of some ranked terms a weight of 1, the 15th about half, and later ones ever less."""
    return Counts.of(terms, 15 / (15 + np.arange(len(terms))))


@dataclass(frozen=True)
class Ranking:
    """Term ids, or rows of them, with scores that fall from at most 1 to at least 0."""

    terms: np.ndarray
    scores: np.ndarray
    signals: Mapping[str, np.ndarray] = field(default_factory=dict)
    """What each named signal gave each answer."""

    @classmethod
    def of(cls, terms: np.ndarray, scores: np.ndarray, signals: Mapping[str, np.ndarray] | None = None) -> Self:
        """Sort by score, drop what has no positive score, and scale down scores that pass 1."""
        order = np.argsort(-scores, kind="stable")[: np.count_nonzero(scores > 0)]
        return cls(terms, scores / scores.max(initial=1), signals or {}).take(order)

    def __len__(self) -> int:
        return len(self.scores)

    def take(self, index: np.ndarray | slice) -> Self:
        return type(self)(self.terms[index], self.scores[index], {n: s[index] for n, s in self.signals.items()})

    def leading(self, floor: float, gap: float = 1.0) -> Self:
        """Keep the answers until scores fall below `floor` times the best, or by `gap` times the best in one step."""
        best = self.scores.max(initial=0)
        ends = (self.scores < floor * best) | (-np.diff(self.scores, prepend=best) > gap * best)
        return self.take(slice(np.append(ends, True).argmax()))
