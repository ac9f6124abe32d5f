"""The default relation labeling."""

from dataclasses import dataclass

import numpy as np

from corpus_store.counting import Counts

from ... import registry
from ...model import Model
from ...model.cooccurrence import meetings
from ..protocols import DEFAULT, Tuples
from ..ranking import Ranking


@registry.relation_labelers.register(DEFAULT)
@dataclass(frozen=True)
class EnsembleRelationLabeler:
    """Ranks the words that accompany the pairs."""

    def __call__(self, model: Model, seeds: Tuples, k: int) -> Ranking:
        found = [np.unique(model.concordance.around(meetings(model, seed)[:, 1], 6)) for seed in seeds]
        votes = Counts.of(np.concatenate(found))
        return Ranking.of(votes.keys, votes.totals * model.lexicon.is_word(votes.keys) * np.log1p(votes.keys))
