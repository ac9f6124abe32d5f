"""Turn named signals into one score."""

from collections.abc import Mapping

import numpy as np

from corpus_store.errors import InputError

from .ranking import Ranking


def with_changes(weights: Mapping[str, float], changes: Mapping[str, float]) -> dict[str, float]:
    """Return default weights with a user's changes."""
    if unknown := changes.keys() - weights.keys():
        raise InputError(f"Unknown signal {min(unknown)!r}. Choose from: {', '.join(weights)}.")
    return {**weights, **changes}


def softmax_ranking(terms: np.ndarray, signals: Mapping[str, np.ndarray], weights: Mapping[str, float]) -> Ranking:
    """Rank rival answers by the weighted sum of their signals, and score each by its share of the odds."""
    weighted = {name: weight * signals[name] for name, weight in weights.items() if weight}
    total = sum(weighted.values(), np.zeros(len(terms)))
    odds = np.exp(total - total.max(initial=-np.inf))
    return Ranking.of(terms, odds / odds.sum(), weighted)
