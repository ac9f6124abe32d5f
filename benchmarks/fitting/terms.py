"""Fit the classifiers that judge terms."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from spacy_okgraph.extraction.classes.classifiers import Classifier
from spacy_okgraph.extraction.classes.terms.growth import ROUNDS, Growth
from spacy_okgraph.extraction.classes.terms.membership import MIN_CHANCE
from spacy_okgraph.extraction.classes.terms.narrowness import narrowness_signals

from .episodes import Episode
from .networks import Sample, fit_folds, fit_linear

SETTINGS = {"rows": 150_000, "width": 16, "penalty": 0.001}
MEMBERS, OTHERS = 800, 1500
"""About so many rows of each kind are kept of an episode."""
MIN_RANKED = 0.42
"""Terms that rank lower are too easy to teach about narrow sets."""

Folds = dict[str, dict[str, Classifier]]
"""For the name of each corpus, the classifiers that were fitted without it."""


def fit_rounds(episodes: Sequence[Episode]) -> Folds:
    """An episode is always advanced by a classifier that has not seen its corpus, as a user's will be."""
    growths, folds = [episode.start() for episode in episodes], defaultdict(dict)
    for number in range(ROUNDS):
        judged = [growth.candidates() for growth in growths]
        samples = [_sample(*each, *found) for *each, found in zip(episodes, growths, judged, strict=True)]
        for name, classifier in fit_folds(list(judged[0][1]), samples, **SETTINGS).items():
            folds[name][f"broad {number}"] = classifier
        for episode, growth, (cells, signals) in zip(episodes, growths, judged, strict=True):
            growth.update(cells, folds[episode.corpus.name][f"broad {number}"](signals))
            growth.signals = {}
    return folds


def fit_narrow(episodes: Sequence[Episode]) -> Folds:
    samples = []
    for episode in episodes:
        growth, (uses, shares) = episode.start(), episode.truth
        signals = growth.narrow_signals()
        cells = np.nonzero((signals["ranked widely"] > MIN_RANKED) & growth.is_open)
        weights = np.sqrt(uses[cells[0]])
        inputs = np.column_stack([values[cells] for values in signals.values()])
        samples.append(Sample(episode.corpus.name, inputs, shares[cells], weights / (weights @ shares[cells] + 30)))
    return named("narrow", fit_linear(list(signals), samples))


def fit_narrowness(episodes: Sequence[Episode], folds: Folds) -> Folds:
    """Learn to tell whether the narrow or the broad answer will be better. A set counts as much as they differ."""
    samples = []
    for episode in episodes:
        growth, classifiers = episode.start(), folds[episode.corpus.name]
        for number in range(ROUNDS):
            cells, signals = growth.candidates()
            growth.update(cells, classifiers[f"broad {number}"](signals))
        answers = growth.narrow_chances(classifiers["narrow"]), growth.chances
        gains = np.subtract(*(_quality(episode, growth, chances) for chances in answers))
        signals = narrowness_signals(episode.corpus.kb.model, episode.sets)
        samples.append(Sample(episode.corpus.name, np.column_stack([*signals.values()]), gains > 0, abs(gains)))
    return named("narrowness", fit_linear(list(signals), samples))


def named(name: str, classifiers: Mapping[str, Classifier]) -> Folds:
    return {corpus: {name: classifier} for corpus, classifier in classifiers.items()}


def _quality(episode: Episode, growth: Growth, chances: np.ndarray) -> np.ndarray:
    """Return each set's F measure. Recall counts double, since the labels miss many members."""
    uses, shares = episode.truth
    weights = np.sqrt(uses)[:, None] * growth.is_open
    found = weights * ((chances >= MIN_CHANCE) & (chances == chances.max(axis=1, keepdims=True)))
    return 3 * (found * shares).sum(axis=0) / (found.sum(axis=0) + 2 * (weights * shares).sum(axis=0) + 1e-9)


def _sample(episode: Episode, growth: Growth, cells: tuple[np.ndarray, np.ndarray], signals: dict) -> Sample:
    """A frequent term counts more, and each episode's members count the same."""
    uses, shares = episode.truth
    targets, weights = shares[cells], np.sqrt(uses * uses.clip(max=1))[cells[0]]
    of_others = OTHERS / (1 + np.count_nonzero(weights)) * (1 + 8 * np.sqrt(growth.chances[cells]))
    keep = np.where(targets > 0, MEMBERS / (1 + np.count_nonzero(targets)), of_others)
    return Sample.of(episode.corpus.name, signals, targets, weights / (weights @ targets + 30), keep)
