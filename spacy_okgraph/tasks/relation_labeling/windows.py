"""Relation labeling by the words in windows that hold a pair."""

from dataclasses import dataclass

import numpy as np

from corpus_store.counting import Counts

from ... import registry
from ...model import Model
from ...model.cooccurrence import meetings
from ...model.rows import spread
from ..association import over_represented, pooled
from ..protocols import Examples, Tuples
from ..ranking import Ranking


@registry.relation_labelers.register("windows")
@dataclass(frozen=True)
class WindowRelationLabeler:
    """Weighs the words around each pair against their frequency, and merges the pairs' rankings."""

    windows: int = 200
    """How many sentences of each pair are read, those that have it closest together first."""
    margin: int = 3
    """How many terms before and after the pair belong to its window."""
    growth: float = 0.25
    """How much the margin grows with each term of the pair's distance."""

    def __call__(self, model: Model, seeds: Tuples, k: int) -> Ranking:
        words, rank, share = pooled([self._votes(model, seed) for seed in seeds])
        return Ranking.of(words, rank * share, {"log_rank": rank, "pairs": share})

    def _votes(self, model: Model, seed: Examples) -> Counts:
        """Give the word at rank r among a pair's words a vote of 1 / log2(1 + r)."""
        concordance = model.concordance
        places = meetings(model, seed)[: self.windows]
        first, last = places.min(axis=1), places.max(axis=1)
        margins = (self.margin + self.growth * (last - first)).astype(np.int64)
        starts, ends = concordance.sentence_bounds(concordance.sentences_at(first))
        starts, ends = np.maximum(starts, first - margins), np.minimum(ends, last + margins + 1)
        words = over_represented(model, concordance.sequence[spread(starts, ends - starts)[1]], seed)
        ranked = words.keys[np.argsort(-words.totals, kind="stable")]
        return Counts.of(ranked, 1 / np.log2(2 + np.arange(len(ranked))))
