"""The default set expansion: gather a few hundred candidates, then weigh several signals, twice."""

from dataclasses import dataclass, field

import numpy as np

from ... import registry
from ...model import Model
from ...model.examples import terms_of
from ...model.space import top_indices, unit
from ..protocols import DEFAULT, Examples
from ..ranking import Ranking
from ..weighing import with_changes
from .pool import Pool

WEIGHTS = {
    "similarity": 1.3,
    "contrast": 0.33,
    "listed": 0.27,
    "shared_labels": 0.33,
    "form": 0.55,
    "familiarity": 0.3,
}
"""The signals, which are methods of `Pool`."""


@registry.set_expanders.register(DEFAULT)
@dataclass(frozen=True)
class EnsembleSetExpander:
    """Ranks the seeds' neighbours and list partners, then ranks them again with the best taken as members."""

    weights: dict[str, float] = field(default_factory=dict)
    """Changes to `WEIGHTS`."""
    candidates: int = 350
    feedback: int = 15
    """How many of the first round's answers join the seeds."""
    seed_share: float = 0.3
    """The seeds' part of the members' weight in the second round."""
    repulsion: float = 0.7
    """The weight of the counter-examples, against 1 for the members."""
    floor: float = 0.68
    gap: float = 0.13
    """With `k=None`, the set ends where scores fall below `floor` times the best, or by `gap` times it at once."""

    def __call__(self, model: Model, seeds: Examples, exclude: Examples, k: int | None) -> Ranking:
        if k is not None:
            return self.rank(model, seeds, exclude, max(self.candidates, 2 * k))
        ranking = self.rank(model, seeds, exclude, 4 * self.candidates)
        size = len(ranking.leading(self.floor, self.gap))
        if size > 2 * self.feedback:  # A large set needs more of its members to show its breadth.
            ranking = self.rank(model, seeds, exclude, max(4 * self.candidates, 3 * size), size)
        return ranking.leading(self.floor, self.gap)

    def rank(
        self, model: Model, seeds: Examples, exclude: Examples, size: int, feedback: int | None = None
    ) -> Ranking:
        """Rank about `size` candidates."""
        feedback = self.feedback if feedback is None else feedback
        examples = [*seeds, *exclude]
        trust = _trust(seeds)
        pool = Pool(model, examples, _candidates(model, seeds, trust, size, terms_of(examples)))
        given = np.zeros(len(pool.terms), np.float32)
        given[: len(seeds)] = trust / trust.sum()
        against = np.zeros_like(given)
        against[len(seeds) : len(examples)] = self.repulsion / max(1, len(exclude))
        signals = self._signals(pool, given - against, given - against)
        if feedback and len(pool.terms) > len(examples):
            best = len(examples) + top_indices(sum(signals.values())[len(examples) :], feedback)
            found = np.zeros_like(given)
            found[best] = 1 / (feedback / 4 + np.arange(len(best)))
            members = self.seed_share * given + (1 - self.seed_share) * found / found.sum()
            signals = self._signals(pool, given - against, members - against)
        signals = {name: values[len(examples) :] for name, values in signals.items()}
        return Ranking.of(pool.terms[len(examples) :], sum(signals.values()), signals)

    def _signals(self, pool: Pool, seeds: np.ndarray, members: np.ndarray) -> dict[str, np.ndarray]:
        """Return each weighted signal. `similarity` stays with the seeds, as an anchor against drift."""
        weights = with_changes(WEIGHTS, self.weights)
        total = sum(weight for weight in weights.values() if weight > 0)
        return {
            name: weight / total * getattr(pool, name)(seeds if name == "similarity" else members)
            for name, weight in weights.items()
            if weight
        }


def _trust(seeds: Examples) -> np.ndarray:
    """Weigh each seed by how well the corpus knows it, and by how well it agrees with the others."""
    vectors = np.array([seed.vector for seed in seeds], np.float32)
    agreement = np.einsum("ij,ij->i", vectors, unit(vectors.sum(axis=0) - vectors))
    return np.asarray(agreement.clip(0.03, 0.4) * np.array([seed.reliability for seed in seeds], np.float32))


def _candidates(model: Model, seeds: Examples, trust: np.ndarray, size: int, taken: np.ndarray) -> np.ndarray:
    near, _ = model.neighbours(unit(trust @ np.array([seed.vector for seed in seeds])), size + len(taken))
    _, listed, _ = model.partners.gather(terms_of(seeds), 1 + size // (2 * len(seeds) + 4))
    return np.setdiff1d(np.append(near, listed[listed < len(model.space)]), taken)
