"""Linear scores for membership from vectors, each leaving a term's own label out.

Least squares is linear in the labels, so members that are not yet found weaken its answer but do not bend it.
"""

import numpy as np


class Ridge:
    """Weighted ridge regression on fixed inputs, factorised once for any number of targets."""

    def __init__(self, inputs: np.ndarray, weights: np.ndarray, shrinkage: float) -> None:
        """`shrinkage` times the mean variance is added to that of each input."""
        self.weights = weights[:, None].astype(np.float32)
        self.mean = self._mean_of(inputs)
        self.centred = inputs - self.mean
        self.precision = precision_of(np.sqrt(self.weights) * self.centred, shrinkage) / len(inputs)

    def coefficients(self, targets: np.ndarray) -> np.ndarray:
        return np.asarray(self.precision @ (self.centred.T @ (self.weights * targets)))

    def leverage(self) -> np.ndarray:
        """Return how much of each row's target is in its own prediction."""
        return np.asarray(((self.centred @ self.precision) * self.centred).sum(axis=1, keepdims=True) * self.weights)

    def leave_one_out(self, targets: np.ndarray, leverage: np.ndarray) -> np.ndarray:
        """Predict each row as if it had not been fitted, relative to the mean."""
        own = leverage * (targets - self._mean_of(targets))
        return np.asarray((self.centred @ self.coefficients(targets) - own) / (1 - leverage))

    def _mean_of(self, values: np.ndarray) -> np.ndarray:
        return np.asarray(self.weights.T @ values / (self.weights.sum() + 1e-6))


def precision_of(centred: np.ndarray, shrinkage: float) -> np.ndarray:
    """Invert the covariance, after adding a share of the mean variance to each feature's."""
    covariance = centred.T @ centred / len(centred)
    ridge = shrinkage * covariance.diagonal().mean() + 1e-6
    return np.linalg.inv(covariance + ridge * np.eye(len(covariance))).astype(centred.dtype)


def cosines_with_the_others(vectors: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Return each unit vector's cosine with the weighted sum of all the others, for each column of `weights`."""
    sums = vectors.T @ weights
    products = vectors @ sums
    squares = (sums**2).sum(axis=0) - 2 * weights * products + weights**2
    return np.asarray((products - weights) / np.sqrt(squares.clip(min=1e-3)))
