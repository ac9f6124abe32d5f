"""The default relation labeling: expand the relation, then find the words that go with its pairs."""

from dataclasses import dataclass, field

import numpy as np

from corpus_store.counting import Counts, pack, unpack
from corpus_store.vocabulary import Shape

from ... import registry
from ...model import Model
from ...model.examples import terms_of
from ...model.space import top_indices
from ..encounters import WIDTH, Encounters
from ..protocols import DEFAULT, Tuples
from ..ranking import Ranking
from ..relation_expansion.ensemble import EnsembleRelationExpander
from ..weighing import softmax_ranking, with_changes

WEIGHTS = {
    "coverage": 1.0,
    "between": 1.3,
    "association": 2.1,
    "seed_association": 0.3,
    "leads": 2.2,
    "seed_leads": 1.7,
    "tail_label": 2.4,
    "head_label": -5.0,
    "sibling": -7.0,
    "commonness": -1.6,
    "modifying": -1.5,
    "capitalised": -1.4,
    "function_word": -1.5,
}
"""The signals' weights in a label's log-odds."""
COMMON_RATE = 5.5e-4
"""Words more frequent than this are ever less likely to be labels."""
HEAD_WEIGHT = 0.5
"""What the words of a phrase such as "official residence" get of its evidence."""


@registry.relation_labelers.register(DEFAULT)
@dataclass(frozen=True)
class EnsembleRelationLabeler:
    """Ranks the words that many pairs have between and around them, more than chance explains."""

    weights: dict[str, float] = field(default_factory=dict)
    """Changes to `WEIGHTS`."""
    pairs: int = 100
    """How many pairs, besides the seeds, are read."""
    candidates: int = 400

    def __call__(self, model: Model, seeds: Tuples, k: int) -> Ranking:
        return softmax_ranking(*self.signals(model, seeds, k), with_changes(WEIGHTS, self.weights))

    def signals(self, model: Model, seeds: Tuples, k: int) -> tuple[np.ndarray, dict[str, np.ndarray]]:
        """Return the candidate labels, and their unweighted signals."""
        lexicon = model.lexicon
        relation = EnsembleRelationExpander().learn(model, seeds, (), self.pairs + 20)
        best, found = relation.surest(self.pairs), relation.candidates
        given = _Usage(model, Encounters.of(model, seeds, 100), len(seeds))
        wider = _Usage(model, found.encounters.keep(best, len(found.heads), 100), len(best))
        offered = Counts.merge([given.support(), wider.support()])
        labels = offered.keys[(lexicon.shapes[offered.keys] > Shape.NUMBER) & (lexicon.counts[offered.keys] > 0)]
        labels = labels[top_indices(offered[labels], max(k, self.candidates))]
        labels = labels[~np.isin(labels, terms_of([example for seed in seeds for example in seed]))]
        rates = lexicon.counts[labels] / len(model.concordance.sequence)
        closed_heads = np.where(model.edges[labels, 0], 0, model.edges[labels, 1])  # A "Hauptstadt" is a "Stadt".

        def logged(values: Counts) -> np.ndarray:
            return np.log(values[labels] + 0.02)

        def association(usage: _Usage) -> np.ndarray:
            return np.asarray(np.log((usage.rates()[labels] + 0.003) / (WIDTH * rates + 0.003)).clip(-1, 3))

        return labels, {
            "coverage": logged(wider.coverage()),
            "between": logged(wider.support(wider.nearness)),
            "association": association(wider),
            "seed_association": association(given),
            "leads": logged(wider.support(wider.in_lead)),
            "seed_leads": logged(given.support(given.in_lead)),
            "tail_label": np.maximum(relation.tail.labels[labels], relation.tail.labels[closed_heads]),
            "head_label": relation.head.labels[labels],
            "sibling": (np.maximum(relation.head.membership(labels), relation.tail.membership(labels)) - 0.5).clip(
                min=0
            ),
            "commonness": np.log(rates.clip(min=COMMON_RATE) / COMMON_RATE).clip(max=3),
            "modifying": model.roles.modifying[labels].astype(float),
            "capitalised": lexicon.names[labels],
            "function_word": ~lexicon.content[labels],
        }


class _Usage:
    """The words in the encounters of some pairs. Every measure is a mean over the pairs."""

    def __init__(self, model: Model, encounters: Encounters, size: int) -> None:
        owners, words, between = encounters.words(model.concordance)
        is_phrase = (model.edges[words, 0] > 0) & ~model.lexicon.names[words]
        phrases, ends = np.nonzero(model.edges[words] * is_phrase[:, None])
        weights = np.append(np.ones(len(words)), np.full(len(phrases), HEAD_WEIGHT))
        owners, between = np.append(owners, owners[phrases]), np.append(between, between[phrases])
        words = np.append(words, model.edges[words[phrases], ends])
        pairs, gaps = encounters.pairs[owners], encounters.gaps[owners]
        cells, self._cells = np.unique(pack(words, pairs), return_inverse=True)
        self._words, self._size = unpack(cells)[0].astype(np.int64), max(1, size)
        self._shares = weights / (np.bincount(encounters.pairs)[pairs] + 3)
        self.in_lead, self.nearness = gaps == 0, between * 2 / np.sqrt(gaps + 1)

    def rates(self) -> Counts:
        """How often an encounter has each word."""
        return self._mean(np.bincount(self._cells, self._shares))

    def support(self, weights: np.ndarray | float = 1.0) -> Counts:
        """The root of that rate within each pair, which favours what many pairs share."""
        return self._mean(np.sqrt(np.bincount(self._cells, self._shares * weights)))

    def coverage(self) -> Counts:
        """Whether a pair has each word at all."""
        return self._mean(np.ones(len(self._words)))

    def _mean(self, cells: np.ndarray) -> Counts:
        return Counts.of(self._words, cells / self._size)
