"""The usual baseline: a parent's score is `child @ W @ parent`, learnt by contrast with other parents."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy import optimize
from scipy.special import log_softmax, softmax

from corpus_store.errors import InputError
from corpus_store.progress import Progress

from .. import registry
from ..model.space import top_indices, unit
from ..tasks import Ranking
from .protocols import Weights
from .spaces import Described, Spaces, folded

START = 10.0
"""W starts as the identity times this, and the penalty draws it back there."""


@registry.taxonomy_expanders.register("bilinear")
@dataclass(frozen=True)
class BilinearAttacher:
    """Looks at the two names alone: at the encoder's vectors, else the corpus's, and at their characters."""

    edges: int = 20_000
    """The most edges to learn from."""
    group: int = 256
    """How many edges are contrasted with each other's parents, and with as many random concepts."""
    penalty: float = 0.02
    steps: int = 30
    seed: int = 0

    def fit(self, edges: np.ndarray, spaces: Spaces, progress: Progress) -> Weights:
        progress("Learning", 0, None)
        random, vectors = np.random.default_rng(self.seed), _vectors(spaces.concepts)
        sample = random.permutation(edges)[: self.edges]
        groups = []
        for group in np.array_split(sample, -(-len(sample) // self.group)):
            drawn = np.concatenate([group[:, 0], random.integers(len(vectors), size=self.group)])
            rivals, columns = np.unique(drawn, return_inverse=True)
            itself = np.where(group[:, 1:] == rivals, -np.inf, 0).astype(np.float32)
            groups.append((vectors[group[:, 1]], vectors[rivals], columns[: len(group)], itself))
        start = START * np.eye(vectors.shape[1], dtype=np.float32)

        def loss(change: np.ndarray) -> tuple[float, np.ndarray]:
            matrix = start + change.reshape(start.shape).astype(np.float32)
            total, gradient = self.penalty * change @ change / 2, self.penalty * (matrix - start)
            for children, rivals, right, itself in groups:
                logs = log_softmax(children @ matrix @ rivals.T + itself, axis=1)
                errors, rows = np.exp(logs), np.arange(len(right))
                errors[rows, right] -= 1
                total -= logs[rows, right].sum()
                gradient += children.T @ (errors @ rivals)
            return float(total), gradient.ravel().astype(np.float64)

        found = optimize.minimize(
            loss, np.zeros(start.size), jac=True, method="L-BFGS-B", options={"maxiter": self.steps}
        )
        return {"matrix": start + found.x.reshape(start.shape).astype(np.float32), "corpus": _stamp(spaces)}

    def rank(self, weights: Weights, edges: np.ndarray, spaces: Spaces, names: Described, k: int) -> Iterator[Ranking]:
        parents = _vectors(spaces.concepts)
        if weights["corpus"] != _stamp(spaces) or parents.shape[1] != len(weights["matrix"]):
            raise InputError("This bilinear model was fitted on other vectors. Fit it again.")
        for batch in names.batches():
            for scores in softmax((_vectors(batch) @ weights["matrix"] @ parents.T).astype(np.float64), axis=1):
                best = top_indices(scores, k)
                yield Ranking.of(best, scores[best])


def _vectors(names: Described) -> np.ndarray:
    """Join the embedding, if any, with character n-grams under a signed hash: (names, dimensions)."""
    return unit(np.hstack([folded(names.vectors["characters"]).toarray(), names.embedding]))


def _stamp(spaces: Spaces) -> np.ndarray:
    """Identify a corpus's vectors, since W holds only for those that it was learnt on."""
    if spaces.encoder or not spaces.model:
        return np.array(0)
    return np.array(zlib.crc32(spaces.model.space[np.arange(100)].tobytes()))
