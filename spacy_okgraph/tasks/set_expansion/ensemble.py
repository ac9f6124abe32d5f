"""The default set expansion."""

from dataclasses import dataclass

import numpy as np

from ... import registry
from ...model import Model
from ...model.examples import terms_of
from ...model.induction import unit
from ..protocols import DEFAULT, Examples
from ..ranking import Ranking


@registry.set_expanders.register(DEFAULT)
@dataclass(frozen=True)
class EnsembleSetExpander:
    """Sums vector similarity and list evidence."""

    def __call__(self, model: Model, seeds: Examples, exclude: Examples, k: int | None) -> Ranking:
        centre = unit(np.sum([seed.vector for seed in seeds], axis=0))
        terms, cosine = model.neighbours(centre, max(400, 2 * (k or 0)))
        _, partners, weights = model.partners.gather(terms_of(seeds))
        listed = np.bincount(partners, weights, len(model.lexicon))[terms]
        signals = {"vectors": cosine, "lists": 0.3 * np.sqrt(listed / listed.max(initial=1))}
        ranking = Ranking.of(terms, sum(signals.values()), signals)
        return ranking if k else ranking.take(ranking.scores > 0.6 * ranking.scores.max(initial=0))
