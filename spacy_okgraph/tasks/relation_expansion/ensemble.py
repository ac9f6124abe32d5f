"""The default relation expansion."""

from dataclasses import dataclass

import numpy as np

from corpus_store.counting import Counts, pack, unpack

from ... import registry
from ...model import Model
from ...model.examples import Example, mentions_of
from ...model.induction import unit
from ..protocols import DEFAULT, Examples, Tuples
from ..ranking import Ranking
from ..set_expansion import EnsembleSetExpander


@registry.relation_expanders.register(DEFAULT)
@dataclass(frozen=True)
class EnsembleRelationExpander:
    """Pairs each head with the term of the tails' class that it meets most."""

    def expand(self, model: Model, seeds: Tuples, exclude: Tuples, k: int | None) -> Ranking:
        heads = EnsembleSetExpander()(model, [seed[0] for seed in seeds], (), k).terms[:200]
        rows, scores = self._pairs(model, seeds, [Example.of(model, head) for head in heads])
        ranking = Ranking.of(np.column_stack([heads[rows[:, 0]], rows[:, 1]]), scores)
        return ranking.take(np.sort(np.unique(ranking.terms[:, 0], return_index=True)[1]))

    def complete(self, model: Model, seeds: Tuples, head: Example, k: int) -> Ranking:
        rows, scores = self._pairs(model, seeds, [head])
        return Ranking.of(rows[:, 1], scores)

    def _pairs(self, model: Model, seeds: Tuples, heads: Examples) -> tuple[np.ndarray, np.ndarray]:
        owners, first, _ = mentions_of(heads, 300)
        cells = Counts.of(pack(owners[:, None], model.concordance.around(first, 10)).ravel())
        owners, tails = unpack(cells.keys)
        head, tail = (unit(np.sum([seed[i].vector for seed in seeds], axis=0)) for i in (0, 1))
        fit = (model.vectors_of(tails) @ (1.5 * tail - 0.5 * head)).clip(min=0)
        return np.column_stack([owners, tails]), fit**4 * cells.totals / np.sqrt(
            1 + model.lexicon.counts[tails]
        )
