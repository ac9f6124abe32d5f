"""A small neural network, trained by scikit-learn and kept as plain arrays."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import expit

BATCH_SIZE = 256
LEARNING_RATE = 0.002
MIN_UPDATES, MAX_EPOCHS = 400, 100
ROUNDS = 10
"""The epochs are run in this many groups, since each call to the learner has a fixed cost."""
AVERAGED_EVERY = 10_000
"""Rows between the states whose mean is kept. That removes most of the noise of single steps."""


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
        random = np.random.default_rng(seed)
        learner = MLPClassifier(
            (width,),
            alpha=penalty * batch / len(inputs),
            batch_size=batch,
            learning_rate_init=LEARNING_RATE,
            shuffle=False,
            random_state=seed,
        )
        labels = targets if targets.shape[1] > 1 else targets[:, 0].astype(int)
        states = []
        for round_, passes in enumerate(np.array_split(range(epochs), min(epochs, ROUNDS))):
            order = np.concatenate([random.permutation(len(inputs)) for _ in passes])
            for rows in np.array_split(order, 1 + len(order) // AVERAGED_EVERY):
                learner.partial_fit(inputs[rows], labels[rows], classes=np.arange(max(2, targets.shape[1])))
                if round_ >= min(epochs, ROUNDS) // 2:
                    states.append([part.copy() for part in (*learner.coefs_, *learner.intercepts_)])
        mean = [np.mean(parts, axis=0) for parts in zip(*states, strict=True)]
        return cls(mean[:2], mean[2:])

    def __call__(self, inputs: np.ndarray) -> np.ndarray:
        hidden = np.maximum(inputs @ self.weights[0] + self.biases[0], 0)
        return np.asarray(expit(hidden @ self.weights[1] + self.biases[1]))
