"""Learn from a candidate's signals how likely it is to be the parent."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from ..learning.network import Network
from .protocols import Weights

NETWORK_PENALTY, LINEAR_PENALTY = 35.0, 50.0
"""L2 penalties against the sum of all losses, so that a few examples yield a plain model."""
EPOCHS = 6
LINEAR_ROWS = 100_000
"""The linear model gains nothing from more examples."""
MIN_SCALE = 0.01
"""Keeps a signal that hardly varied in training from swamping the others when it does."""


@dataclass(frozen=True)
class Judge:
    """The mean of two log-odds: a network's, and a linear model's, which is steadier with few examples."""

    mean: np.ndarray
    scale: np.ndarray
    slopes: np.ndarray
    intercept: np.ndarray
    network: Network

    @classmethod
    def fit(cls, signals: np.ndarray, right: np.ndarray, weights: np.ndarray, units: int, seed: int) -> Self:
        """Learn which examples are `right`. Their `signals`, (examples, signals), are standardised in place."""
        signals -= (mean := signals.mean(axis=0, dtype=np.float64).astype(np.float32))
        signals /= (scale := np.sqrt(np.einsum("ij,ij->j", signals, signals) / len(signals)) + MIN_SCALE)
        linear = LogisticRegression(C=1 / LINEAR_PENALTY, solver="newton-cholesky", tol=1e-3)
        linear.fit(signals[:LINEAR_ROWS], right[:LINEAR_ROWS], weights[:LINEAR_ROWS])
        network = Network.fit(signals, right, weights, width=units, penalty=NETWORK_PENALTY, epochs=EPOCHS, seed=seed)
        return cls(mean, scale, linear.coef_.T, linear.intercept_, network)

    def __call__(self, signals: np.ndarray) -> np.ndarray:
        """Return the probability that each row, along the last axis, is right."""
        inputs = (signals - self.mean) / self.scale
        log_odds = (self.network(inputs) + inputs @ self.slopes + self.intercept)[..., 0] / 2
        return np.asarray(expit(log_odds.astype(np.float64).clip(min=-100)))

    def to_arrays(self) -> Weights:
        arrays = vars(self) | vars(self.network)
        return {name: array for name, array in arrays.items() if name != "network"}

    @classmethod
    def from_arrays(cls, arrays: Weights) -> Self:
        network = Network(*(arrays[name] for name in Network.__dataclass_fields__))
        return cls(arrays["mean"], arrays["scale"], arrays["slopes"], arrays["intercept"], network)
