"""The default set labeling: expand the set, then pool what the corpus calls its members."""

from dataclasses import dataclass, field

import numpy as np

from corpus_store.counting import Counts, find

from ... import registry
from ...model import Model
from ...model.examples import Example, terms_of
from ...model.space import top_indices
from ..cued import Clues, cued_labels
from ..protocols import DEFAULT, Examples
from ..ranking import Ranking, rank_weights
from ..selection import centre_of
from ..set_expansion.ensemble import EnsembleSetExpander
from ..weighing import softmax_ranking, with_changes
from . import clues

WEIGHTS = {
    # signal: (for a set, for a single term)
    "cues": (3.4, 2.4),
    "windows": (3.7, 2.5),
    "openings": (3.2, 4.0),
    "parts": (0.0, 4.5),
    "shared_parts": (6.7, 2.5),
    "similarity": (3.5, 2.5),
    "class_fit": (5.0, 8.0),
    "sibling": (-4.0, -1.4),
    "frequency": (-0.64, -0.32),
    "naming": (0.58, 0.32),
    "listed": (1.17, 0.68),
    "capitalised": (-1.8, -2.0),
    "modifying": (0.0, -1.85),
    "modified": (2.45, 0.75),
    "attached": (-7.3, -3.9),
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
        lexicon, roles = model.lexicon, model.roles
        expansion = EnsembleSetExpander().rank(model, seeds, (), 2 * self.relatives).terms[: self.relatives]
        found = self._gather(model, seeds, expansion)
        offered = Counts.merge(found.values())
        labels = offered.keys[top_indices(offered.totals, max(k, self.candidates))]
        labels = Counts.of(np.append(labels, expansion)).keys
        labels = labels[lexicon.is_word(labels) & (lexicon.counts[labels] > 0)]
        labels = labels[find(np.sort(terms_of(seeds)), labels) < 0]
        centre, counts = centre_of(seeds), lexicon.counts[labels]
        signals = {name: np.log1p(5 * pooled[labels]) for name, pooled in found.items()}
        return labels, signals | {
            "similarity": model.space.dot(labels, centre),
            "class_fit": model.classes.fit(labels, centre),
            "sibling": rank_weights(expansion)[labels],
            "frequency": np.log(counts),
            "naming": np.log((roles.naming[labels] + 0.2) / (counts + 20)),
            "listed": np.log1p(model.partners.sizes(labels)),
            "capitalised": lexicon.names[labels],
            "modifying": roles.modifying[labels].astype(float),
            "modified": roles.modified[labels].astype(float),
            "attached": roles.attached[labels].astype(float),
        }

    def _gather(self, model: Model, seeds: Examples, expansion: np.ndarray) -> dict[str, Counts]:
        """Pool each kind of clue. The seeds have half the say, and a member's other names speak for it."""
        members = [*seeds, *(Example.of(model, term) for term in expansion[: self.members])]
        terms = terms_of(members)
        shares = np.repeat([0.5 / len(seeds), 0.5 / self.members], [len(seeds), len(members) - len(seeds)])
        owners, variants, _ = model.variants.gather(terms)
        names, name_shares = np.append(terms, variants), np.append(shares, shares[owners])
        return {
            "cues": _pool(
                (cued_labels(model, names), name_shares),
                (clues.cued_labels_of_phrases(model, seeds), shares),
                (cued_labels(model, expansion, 8), 0.4 / (20 + np.arange(len(expansion)))),
            ),
            "windows": _pool((clues.window_words(model, members), shares)),
            "openings": _pool((clues.opening_words(model, names), name_shares)),
            "parts": _pool((clues.own_parts(model, seeds), 2 * shares)),
            "shared_parts": _pool((clues.name_parts(model, terms), shares)),
        }


def _pool(*sources: tuple[Clues, np.ndarray]) -> Counts:
    """Sum the weights of each label, given clues and the share that each of their members has."""
    labels = np.concatenate([labels for (_, labels, _), _ in sources], dtype=np.int64)
    return Counts.of(labels, np.concatenate([weights * shares[owners] for (owners, _, weights), shares in sources]))
