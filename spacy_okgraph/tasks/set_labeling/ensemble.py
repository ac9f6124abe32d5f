"""The default set labeling."""

from dataclasses import dataclass

import numpy as np

from corpus_store.counting import Counts

from ... import registry
from ...model import Model
from ...model.examples import terms_of
from ..protocols import DEFAULT, Examples
from ..ranking import Ranking
from ..set_expansion import EnsembleSetExpander


@registry.set_labelers.register(DEFAULT)
@dataclass(frozen=True)
class EnsembleSetLabeler:
    """Pools is-a evidence over the expanded set."""

    def __call__(self, model: Model, seeds: Examples, k: int) -> Ranking:
        members = np.union1d(terms_of(seeds), EnsembleSetExpander()(model, seeds, (), 20).terms[:20])
        _, labels, weights = model.hypernyms.gather(members)
        votes = Counts.of(labels, np.log1p(weights))
        return Ranking.of(
            votes.keys, votes.totals * model.vectors_of(votes.keys).dot(seeds[0].vector).clip(0.1)
        )
