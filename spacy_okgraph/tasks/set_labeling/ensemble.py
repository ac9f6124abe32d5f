"""The default set labeling: pool what the corpus calls a set's members. It alone decides a term's class names."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from corpus_store.counting import unpack

from ... import registry
from ...model import Model
from ...model.rows import Rows, ranks_within
from ..distinct import distinct_of_each
from ..protocols import DEFAULT, Examples
from ..ranking import Ranking
from ..weighing import with_changes
from .batch import Batch
from .relatives import in_batches
from .signals import Signals, text_signals, vector_signals

WEIGHTS = {
    # signal: (for a set, for a single term)
    "cues": (3.4, 1.6),
    "windows": (3.7, 1.3),
    "openings": (3.2, 1.9),
    "parts": (0.0, 2.85),
    "shared_parts": (6.7, 0.65),
    "head": (0.0, 3.0),
    "similarity": (3.5, 3.9),
    "class_fit": (5.0, 8.7),
    "sibling": (-4.0, -1.35),
    "frequency": (-0.64, -0.17),
    "naming": (0.58, 0.0),
    "listed": (1.17, 0.6),
    "capitalised": (-1.8, -0.55),
    "inflected": (0.0, 2.8),
    "modifying": (0.0, -1.0),
    "modified": (2.45, 2.4),
    "attached": (-7.3, -2.45),
}
"""The signals' weights in a label's log-odds. One term says less about its siblings, and its own words say more."""
TERM_CANDIDATES = 100
"""How many labels of a single term are compared with it."""


@registry.set_labelers.register(DEFAULT)
@dataclass(frozen=True)
class EnsembleSetLabeler:
    """Weighs is-a cues, nearby words and the seeds' own words, and how much each candidate is like a class name."""

    weights: dict[str, float] = field(default_factory=dict)
    """Changes to `WEIGHTS`."""
    members: int = 12
    """How many members, besides several seeds, have their mentions read."""
    relatives: int = 100
    """How many lend them their is-a evidence."""
    candidates: int = 300
    """How many labels are compared with them."""

    def __call__(self, model: Model, seeds: Examples, k: int) -> Ranking:
        if is_single := len(seeds) == 1:
            batch, candidates = Batch.of_seed(model, seeds[0]), TERM_CANDIDATES
        else:
            batch, candidates = Batch.of_set(model, seeds, self.members, self.relatives), self.candidates
        found = _Candidates(model, batch, self._weights(is_single), max(2 * k, candidates))
        return Ranking.of(found.labels, found.scores, found.weighted_signals())

    def label_terms(self, model: Model, terms: np.ndarray, k: int) -> Rows:
        """Return the first `k` answers of `label_set` for each of many terms, in the row of its id.

        A term that has no vector gets none.
        """
        weights, candidates = self._weights(is_single=True), max(2 * k, TERM_CANDIDATES)
        cells = [(np.zeros(0, int), np.zeros(0, int), np.zeros(0))]
        for some in in_batches(model.space, terms[terms < len(model.space)]):
            found = _Candidates(model, Batch.of_terms(model, some), weights, candidates)
            best = distinct_of_each(model, some, found.sets, found.labels, found.scores, k)
            cells.append((some[found.sets[best]], found.labels[best], found.scores[best]))
        owners, labels, scores = map(np.concatenate, zip(*cells, strict=True))
        return Rows.build(len(model.lexicon), owners, labels, scores)

    def _weights(self, is_single: bool) -> dict[str, float]:
        return with_changes({name: pair[is_single] for name, pair in WEIGHTS.items()}, self.weights)


class _Candidates:
    """The labels of each set in a batch that the text speaks for most, compared with the set's seeds."""

    def __init__(self, model: Model, batch: Batch, weights: Mapping[str, float], count: int) -> None:
        self._weights = weights
        pairs, self._of_text = text_signals(model, batch)
        sets, labels = unpack(pairs)
        log_odds = self._sum(self._of_text)
        order, ranks = ranks_within(sets, log_odds - log_odds.min(initial=0))
        self._best = np.sort(order[ranks < count])
        self.sets, self.labels = sets[self._best], labels[self._best]
        self._of_vectors = vector_signals(model, batch, self.sets, self.labels)
        self.scores = _softmax_within(self.sets, log_odds[self._best] + self._sum(self._of_vectors))

    def weighted_signals(self) -> Signals:
        signals = {name: values[self._best] for name, values in self._of_text.items()} | self._of_vectors
        return {name: weight * signals[name] for name, weight in self._weights.items() if weight}

    def _sum(self, signals: Signals) -> np.ndarray:
        return np.asarray(sum(self._weights[name] * values for name, values in signals.items()))


def _softmax_within(sets: np.ndarray, log_odds: np.ndarray) -> np.ndarray:
    """Return the share that each candidate has of its set's odds."""
    highest = np.full(sets.max(initial=0) + 1, -np.inf)
    np.maximum.at(highest, sets, log_odds)
    odds = np.exp(log_odds - highest[sets])
    return np.asarray(odds / np.bincount(sets, odds)[sets])
