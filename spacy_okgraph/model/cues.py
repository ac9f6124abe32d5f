"""Is-a cues: the words between a term and the name of its class, as in "metals such as tin"."""

from dataclasses import dataclass

import numpy as np

from corpus_store.counting import find

from .concordance import Concordance
from .lexicon import Lexicon
from .patterns import generalise, infix_hashes, mix

WIDTH = 5
BEFORE, AFTER = -1, 1


@dataclass(frozen=True)
class Sightings:
    """Content words on one side of some mentions, each a possible name for the mention's class."""

    mentions: np.ndarray
    labels: np.ndarray
    infixes: np.ndarray
    """A hash of the side and the words between."""
    patterns: np.ndarray
    """That hash, extended by the two terms' letter case and by whether the label runs on into another word."""

    @classmethod
    def find(cls, lexicon: Lexicon, concordance: Concordance, positions: np.ndarray, side: int) -> "Sightings":
        window = concordance.after(positions, side * (WIDTH + 1))
        mentions, columns = np.nonzero(lexicon.is_word(window[:, :WIDTH]))
        labels = window[mentions, columns]
        infixes = infix_hashes(generalise(lexicon, window[:, :WIDTH]), side)[mentions, columns]
        is_name = lexicon.names[concordance.sequence[positions]]
        runs_on = lexicon.content[window[mentions, columns + 1]]
        traits = 4 * is_name[mentions] + 2 * lexicon.names[labels] + runs_on
        return cls(mentions, labels, infixes, mix(infixes, traits << 32))


@dataclass(frozen=True)
class Cues:
    """Sorted hashes of infixes and patterns, and how far each can be trusted, from 0 to 1."""

    hashes: np.ndarray
    weights: np.ndarray

    def weigh(self, hashes: np.ndarray) -> np.ndarray:
        """Return the weight of each hash. A table of the known hashes' low bits spares most of the search."""
        possible = np.zeros(1 << 16, bool)
        possible[self.hashes & 0xFFFF] = True
        tried = np.flatnonzero(possible[hashes & 0xFFFF])
        weights = np.zeros(len(hashes), np.float32)
        weights[tried] = np.append(self.weights, 0)[find(self.hashes, hashes[tried])]
        return weights

    def labels(
        self, lexicon: Lexicon, concordance: Concordance, first: np.ndarray, last: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Read the class names beside stretches of text. Return the stretch, label and weight of each find."""
        found = []
        for side, positions, far_end in ((BEFORE, first, last + 1), (AFTER, last, first - 1)):
            seen = Sightings.find(lexicon, concordance, positions, side)
            weights = np.maximum(self.weigh(seen.patterns), self.weigh(seen.infixes))
            # In "such as tin mines", tin is not what is meant.
            weights *= np.where(lexicon.content[concordance.sequence[far_end]] & (first == last), 0.4, 1)[seen.mentions]
            found.append([field[weights > 0] for field in (seen.mentions, seen.labels, weights)])
        stretches, labels, weights = map(np.concatenate, zip(*found, strict=True))
        return stretches, labels, weights
