"""Hashes of the words that stand between two terms."""

import numpy as np

from .lexicon import Lexicon

WILDCARD = -1

_MULTIPLIER = np.int64(-7046029254386353131)


def mix(hashes: np.ndarray, values: np.ndarray | int) -> np.ndarray:
    """Extend each hash by one value."""
    mixed = (hashes + values + 977) * _MULTIPLIER
    return np.asarray(mixed ^ (mixed >> 29))


def infix_hashes(window: np.ndarray, salt: int = 0) -> np.ndarray:
    """For each cell of a (mentions, width) window, hash the cells before it in its row."""
    hashes = np.full(window.shape, salt << 40, np.int64, order="F")
    for column in range(1, window.shape[1]):
        hashes[:, column] = mix(hashes[:, column - 1], window[:, column - 1])
    return hashes


def generalise(lexicon: Lexicon, window: np.ndarray) -> np.ndarray:
    """Replace all but the commonest content words with `WILDCARD`."""
    return np.where(lexicon.literal[window], window, np.int32(WILDCARD))
