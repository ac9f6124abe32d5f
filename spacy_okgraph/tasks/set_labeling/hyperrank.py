"""Set labeling by the geometry of hypernyms."""

from dataclasses import dataclass

import numpy as np

from ... import registry
from ...model import Model
from ..protocols import Examples
from ..ranking import Ranking
from ..selection import centre_of, vectors_of
from ..set_expansion import CentroidExpander


@registry.set_labelers.register("hyperrank")
@dataclass(frozen=True)
class HyperRankLabeler:
    """Looks for a term that is about equally similar to every member, and more frequent than they are."""

    members: int = 10
    """How many of the seeds' neighbours join them as members, so that one seed has a variance too."""
    candidates: int = 1000
    """How many of the terms nearest to the seeds are ranked."""
    strictness: float = 5.0
    """Evenness is exp(-strictness * the standard deviation of a term's cosines with the members)."""
    frequency_ratio: float = 10.0
    """Generality is one half for a term this many times as frequent as the median member."""

    def __call__(self, model: Model, seeds: Examples, k: int) -> Ranking:
        lexicon = model.lexicon
        joined = CentroidExpander()(model, seeds, (), self.members).terms[: self.members]
        members = np.vstack([vectors_of(seeds), model.space[joined]])
        usual_count = np.median([*(len(seed.first) for seed in seeds), *lexicon.counts[joined]])
        terms, _ = model.space.nearest(centre_of(seeds), max(self.candidates, 2 * k))
        terms = terms[lexicon.is_word(terms)]
        cosines, counts = model.space[terms] @ members.T, lexicon.counts[terms]
        signals = {
            "cosine": cosines.mean(axis=1).clip(0, 1),
            "evenness": np.exp(-self.strictness * cosines.std(axis=1)),
            "generality": counts / (counts + self.frequency_ratio * usual_count).clip(min=1),
        }
        return Ranking.of(terms, np.prod(list(signals.values()), axis=0), signals)
