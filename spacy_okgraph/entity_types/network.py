"""A small neural network, trained by scikit-learn and kept as plain arrays."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import expit

BATCH_SIZE = 256
LEARNING_RATE = 0.002
MIN_UPDATES, MAX_EPOCHS = 400, 100


@dataclass(frozen=True)
class Network:
    """One hidden layer of rectifiers, and a probability for each output."""

    weights: list[np.ndarray]
    biases: list[np.ndarray]

    @classmethod
    def fit(
        cls, inputs: np.ndarray, targets: np.ndarray, *, width: int, penalty: float, epochs: int, seed: int
    ) -> Self:
        """Learn (rows, outputs) boolean `targets`. `penalty` weighs against the sum of all losses."""
        from sklearn.neural_network import MLPClassifier

        batch = min(BATCH_SIZE, len(inputs))
        epochs = max(epochs, min(MAX_EPOCHS, MIN_UPDATES * batch // len(inputs)))
        learner = MLPClassifier(
            (width,),
            alpha=penalty * batch / len(inputs),
            batch_size=batch,
            learning_rate_init=LEARNING_RATE,
            random_state=np.random.RandomState(seed),
        )
        labels = targets if targets.shape[1] > 1 else targets[:, 0].astype(int)
        for epoch in range(epochs):
            learner.partial_fit(inputs, labels, classes=np.arange(max(2, targets.shape[1])))
            learner._optimizer.learning_rate_init = LEARNING_RATE * (1 - (epoch + 1) / epochs)
        return cls(learner.coefs_, learner.intercepts_)

    def __call__(self, inputs: np.ndarray) -> np.ndarray:
        hidden = np.maximum(inputs @ self.weights[0] + self.biases[0], 0)
        return np.asarray(expit(hidden @ self.weights[1] + self.biases[1]))
