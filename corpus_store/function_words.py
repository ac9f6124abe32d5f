"""Function words found without a list: frequent, spread evenly through the text, and seldom ending a clause."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .counting import pack, run_starts, unpack


class Tier(NamedTuple):
    min_rate: float
    """The word's share of all tokens."""
    max_clumping: float
    """The share of gaps between its uses that are under a quarter of the mean. Chance gives 0.22."""
    max_closing: float
    """How often punctuation follows it, relative to any word."""


TIERS = (Tier(4e-4, 0.42, 0.6), Tier(1e-3, 0.52, 0.35), Tier(2e-3, 0.62, 0.2), Tier(2e-3, 0.335, np.inf))
"""A function word meets one of these. The more frequent it is, the less it has to show."""

MAX_COLLOCATION = 0.12
"""A word that spends more of its uses before one content word, as "neural" may, has content too.

So have two words that each spend half their uses beside the other.
"""

MAX_SHARE = 0.03
"""Of the vocabulary; this spares the content words of a tiny corpus, where every word is frequent."""


def induce_function_words(sample: Sequence[np.ndarray], eligible: np.ndarray, closing: np.ndarray) -> np.ndarray:
    """Mark function words among the `eligible` ids. `closing` marks the ids of punctuation that ends a clause."""
    words = np.concatenate(sample)
    counts = np.bincount(words, minlength=len(eligible))
    frequent = np.argsort(-counts * eligible, kind="stable")[: int(MAX_SHARE * np.count_nonzero(counts))]
    frequent = frequent[eligible[frequent] & (counts[frequent] >= TIERS[0].min_rate * len(words))]
    function = np.zeros(len(eligible), bool)
    function[frequent] = True
    positions = np.flatnonzero(function[words])
    ids, positions = unpack(np.sort(pack(words[positions], positions)))
    base_closing = closing[words].mean()
    followers = {}
    for word, uses in zip(ids[run_starts(ids)], np.split(positions, run_starts(ids)[1:]), strict=False):
        rate, following = len(uses) / len(words), words[uses + 1]
        clumping = np.count_nonzero(np.diff(uses) * rate < 0.25) / len(uses)
        closes = closing[following].mean() / base_closing
        function[word] = any(
            rate >= t.min_rate and clumping <= t.max_clumping and closes <= t.max_closing for t in TIERS
        )
        followers[word] = following
    candidates = function.copy()
    for word, following in followers.items():
        partners, together = np.unique(following[eligible[following]], return_counts=True)
        bound = 2 * together >= np.maximum(counts[word], counts[partners])
        if (bound | ~candidates[partners] & (together > MAX_COLLOCATION * counts[word])).any():
            function[[word, *partners[bound]]] = False
    return function
