"""The default set expansion: gather a few hundred candidates, then weigh several signals, twice."""

from dataclasses import dataclass, field

import numpy as np

from corpus_store.counting import Counts, find

from ... import registry
from ...model import Model
from ...model.examples import eligible, terms_of
from ...model.space import unit
from ..protocols import DEFAULT, Examples
from ..ranking import Ranking
from ..weighing import with_changes
from .pool import Pool

WEIGHTS = {
    "similarity": 1.3,
    "contrast": 0.42,
    "listed": 0.27,
    "shared_labels": 0.33,
    "form": 0.65,
    "familiarity": 0.15,
    "wholeness": 0.3,
    "generality": -0.3,
}
"""The signals, which are methods of `Pool`."""
CONVINCING = 0.6
"""An answer that is less similar to the seeds than this share of the best counts ever less as a member."""
LARGE_SET = 30
"""A smaller set does not grow."""
MIN_KINSHIP = 0.8
"""Nor does one whose members have their class name less often than its best do: it is spilling into a wider class."""
GROWTH_LABELS = 1.5
"""While a set grows, class names count so many times more."""


@registry.set_expanders.register(DEFAULT)
@dataclass(frozen=True)
class EnsembleSetExpander:
    """Ranks the seeds' neighbours and list partners, then ranks them again with the best taken as members."""

    weights: dict[str, float] = field(default_factory=dict)
    """Changes to `WEIGHTS`."""
    candidates: int = 350
    feedback: int = 20
    """How many of the first round's answers join the seeds."""
    seed_share: float = 0.1
    """The seeds' part of the members' weight after the first round."""
    repulsion: float = 0.55
    """The weight of the counter-examples, against 1 for the members."""
    floor: float = 0.68
    gap: float = 0.16
    """With `k=None`, the set ends where scores fall below `floor` times the best, or by `gap` times it at once."""
    growth_rounds: int = 4
    """With `k=None`, how often a large set is ranked again with its own members in place of the seeds."""

    def __call__(self, model: Model, seeds: Examples, exclude: Examples, k: int | None) -> Ranking:
        if k is not None:
            return self.rank(model, seeds, exclude, max(self.candidates, 2 * k))
        return self.rank_widely(model, seeds, exclude)[1].leading(self.floor, self.gap)

    def rank_widely(self, model: Model, seeds: Examples, exclude: Examples) -> tuple[Ranking, Ranking]:
        """Rank many candidates against the seeds, and then against the whole set if that is large."""
        query = _Query(self, model, seeds, exclude, 4 * self.candidates)
        first = ranking = query.ranking(query.signals())
        size = 0
        core = query.members(ranking, self.feedback)
        for _ in range(self.growth_rounds):
            found = len(ranking.leading(self.floor, self.gap))
            if found <= max(LARGE_SET, 1.05 * size):
                break
            size, members = found, query.members(ranking, found, evenness=1)
            if query.pool.kinship(core, members) < MIN_KINSHIP:
                break
            signals = query.weigh(members, members)
            signals["shared_labels"] = GROWTH_LABELS * signals.get("shared_labels", 0 * members)
            ranking = query.ranking(signals)
        return first, ranking

    def rank(self, model: Model, seeds: Examples, exclude: Examples, size: int) -> Ranking:
        """Rank about `size` candidates."""
        query = _Query(self, model, seeds, exclude, size)
        return query.ranking(query.signals())


class _Query:
    """One query's pool. Its arrays have an entry for each seed, counter-example and candidate, in that order."""

    def __init__(
        self, settings: EnsembleSetExpander, model: Model, seeds: Examples, exclude: Examples, size: int
    ) -> None:
        examples, trust = [*seeds, *exclude], _trust(seeds)
        self.settings, self.weights = settings, with_changes(WEIGHTS, settings.weights)
        self.pool = Pool(model, examples, _candidates(model, seeds, trust, size, terms_of(examples)))
        self.first = len(examples)
        # A lone seed leaves more to find out.
        self.rounds = 0 if not settings.feedback else 2 if len(seeds) == 1 else 1
        self.seeds, self.against = np.zeros((2, len(self.pool.terms)), np.float32)
        self.seeds[: len(seeds)] = trust / trust.sum()
        self.against[len(seeds) : self.first] = settings.repulsion / max(1, len(exclude))

    def signals(self) -> dict[str, np.ndarray]:
        """Weigh the pool against the seeds, and then against the seeds with the best answers."""
        signals = self.weigh(self.seeds, self.seeds)
        for _ in range(self.rounds):
            members = self.members(self.ranking(signals), self.settings.feedback)
            signals = self.weigh(self.seeds, members)
        return signals

    def weigh(self, anchor: np.ndarray, members: np.ndarray) -> dict[str, np.ndarray]:
        """Return each weighted signal. `similarity` is to the `anchor`, which keeps the set from drifting."""
        total = sum(max(0, weight) for weight in self.weights.values()) or 1
        return {
            name: weight
            / total
            * getattr(self.pool, name)((anchor if name == "similarity" else members) - self.against)
            for name, weight in self.weights.items()
            if weight
        }

    def members(self, ranking: Ranking, count: int, evenness: float = 0.25) -> np.ndarray:
        """Share a weight of 1 among the seeds and the `count` best answers, the first of them most."""
        best = self.first + self.pool.terms[self.first :].searchsorted(ranking.terms[:count])
        similarity = self.pool.similarity(self.seeds)[best].clip(min=1e-3)
        trust = (similarity / similarity.max(initial=1e-3) / CONVINCING).clip(max=1) ** 2
        shares = trust / (count * evenness + np.arange(len(best)))
        seed_share = self.settings.seed_share
        members = np.float32(seed_share) * self.seeds
        members[best] = (1 - seed_share) * shares / shares.sum()
        return members

    def ranking(self, signals: dict[str, np.ndarray]) -> Ranking:
        signals = {name: values[self.first :] for name, values in signals.items()}
        return Ranking.of(
            self.pool.terms[self.first :],
            sum(signals.values(), np.zeros(len(self.seeds) - self.first)),
            signals,
        )


def _trust(seeds: Examples) -> np.ndarray:
    """Weigh each seed by how well the corpus knows it, and by how well it agrees with the others."""
    vectors = np.array([seed.vector for seed in seeds], np.float32)
    agreement = np.einsum("ij,ij->i", vectors, unit(vectors.sum(axis=0) - vectors))
    return np.asarray(agreement.clip(0.03, 0.4) * np.array([seed.reliability for seed in seeds], np.float32))


def _candidates(model: Model, seeds: Examples, trust: np.ndarray, size: int, taken: np.ndarray) -> np.ndarray:
    near, _ = model.space.nearest(unit(trust @ np.array([seed.vector for seed in seeds])), size + len(taken))
    _, listed, _ = model.partners.gather(terms_of(seeds), 1 + size // (2 * len(seeds) + 4))
    found = Counts.of(np.append(near, listed[listed < len(model.space)])).keys
    return found[eligible(model, found, seeds) & (find(np.sort(taken), found) < 0)]
