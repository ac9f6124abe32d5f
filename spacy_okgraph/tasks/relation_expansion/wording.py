"""How much the words around a pair resemble those around the pairs known to be right."""

import numpy as np

from corpus_store.counting import Counts, pack, unpack

RATE_PRIOR = 0.002
LONE_WITNESS = 0.7
"""How much of the strongest pair's support is discounted, so that a cue needs several."""
FAINT = 0.2
"""Cue weights are relative to the best, unless that is no more than about this."""


class Wording:
    """Features, such as words or infixes, of the encounters of many pairs."""

    def __init__(self, pairs: np.ndarray, size: int, encounters: np.ndarray, features: np.ndarray) -> None:
        """`pairs` gives each encounter's pair, one of `size`. Each of `features` belongs to one of `encounters`."""
        self.pairs, self.size = pairs, size
        self.encounters, features = unpack(Counts.of(pack(encounters, features & 0x7FFFFFFF)).keys)
        self.names, self.features = np.unique(features, return_inverse=True)
        sizes = np.bincount(pairs, minlength=size)
        self.mass = sizes / (sizes + 2)
        self.shares = 1 / (sizes + 2)[pairs[self.encounters]]
        self.background = np.bincount(self.features, self.shares) / max(1e-9, self.mass.sum())

    def cues(self, weights: np.ndarray) -> np.ndarray:
        """Weigh each of `names`, given positive weights for right pairs and negative weights for wrong ones.

        A cue is a feature that the right pairs share, and have more often than others. Each right pair has one vote,
        since the few sentences of a seed are full of accidents.
        """
        rate, support = self._usage((weights > 0) / np.count_nonzero(weights > 0))
        rival = np.maximum(self.background, self._usage(-weights.clip(max=0))[0])
        cues = support * np.log((rate + RATE_PRIOR) / (rival + RATE_PRIOR)).clip(min=0) ** 2
        return np.asarray(cues / (0.6 * cues.max(initial=0) + FAINT))

    def strengths(self, cues: np.ndarray) -> np.ndarray:
        """Return the strength of each encounter's best cue."""
        strengths = np.zeros(len(self.pairs))
        np.maximum.at(strengths, self.encounters, cues[self.features])
        return strengths**2

    def evidence(self, strengths: np.ndarray) -> np.ndarray:
        """Sum the strengths of each pair's encounters, on a logarithmic scale."""
        return np.log1p(2 * np.bincount(self.pairs, strengths, self.size))

    def _usage(self, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return each feature's rate among the encounters of the weighted pairs, and how widely they share it."""
        owners, width = self.pairs[self.encounters], len(self.background)
        used = np.flatnonzero(weights[owners])
        cells = Counts.of(pack(self.features[used], owners[used]), self.shares[used])
        features, owners = unpack(cells.keys)
        votes, strongest = np.sqrt(cells.totals) * weights[owners], np.zeros(width)
        np.maximum.at(strongest, features, votes)
        rate = np.bincount(features, cells.totals * weights[owners], width) / (weights @ self.mass + 1e-9)
        return rate, np.bincount(features, votes, width) - LONE_WITNESS * strongest
