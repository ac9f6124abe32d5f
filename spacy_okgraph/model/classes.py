"""What the members of each class are like."""

from dataclasses import dataclass

import numpy as np

from corpus_store.counting import find


@dataclass(frozen=True)
class Classes:
    """The terms that is-a cues most often make class names, with the mean vector of the members of each."""

    labels: np.ndarray
    """In ascending order."""
    centres: np.ndarray
    """Of length 127 for many members that are alike, and shorter for few: (labels, dimensions), int8."""

    def fit(self, labels: np.ndarray, vector: np.ndarray) -> np.ndarray:
        """Return how like each label's members a unit `vector` is, up to 1. A term that names no class gets 0."""
        rows, fits = find(self.labels, labels), np.zeros(len(labels))
        fits[rows >= 0] = self.centres[rows[rows >= 0]] @ vector / 127
        return fits
