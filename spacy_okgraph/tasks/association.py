"""Which words stand in some windows more often than their frequency explains."""

import numpy as np

from corpus_store.counting import Counts

from ..model import Model
from .protocols import Examples


def over_represented(model: Model, window: np.ndarray, examples: Examples) -> Counts:
    """Give each such word of `window`, but for the examples' own, count * log(count / expected count)."""
    lexicon, sequence = model.lexicon, model.concordance.sequence
    own = [term for e in examples if len(e.first) for term in sequence[e.first[0] : e.last[0] + 1]]
    found = Counts.of(window[lexicon.is_word(window) & ~np.isin(window, own)])
    expected = lexicon.counts[found.keys] * np.count_nonzero(window) / len(sequence)
    weights = found.totals * np.log(found.totals / expected)
    return Counts(found.keys[weights > 0], weights[weights > 0])


def pooled(votes: list[Counts]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return the words that some examples vote for, their mean votes, and the share that voted for each."""
    words = np.concatenate([vote.keys for vote in votes])
    sums = Counts.of(words, np.concatenate([vote.totals for vote in votes]))
    return sums.keys, sums.totals / len(votes), Counts.of(words).totals / len(votes)
