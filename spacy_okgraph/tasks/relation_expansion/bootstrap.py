"""Relation expansion by a self-trained classifier, after Kumar and Manocha, and Snowball."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from corpus_store.counting import find

from ... import registry
from ...model import Model
from ...model.concordance import MARGIN
from ...model.examples import mentions_of, terms_of
from ...model.space import top_indices
from ..set_expansion.neighbourhood import Signals
from .columns import Column, ColumnExpander, offset_fit

if TYPE_CHECKING:
    from scipy.sparse import csr_array

POSITIVE, NEGATIVE = 1, -1


@registry.relation_expanders.register("bootstrap")
@dataclass(frozen=True)
class BootstrapExpander(ColumnExpander):
    """Trains a classifier on pairs' vectors and the words between them, accepts the surest, and repeats.

    The seeds are the first positive pairs. A positive pair's head with any other tail is a negative one.
    """

    cutoff: float = 0.6
    rounds: int = 3
    step: int = 3
    """How many pairs are accepted after each round."""
    width: int = 10
    """The greatest distance, up to 32, at which two terms of a sentence are a candidate pair."""
    mentions: int = 500
    """How many mentions of each head are read."""

    def signals(self, model: Model, heads: Column, tails: Column) -> Signals:
        from sklearn.linear_model import LogisticRegression

        labels = np.zeros((len(heads.examples), len(tails.examples)), np.int8)
        labels[heads.seeds] = labels[heads.excluded, tails.excluded] = NEGATIVE
        labels[heads.seeds, tails.seeds] = POSITIVE
        given = np.append(heads.seeds, heads.excluded), np.append(tails.seeds, tails.excluded)
        pairs, features = self._candidates(model, heads, tails, np.ravel_multi_index(given, labels.shape))
        belief = np.zeros(labels.shape)
        for _ in range(max(1, self.rounds)):
            known = np.flatnonzero(targets := labels.flat[pairs])
            if NEGATIVE not in targets:  # The seeds' heads meet nothing else, so there is nothing to learn.
                belief.flat[pairs] = offset_fit(heads, tails).flat[pairs]
                break
            classifier = LogisticRegression(class_weight="balanced").fit(features[known], targets[known])
            belief.flat[pairs] = classifier.predict_proba(features)[:, 1]
            self._accept(labels, belief * heads.membership[:, None])
        return {"classifier": belief}

    def _accept(self, labels: np.ndarray, scores: np.ndarray) -> None:
        """Label the best tails of the surest heads that have none yet."""
        scores = scores * (labels == 0) * (labels != POSITIVE).all(axis=1, keepdims=True)
        surest = top_indices(scores.max(axis=1), self.step)
        surest = surest[scores[surest].any(axis=1)]
        labels[surest] = NEGATIVE
        labels[surest, scores[surest].argmax(axis=1)] = POSITIVE

    def _candidates(
        self, model: Model, heads: Column, tails: Column, given: np.ndarray
    ) -> tuple[np.ndarray, "csr_array"]:
        """Return the `given` pairs and those that meet, as flat indices of (heads, tails), with features."""
        from scipy import sparse
        from sklearn.preprocessing import normalize, scale

        met, between = self._meetings(model, heads, tails)
        pairs = np.union1d(met, given)
        owners = pairs.searchsorted(met)
        meeting, slot = np.nonzero(between)
        words, columns = np.unique(between[meeting, slot], return_inverse=True)
        bags = sparse.csr_array((np.ones(len(slot)), (owners[meeting], columns)), (len(pairs), len(words) + 1))
        head, tail = np.divmod(pairs, len(tails.examples))
        dense = [
            offset_fit(heads, tails)[head, tail],
            (heads.vectors @ tails.vectors.T)[head, tail],
            tails.membership[tail],
            np.log1p(np.bincount(owners, minlength=len(pairs))),
        ]
        return pairs, sparse.hstack([scale(np.column_stack(dense)), normalize(bags.sqrt())], format="csr")

    def _meetings(self, model: Model, heads: Column, tails: Column) -> tuple[np.ndarray, np.ndarray]:
        """Return the pair at each meeting, and the terms between them, negated if the tail comes first."""
        owners, first, last = mentions_of(heads.examples, self.mentions)
        width = min(self.width, MARGIN)
        column_of = np.full(len(model.lexicon), -1, np.int32)
        column_of[terms_of(tails.examples)] = np.arange(len(tails.examples))
        pairs, between = [], []
        for side, edges in (-1, first), (1, last):
            window = model.concordance.after(edges, side * width)
            columns = column_of[window]
            for column, tail in enumerate(tails.examples):
                if not tail.term:  # An unmined phrase is known by where it stands.
                    positions = edges[:, None] + side * np.arange(1, width + 1)
                    columns[find(tail.first if side > 0 else tail.last, positions) >= 0] = column
            mention, gap = np.nonzero((columns >= 0) & (window > 0))
            pairs.append(owners[mention] * len(tails.examples) + columns[mention, gap])
            between.append(side * window[mention] * (np.arange(width) < gap[:, None]))
        return np.concatenate(pairs), np.concatenate(between)
