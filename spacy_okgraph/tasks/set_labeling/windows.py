"""Set labeling by the words around the seeds."""

from dataclasses import dataclass

import numpy as np

from corpus_store.counting import Counts

from ... import registry
from ...model import Model
from ...model.concordance import MARGIN
from ...model.examples import Example, mentions_of
from ..association import over_represented, pooled
from ..protocols import Examples
from ..ranking import Ranking


@registry.set_labelers.register("windows")
@dataclass(frozen=True)
class WindowSetLabeler:
    """Ranks the words that are over-represented around every seed."""

    width: int = 8
    """How many terms on each side of a mention are read, within its sentence and up to 32."""
    mentions: int = 1000
    """How many mentions of each seed are read."""

    def __call__(self, model: Model, seeds: Examples, k: int) -> Ranking:
        words, association, share = pooled([self._votes(model, seed) for seed in seeds])
        return Ranking.of(words, association * share, {"association": association, "seeds": share})

    def _votes(self, model: Model, seed: Example) -> Counts:
        _, first, last = mentions_of([seed], self.mentions)
        width = min(self.width, MARGIN)
        window = model.concordance.around(first, width, last)
        words = over_represented(model, window, [seed])
        return Counts(words.keys, np.log1p(words.totals))
