"""Function words found without a list: frequent, spread evenly through the text, and seldom ending a clause."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from corpus_store.counting import pack, run_starts, unpack
from corpus_store.vocabulary import JOINERS, Shape

from ...model.lexicon import loose_key
from .text import Text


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

BOUND_SHARE, MIN_BOUND = 0.9, 10
"""So has a word that mostly follows others which spend this share of their uses before it, as "syndrome" may."""

MAX_SHARE = 0.03
"""Of the vocabulary; this spares the content words of a tiny corpus, where every word is frequent."""

NAME_SHARE = 0.1
"""A capitalised function word is a word of its own (New, US, May) if it makes up this share of the uses."""


def mark_function_words(text: Text, listed: Collection[str]) -> None:
    """Mark the units that are function words. The `listed` ones add to those that are induced."""
    units = text.units
    common = (units.shapes == Shape.LOWER) | (units.shapes == Shape.CASELESS)
    function = units.function | _induce(text.sample(), common, closing_marks(text))
    keys = [units.key_ids[key] for key in map(loose_key, listed) if key in units.key_ids]
    function |= np.isin(units.exact_keys, keys) & (units.shapes > Shape.NUMBER) & np.array([not p for p in units.parts])
    lowered, telling = units.lowered(), text.counts() - text.blind_counts()
    is_name = (lowered != np.arange(len(units))) & (telling > NAME_SHARE * (telling + telling[lowered]))
    units.function = function[lowered] & ~is_name


def closing_marks(text: Text) -> np.ndarray:
    """Whether each unit is punctuation that ends a clause."""
    return np.asarray((text.units.shapes == Shape.PUNCTUATION) & ~text.units.among(JOINERS))


def closing_rates(text: Text) -> np.ndarray:
    """Return how often punctuation follows each unit, relative to any word. That is near 1 or more for a noun."""
    words = text.sample()
    closes = closing_marks(text)[words[1:]]
    mean, size = closes.mean(), len(text.units)
    return np.asarray((np.bincount(words[:-1], closes, size) / mean + 2) / (np.bincount(words, minlength=size) + 2))


def _induce(words: np.ndarray, eligible: np.ndarray, closing: np.ndarray) -> np.ndarray:
    """Mark function words among the `eligible` ids. `closing` marks the ids of punctuation that ends a clause."""
    counts = np.bincount(words, minlength=len(eligible))
    frequent = np.argsort(-counts * eligible, kind="stable")[: int(MAX_SHARE * np.count_nonzero(counts))]
    frequent = frequent[eligible[frequent] & (counts[frequent] >= TIERS[0].min_rate * len(words))]
    function = np.zeros(len(eligible), bool)
    function[frequent] = True
    positions = np.flatnonzero(function[words])
    ids, positions = unpack(np.sort(pack(words[positions], positions)))
    base_closing = closing[words].mean()
    neighbours = {}
    for word, uses in zip(ids[run_starts(ids)], np.split(positions, run_starts(ids)[1:]), strict=False):
        rate, following = len(uses) / len(words), words[uses + 1]
        clumping = np.count_nonzero(np.diff(uses) * rate < 0.25) / len(uses)
        closes = closing[following].mean() / base_closing
        function[word] = any(
            rate >= t.min_rate and clumping <= t.max_clumping and closes <= t.max_closing for t in TIERS
        )
        neighbours[word] = words[uses - 1], following
    candidates = function.copy()
    for word, (preceding, following) in neighbours.items():
        modifiers, together = np.unique(preceding, return_counts=True)
        is_bound = (together >= np.maximum(MIN_BOUND, BOUND_SHARE * counts[modifiers])) & ~candidates[modifiers]
        function[word] &= 2 * together[is_bound].sum() < counts[word]
        partners, together = np.unique(following[eligible[following]], return_counts=True)
        bound = 2 * together >= np.maximum(counts[word], counts[partners])
        if (bound | ~candidates[partners] & (together > MAX_COLLOCATION * counts[word])).any():
            function[[word, *partners[bound]]] = False
    return function
