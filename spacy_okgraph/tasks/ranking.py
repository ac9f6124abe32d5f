"""What algorithms return."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from corpus_store.counting import Counts

from ..model import Model
from ..model.examples import Example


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
    unmined: Sequence[Example] = ()
    """Phrases of the corpus that are no terms. An answer with the negative id `~i` is the one at `i`."""

    @classmethod
    def of(cls, terms: np.ndarray, scores: np.ndarray, signals: Mapping[str, np.ndarray] | None = None) -> Self:
        """Sort by score, drop what has no positive score, and scale down scores that pass 1."""
        order = np.argsort(-scores, kind="stable")[: np.count_nonzero(scores > 0)]
        return cls(terms, scores / scores.max(initial=1), signals or {}).take(order)

    def __len__(self) -> int:
        return len(self.scores)

    def take(self, index: np.ndarray | slice) -> Self:
        signals = {name: values[index] for name, values in self.signals.items()}
        return replace(self, terms=self.terms[index], scores=self.scores[index], signals=signals)

    def text(self, model: Model, term: int) -> str:
        return self.unmined[~term].text if term < 0 else model.lexicon.texts[term]

    def example(self, model: Model, term: int) -> Example:
        return self.unmined[~term] if term < 0 else Example.of(model, term)

    def leading(self, floor: float, gap: float = 2.0) -> Self:
        """Keep the answers until scores fall by `gap` times the best in one step, or else below `floor` times it.

        After a tight group of three or more, two thirds of that step will do. A step counts if it starts no
        more than a little below the floor, and ends no more than a little above it.
        """
        scores = self.scores / self.scores.max(initial=1e-9)
        steps = -np.diff(scores, prepend=1)
        after_tight_group = (np.arange(len(self)) >= 3) & (2 * steps > 1 - scores)
        cliffs = (steps > np.where(after_tight_group, gap * 2 / 3, gap)) & (scores + steps >= 0.8 * floor)
        cliffs &= scores < 1.1 * floor
        return self.take(slice(cliffs.argmax() if cliffs.any() else np.count_nonzero(scores >= floor)))
