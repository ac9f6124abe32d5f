"""A small neural network that scikit-learn trains and NumPy applies."""

from dataclasses import dataclass
from typing import Self

import numpy as np

BATCH_SIZE = 256
LEARNING_RATE = 0.002
MIN_UPDATES, MAX_EPOCHS = 600, 100
"""Few examples get more epochs, within these bounds."""
MIN_ROUNDS, ROUND_SIZE = 10, 10_000
"""Training goes in rounds of about this many rows at most."""


@dataclass(frozen=True)
class Network:
    """One hidden layer of rectifiers."""

    hidden: np.ndarray
    output: np.ndarray
    hidden_bias: np.ndarray
    output_bias: np.ndarray

    @classmethod
    def fit(
        cls,
        inputs: np.ndarray,
        targets: np.ndarray,
        weights: np.ndarray | None = None,
        *,
        width: int,
        penalty: float,
        epochs: int,
        seed: int,
    ) -> Self:
        """Learn boolean `targets`, (rows,) or (rows, outputs). The L2 `penalty` weighs against the sum of all losses.

        The result is the mean of the later rounds' states, which is free of most of the noise of single steps.
        """
        from sklearn.neural_network import MLPClassifier

        size, random = len(inputs), np.random.default_rng(seed)
        batch = min(BATCH_SIZE, size)
        learner = MLPClassifier(
            (width,),
            alpha=penalty * batch / size,
            batch_size=batch,
            learning_rate_init=LEARNING_RATE,
            shuffle=False,
            random_state=seed,
        )
        epochs = max(epochs, min(MAX_EPOCHS, MIN_UPDATES * batch // size))
        order = np.concatenate([random.permutation(size) for _ in range(epochs)])
        rounds = np.array_split(order, max(MIN_ROUNDS, len(order) // ROUND_SIZE))
        classes, states = np.arange(2 if targets.ndim == 1 else targets.shape[1]), []
        for rows in rounds:
            learner.partial_fit(inputs[rows], targets[rows], None if weights is None else weights[rows], classes)
            states.append([layer.copy() for layer in (*learner.coefs_, *learner.intercepts_)])
        return cls(*(np.mean(layer, axis=0) for layer in zip(*states[len(states) // 2 :], strict=True)))

    def __call__(self, inputs: np.ndarray) -> np.ndarray:
        """Return log-odds: (..., inputs) to (..., outputs)."""
        return np.asarray((inputs @ self.hidden + self.hidden_bias).clip(min=0) @ self.output + self.output_bias)
