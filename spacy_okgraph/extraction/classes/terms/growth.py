"""Grow all the sets together, in a few rounds that each judge every candidate again.

This is stacked learning: each round's classifier was fitted on the answers of the round before
it, on labelled text of other domains. So it knows how far to trust them.
"""

from collections.abc import Iterable, Sequence

import numpy as np
from scipy.special import expit, logit

from ....model.space import top_indices
from ....tasks.selection import centre_of
from ..classifiers import Classifier, Classifiers, Signals, best_rival
from ..definitions import Definition
from .anchors import anchor_signals, known_examples
from .comparison import Comparison
from .narrow import are_typical, closed_cluster, narrow_chances, narrow_signals
from .narrowness import narrowness_signals

ROUNDS = 3
JUDGED, JUDGED_EACH = 9_000, 3_000
"""The sets share the first number of candidates in a round, with at least the second for each."""
UNJUDGED = -8.0
"""The log odds of all other terms."""
CLOSED = 0.95
"""The chance that a set is just the cluster which stands apart, if it has one."""
BROAD_BELOW, NARROW_FROM = 0.35, 0.65
"""Between these chances that a set is narrow, the broad and the narrow answers are mixed."""
MIN_BROAD_POOL = 100
"""A corpus with fewer terms is too unlike those that the broad classifiers know."""


class Growth:
    """The state of some sets. Arrays have the shape (terms of the pool, sets)."""

    def __init__(self, comparison: Comparison, sets: Sequence[Definition]) -> None:
        self.comparison, self.pool, self.sets = comparison, comparison.pool, sets
        self.given = self._marked([[each.example for each in definition.given] for definition in sets])
        self.barred = self._marked([[*each.rejected, *each.excluded] for each in sets]) | self._like_excluded()
        self.barred &= ~self.given
        is_free = self.pool.is_candidate & ~self.given.any(axis=1)
        self.is_open = is_free[:, None] & ~self.barred & [not each.is_fixed for each in sets]
        self.log_odds = np.full(self.given.shape, UNJUDGED, np.float32)
        self.narrowness = np.zeros(len(sets))
        self.signals: Signals = {}
        """Those of the last round."""
        self._seeds = self.given.astype(np.float32)
        self._first = comparison(self._seeds, self._seeds)
        self._anchors = anchor_signals(comparison, sets, self._seeds, self._first)
        self._rounds = 0

    @property
    def chances(self) -> np.ndarray:
        return np.where(self.given, 1, expit(self.log_odds) * (self.log_odds > UNJUDGED)).astype(np.float32)

    def run(self, classifiers: Classifiers) -> None:
        chances = expit(classifiers["narrowness"](narrowness_signals(self.pool.model, self.sets)))
        self.narrowness = ((chances - BROAD_BELOW) / (NARROW_FROM - BROAD_BELOW)).clip(0, 1)
        self.narrowness[:] = 1 if len(self.pool) < MIN_BROAD_POOL else self.narrowness
        narrow = self.narrow_chances(classifiers["narrow"])
        for index, (seeds, ranked) in enumerate(zip(self.given.T, self._anchors["ranked"].T, strict=True)):
            if (rows := closed_cluster(self.comparison, np.flatnonzero(seeds), ranked)) is not None:
                self.narrowness[index] = 1
                narrow[:, index] *= 1 - CLOSED
                narrow[rows, index] = CLOSED
        for number in range(ROUNDS):
            cells, signals = self.candidates()
            broad = expit(classifiers[f"broad {number}"](signals))
            self.update(cells, logit(broad + self.narrowness[cells[1]] * (narrow[cells] - broad)))

    def narrow_chances(self, classifier: Classifier) -> np.ndarray:
        is_leading = self._anchors["leading"] > 0
        is_sound = are_typical(self.pool.vectors, self.given, is_leading)
        return narrow_chances(classifier, self.narrow_signals(), is_leading, is_sound)

    def narrow_signals(self) -> Signals:
        return narrow_signals(self.comparison, self.sets, self._anchors, self._seeds)

    def candidates(self) -> tuple[tuple[np.ndarray, np.ndarray], Signals]:
        """Return the rows and sets that are worth judging now, and their signals."""
        if self._rounds:
            chances = self.chances
            signals = self.comparison(chances, self._seeds) | {"log odds": self.log_odds, "rival": best_rival(chances)}
            promise = self.log_odds + signals["ridge"] + 0.3 * (signals["endings"] + signals["heads"])
        else:
            signals = self._first
            views = sum(signals[name] for name in ("endings", "heads", "contexts", "words", "lists"))
            promise = signals["ridge"] + signals["cosine"] + 0.3 * views
        promise = promise + 3 * self._anchors["leading"]
        size = max(JUDGED_EACH, JUDGED // len(self.sets))
        best = [top_indices(column, size) for column in np.where(self.is_open, promise, -np.inf).T]
        rows, sets = np.concatenate(best), np.repeat(np.arange(len(best)), len(best[0]))
        rows, sets = rows[self.is_open[rows, sets]], sets[self.is_open[rows, sets]]
        self.signals = signals | self._anchors
        chosen = {name: values.take(rows * len(best) + sets) for name, values in self.signals.items()}
        return (rows, sets), chosen | {name: values[rows] for name, values in self.comparison.usage.items()}

    def update(self, cells: tuple[np.ndarray, np.ndarray], log_odds: np.ndarray) -> None:
        self.log_odds = np.full_like(self.log_odds, UNJUDGED)
        self.log_odds[cells] = log_odds.clip(UNJUDGED, -UNJUDGED)
        self._rounds += 1

    def keep_only(self, signals: Iterable[str]) -> None:
        """Free all that only another round would need, which is most of the memory."""
        self.signals = {name: self.signals[name] for name in signals}
        del self.comparison, self._first, self._anchors

    def _marked(self, examples: Sequence[Sequence]) -> np.ndarray:
        marked = np.zeros((len(self.pool) + 1, len(examples)), bool)  # Row -1 takes what the pool lacks.
        for column, some in zip(marked.T, examples, strict=True):
            column[[self.pool.row_of(example) for example in some]] = True
        return marked[:-1]

    def _like_excluded(self) -> np.ndarray:
        """Mark the terms that are nearer to a set's counter-examples than to its given members."""
        is_alike = np.zeros_like(self.given)
        for column, each in zip(is_alike.T, self.sets, strict=True):
            if each.excluded and (examples := known_examples(each)):
                column[:] = self.pool.vectors @ (centre_of(each.excluded) - centre_of(examples)) > 0
        return is_alike
