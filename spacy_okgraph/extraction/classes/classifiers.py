"""The small networks that turn signals into chances. benchmarks/fit_classes.py fits them.

No signal names a word or a label. Each says how a candidate compares with the members of its set, so the same
weights serve every corpus and language.
"""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from functools import cache
from pathlib import Path

import numpy as np

from ...archive import Archive
from ...learning.network import Network

FILE = Path(__file__).with_name("classifiers.zip")
KIND, FORMAT_VERSION = "set of classifiers", 1

Signals = dict[str, np.ndarray]


@dataclass(frozen=True)
class Classifier:
    signals: list[str]
    network: Network

    def __call__(self, signals: Signals) -> np.ndarray:
        """Return log odds, given a value of each signal for each candidate."""
        return self.network(np.array([signals[name] for name in self.signals], np.float32).T)[:, 0]


Classifiers = Mapping[str, Classifier]
"""They are named `narrowness`, `narrow`, `broad 0` and so on for each round of growth, and `spans`."""


@cache
def fitted() -> Classifiers:
    archive = Archive.load(FILE, KIND, FORMAT_VERSION)
    return {
        name: Classifier(signals, Network(*(archive.arrays[f"{name} {layer.name}"] for layer in fields(Network))))
        for name, signals in archive.facts.items()
    }


def save(classifiers: Classifiers) -> None:
    arrays = {
        f"{name} {layer}": weights.astype(np.float32)
        for name, classifier in classifiers.items()
        for layer, weights in asdict(classifier.network).items()
    }
    Archive(KIND, FORMAT_VERSION, {name: each.signals for name, each in classifiers.items()}, arrays).save(FILE)


def best_rival(values: np.ndarray) -> np.ndarray:
    """For each cell of (candidates, sets), return the greatest value that another set has, or 0 if there is none."""
    if values.shape[1] == 1:
        return np.zeros_like(values)
    best, second = values[:, 0], np.full(len(values), -np.inf, values.dtype)
    for column in values.T[1:]:
        best, second = np.maximum(best, column), np.maximum(second, np.minimum(best, column))
    return np.where(values == best[:, None], second[:, None], best[:, None])
