"""What the members of each class are like."""

from dataclasses import dataclass

import numpy as np

from corpus_store.counting import find

from .space import paired_dots


@dataclass(frozen=True)
class Classes:
    """The terms that is-a cues most often make class names, with the mean vector of the members of each."""

    labels: np.ndarray
    """In ascending order."""
    centres: np.ndarray
    """Of length 127 for many members that are alike, and shorter for few: (labels, dimensions), int8."""

    def fit(self, labels: np.ndarray, vector: np.ndarray) -> np.ndarray:
        """Return how like each label's members a unit `vector` is, up to 1. A term that names no class gets 0."""
        return self.fit_each(labels, vector[None], np.zeros(len(labels), int))

    def fit_each(self, labels: np.ndarray, vectors: np.ndarray, owners: np.ndarray) -> np.ndarray:
        """Return each label's `fit` to the one of `vectors` that `owners` gives it."""
        rows, fits = find(self.labels, labels), np.zeros(len(labels))
        fits[rows >= 0] = paired_dots(self.centres, rows[rows >= 0], vectors, owners[rows >= 0]) / 127
        return fits
