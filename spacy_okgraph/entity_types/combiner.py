"""Join the levels' clues into a probability for each type.

Three judges share the verdict, by how many examples there are. A plain sum of the scores needs none. A
network that is shared by all types learns from a few how far to trust each level. A wide one needs thousands,
and learns how the types bear on each other.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np
from scipy.special import expit, softmax

from ..learning.network import Network
from .levels import Clues
from .settings import TyperSettings

SHARED_WIDTH, WIDE_WIDTH = 64, 256
SHARED_PENALTY = 1.0
CANDIDATES = 8
"""The shared network judges an entity's best types by the plain sum: this many, or twice the usual number."""
SHARPNESS = 1.5
"""Turns the plain sum, in standard deviations, into probabilities."""
SHARED_FROM = 3
"""With this many examples of the median type, the networks have as much say as the plain sum."""
WIDE_FROM = 2000
"""With this many examples, the wide network has half of its full say, which equals the shared one's."""
SCALES = {"scores": 1.0, "votes": 0.3, "traits": 1.0, "vectors": 0.5}
"""The spread of each kind of clue as the wide network sees it."""


@dataclass(frozen=True)
class Inputs:
    """The clues of all levels, side by side."""

    by_type: np.ndarray
    """The scores, then the votes: (entities, types, clues)."""
    total: np.ndarray
    """The plain sum of the scores: (entities, types)."""
    traits: np.ndarray
    blocks: list[tuple[np.ndarray, float]]

    @classmethod
    def of(cls, levels: Sequence[Clues]) -> Self:
        kinds = {kind: [part for clues in levels for part in getattr(clues, kind)] for kind in SCALES}
        total = np.sum(kinds["scores"], axis=0)
        traits = np.hstack([np.zeros((len(total), 0), np.float32), *kinds["traits"]])
        blocks = [(part, scale) for kind, scale in SCALES.items() for part in kinds[kind]]
        return cls(np.dstack([*kinds["scores"], *kinds["votes"], total]), total, traits, blocks)


@dataclass(frozen=True)
class Combiner:
    priors: np.ndarray
    """The share of the examples that has each type."""
    candidates: int
    spreads: np.ndarray
    """Of each clue in `Inputs.by_type`."""
    centre: np.ndarray
    scale: np.ndarray
    """These two standardise the wide network's input."""
    says: list[float]
    """Of the plain sum, the shared network and the wide one."""
    networks: list[Network]

    @classmethod
    def fit(cls, inputs: Inputs, targets: np.ndarray, settings: TyperSettings) -> Self:
        """Learn from held-out clues."""
        per_type = float(np.median(targets.sum(axis=0))) - 1  # A held-out example sees only the others.
        learnt = per_type**2 / (per_type**2 + SHARED_FROM**2)
        wide = len(targets) / (len(targets) + WIDE_FROM) / 2
        self = cls(
            priors=targets.mean(axis=0, dtype=np.float32),
            candidates=min(targets.shape[1], max(CANDIDATES, round(2 * targets.sum() / len(targets)))),
            spreads=inputs.by_type.std(axis=(0, 1)).clip(min=0.01),
            centre=np.concatenate([part.mean(axis=0) for part, _ in inputs.blocks]),
            scale=np.concatenate([scale * _evening(part) for part, scale in inputs.blocks]),
            says=[1 - learnt, learnt * (1 - wide), learnt * wide],
            networks=[],
        )
        rows, types, pairs = self._pairs(inputs)
        fit = partial(Network.fit, epochs=settings.epochs, seed=settings.seed)
        self.networks.extend(
            [
                fit(pairs, targets[rows, types], width=SHARED_WIDTH, penalty=SHARED_PENALTY),
                fit(self._wide(inputs), targets, width=WIDE_WIDTH, penalty=settings.network_penalty),
            ]
        )
        return self

    def __call__(self, inputs: Inputs) -> np.ndarray:
        """(entities, types)"""
        shared, wide = self.networks
        rows, types, pairs = self._pairs(inputs)
        plain = softmax(SHARPNESS * inputs.total / self.spreads[-1], axis=1)
        scores = self.says[0] * plain + self.says[2] * expit(wide(self._wide(inputs)))
        scores[rows, types] += self.says[1] * expit(shared(pairs)[:, 0])
        return np.asarray(scores.clip(0, 1))

    def _pairs(self, inputs: Inputs) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Return the entity and the type of each candidate, and what the shared network sees of it."""
        types = np.argsort(-(inputs.total + self.priors), axis=1, kind="stable")[:, : self.candidates].ravel()
        rows = np.repeat(np.arange(len(inputs.total)), self.candidates)
        own, best = (part / (4 * self.spreads) for part in (inputs.by_type[rows, types], inputs.by_type.max(axis=1)))
        commonest = types[:, None] == np.argsort(-self.priors, kind="stable")[:CANDIDATES]
        priors = np.log(self.priors * len(self.priors))[types, None] / 3
        return (
            rows,
            types,
            np.hstack([own, best[rows], priors, commonest, inputs.traits[rows]], dtype=np.float32),
        )

    def _wide(self, inputs: Inputs) -> np.ndarray:
        matrix = np.hstack([part for part, _ in inputs.blocks], dtype=np.float32)
        matrix -= self.centre
        matrix *= self.scale
        return matrix


def _evening(block: np.ndarray) -> np.ndarray:
    """Return factors that give a block a spread of 1, and bring its columns halfway to equal spreads."""
    spreads = block.std(axis=0) + 1e-3
    return np.asarray(1 / np.sqrt(spreads * max(spreads.mean(), 0.01)), np.float32)
