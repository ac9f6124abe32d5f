"""A small neural network that scikit-learn trains and NumPy applies."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import expit
from sklearn.neural_network import MLPClassifier

BATCH_SIZE = 256
LEARNING_RATE = 0.002
MIN_STEPS, EPOCHS = 600, 8
PENALTY = 300.0
"""The L2 penalty times the number of right answers, so that a few examples yield a plain model."""
MIN_SCALE = 0.01
"""Keeps a signal that hardly varied in training from swamping the others when it does."""


@dataclass(frozen=True)
class Network:
    """One layer of rectified units over standardised signals."""

    mean: np.ndarray
    scale: np.ndarray
    hidden: np.ndarray
    output: np.ndarray
    hidden_bias: np.ndarray
    output_bias: np.ndarray

    @classmethod
    def fit(cls, signals: np.ndarray, right: np.ndarray, weights: np.ndarray, units: int, seed: int) -> Self:
        """Learn from (examples, signals) which examples are `right`."""
        mean = signals.mean(axis=0, dtype=np.float64).astype(np.float32)
        inputs = signals - mean
        scale = np.sqrt(np.einsum("ij,ij->j", inputs, inputs) / len(inputs)) + MIN_SCALE
        inputs /= scale
        batch_size = min(BATCH_SIZE, len(right))
        learner = MLPClassifier(
            (units,),
            alpha=PENALTY / right.sum(),
            batch_size=batch_size,
            learning_rate_init=LEARNING_RATE,
            random_state=np.random.RandomState(seed),
        )
        epochs = []
        for _ in range(max(EPOCHS, MIN_STEPS * batch_size // len(right))):
            learner.partial_fit(inputs, right, classes=[False, True], sample_weight=weights)
            epochs.append([layer.copy() for layer in (*learner.coefs_, *learner.intercepts_)])
        # The mean of the later epochs' weights is steadier than the last one's.
        later = zip(*epochs[len(epochs) // 2 :], strict=True)
        return cls(mean, scale, *(np.mean(layer, axis=0) for layer in later))

    def __call__(self, signals: np.ndarray) -> np.ndarray:
        """Return the probability that each row, along the last axis, is right."""
        units = (((signals - self.mean) / self.scale) @ self.hidden + self.hidden_bias).clip(min=0)
        logits = (units @ self.output + self.output_bias)[..., 0]
        return np.asarray(expit(logits.astype(np.float64).clip(min=-100)))
