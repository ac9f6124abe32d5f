"""The default set labeling: expand the set, then pool what the corpus calls its members."""

from dataclasses import dataclass, field

import numpy as np

from corpus_store.counting import Counts
from corpus_store.vocabulary import Shape

from ... import registry
from ...model import Model
from ...model.examples import Example, terms_of
from ...model.space import top_indices, unit
from ..cued import Clues, cued_labels
from ..protocols import DEFAULT, Examples
from ..ranking import Ranking, rank_weights
from ..set_expansion.ensemble import EnsembleSetExpander
from ..weighing import softmax_ranking, with_changes
from . import clues

WEIGHTS = {
    # signal: (for a set, for a single term)
    "cues": (1.3, 2.5),
    "windows": (2.8, 1.8),
    "agreement": (3.1, 0.0),
    "openings": (1.2, 1.0),
    "parts": (0.0, 3.9),
    "similarity": (2.4, 6.3),
    "frequency": (0.22, 0.17),
    "naming": (0.56, 0.4),
    "listed": (0.3, 0.25),
    "inflected": (0.6, 1.8),
    "capitalised": (-0.4, -1.25),
    "sibling": (-4.2, 0.0),
}
"""The signals' weights in a label's log-odds. One term says less about its siblings, and its own words say more."""


@registry.set_labelers.register(DEFAULT)
@dataclass(frozen=True)
class EnsembleSetLabeler:
    """Weighs is-a cues, nearby words and the seeds' own words, and how much each candidate is like a class name."""

    weights: dict[str, float] = field(default_factory=dict)
    """Changes to `WEIGHTS`."""
    members: int = 12
    """How many members, besides the seeds, have their mentions read."""
    relatives: int = 100
    """How many lend their is-a evidence."""
    candidates: int = 300

    def __call__(self, model: Model, seeds: Examples, k: int) -> Ranking:
        weights = {name: pair[len(seeds) == 1] for name, pair in WEIGHTS.items()}
        return softmax_ranking(*self.signals(model, seeds, k), with_changes(weights, self.weights))

    def signals(self, model: Model, seeds: Examples, k: int) -> tuple[np.ndarray, dict[str, np.ndarray]]:
        """Return the candidate labels, and their unweighted signals."""
        lexicon = model.lexicon
        expansion = EnsembleSetExpander().rank(model, seeds, (), 2 * self.relatives).terms[: self.relatives]
        members = [*seeds, *(Example.of(model, term) for term in expansion[: self.members])]
        terms = terms_of(members)
        shares = np.repeat([0.5 / len(seeds), 0.5 / self.members], [len(seeds), len(members) - len(seeds)])
        found = {
            "cues": _pool(
                (cued_labels(model, terms), shares),
                (clues.cued_labels_of_phrases(model, seeds), shares),
                (cued_labels(model, expansion, 8), 0.4 / (20 + np.arange(len(expansion)))),
            ),
            "windows": _pool((clues.window_words(model, members), shares)),
            "openings": _pool((clues.opening_words(model, terms), shares)),
            "parts": _pool((clues.own_parts(model, seeds), 2 * shares)),
        }
        centre = unit(np.sum([seed.vector for seed in seeds], axis=0))
        offered = Counts.merge(found.values())
        labels = np.union1d(offered.keys[top_indices(offered.totals, max(k, self.candidates))], expansion)
        labels = labels[lexicon.is_word(labels) & ~np.isin(labels, terms[: len(seeds)])]
        signals = {name: np.log1p(5 * pooled[labels]) for name, pooled in found.items()}
        return labels, signals | {
            "agreement": 2 * np.sqrt(signals["cues"] * signals["windows"]),
            "similarity": model.space.dot(labels, centre),
            "frequency": np.log(lexicon.counts[labels].clip(min=1)),
            "naming": np.log(model.roles.naming[labels]),
            "listed": np.log1p(model.partners.sizes(labels)),
            "inflected": lexicon.inflected[labels],
            "capitalised": lexicon.shapes[labels] == Shape.CAPITAL,
            "sibling": rank_weights(expansion)[labels],
        }


def _pool(*sources: tuple[Clues, np.ndarray]) -> Counts:
    """Sum the weights of each label, given clues and the share that each of their members has."""
    labels = np.concatenate([labels for (_, labels, _), _ in sources], dtype=np.int64)
    return Counts.of(labels, np.concatenate([weights * shares[owners] for (owners, _, weights), shares in sources]))
