"""Where a narrow set ends: one named class, such as the countries among places or the gems among minerals."""

from collections.abc import Sequence

import numpy as np
from scipy.special import expit

from ....model.space import top_indices
from ....tasks.set_labeling.ensemble import EnsembleSetLabeler
from ..classifiers import Classifier, Signals
from ..definitions import Definition
from .anchors import against_expected, expected_evidence, known_examples
from .comparison import PRIOR, Comparison
from .pool import Pool

ANCHORS = (
    "ranked",
    "ranked widely",
    "named as expected",
    "listed as expected",
    "nearer than the seeds",
    "more name",
    "less name",
)
"""Lists of true members are few and incomplete, so they teach only a linear model, of few signals."""
SURE_FROM = 0.6
"""The short-list algorithm's answers count as members from this share of its best score, and fully at the best."""
VOUCHED, MIN_CALLED, MIN_TYPICAL = 0.45, -1.0, 0.95
"""The least chance of a term that leads that algorithm's ranking and is called by the set's name often enough.

The seeds must be typical of the leading terms too. Gems are not typical of the minerals that they lead to.
"""
DOUBT = 0.5
"""Taken from the log odds of any other term, and twice if it does not lead."""

MIN_CLUSTER, MAX_CLUSTER, RIVALS = 4, 40, 5
MIN_GAP = 1.75
"""A set is closed if all else is this many times as far from its members as the loosest of them is from the rest."""


def narrow_signals(comparison: Comparison, sets: Sequence[Definition], anchors: Signals, seeds: np.ndarray) -> Signals:
    """Return signals of the shape (terms, sets)."""
    sureness = ((anchors["ranked"] - SURE_FROM) / (1 - SURE_FROM)).clip(0, 1)
    members, lists = np.maximum(seeds, anchors["leading"] * sureness), comparison.views["lists"]
    return {name: anchors[name] for name in ANCHORS} | {
        "called by the set's name": _called(comparison.pool, sets, seeds),
        "reliability": np.broadcast_to(comparison.pool.reliability[:, None], seeds.shape),
        "listed with members": np.sqrt(lists(members) / (lists.evidence[:, None] + PRIOR)),
        "named like members": expected_evidence(comparison, members)["named alike"].clip(max=1.5),
    }


def narrow_chances(
    classifier: Classifier, signals: Signals, is_leading: np.ndarray, is_sound: np.ndarray
) -> np.ndarray:
    """`is_sound` tells for each set whether its leading terms can be trusted."""
    is_vouched = is_leading & is_sound & (signals["called by the set's name"] > MIN_CALLED)
    log_odds = classifier({name: values.ravel() for name, values in signals.items()}).reshape(is_vouched.shape)
    return np.where(is_vouched, VOUCHED + (1 - VOUCHED) * expit(log_odds), expit(log_odds - DOUBT * (2 - is_leading)))


def are_typical(vectors: np.ndarray, is_seed: np.ndarray, is_leading: np.ndarray) -> np.ndarray:
    """Tell for each set whether its seeds are as near the centre of the leading terms as those are themselves."""
    likeness = vectors @ (vectors.T @ is_leading)
    columns = zip(likeness.T, is_seed.T & vectors.any(axis=1), is_leading.T, strict=True)
    return np.array([a.any() and b.any() and own[a].mean() >= MIN_TYPICAL * np.median(own[b]) for own, a, b in columns])


def closed_cluster(comparison: Comparison, seeds: np.ndarray, ranked: np.ndarray) -> np.ndarray | None:
    """If the rows of the `seeds` lie in a small cluster that stands far apart, as weekdays do, return its others."""
    pool, rows = comparison.pool, seeds[comparison.pool.reliability[seeds] > 0].tolist()
    if not 2 <= (given := len(rows)) < MAX_CLUSTER:
        return None
    for row in top_indices(ranked, min(2 * MAX_CLUSTER, int(np.count_nonzero(ranked)))).tolist():
        # "Fridays" and "Good Friday" are near only because they hold a member.
        if not any(_holds(pool.texts[row], pool.texts[other]) for other in rows):
            rows.append(row)
    distances = 1.001 - pool.vectors[rows] @ pool.vectors[rows].T
    for size in reversed(range(max(given, MIN_CLUSTER), min(MAX_CLUSTER, len(rows) - RIVALS) + 1)):
        loosest = distances[:size, :size].sum(axis=1).max() / (size - 1)
        if distances[size:, :size].mean(axis=1).min() >= MIN_GAP * loosest:
            return np.array(rows[given:size], np.int64)
    return None


def _called(pool: Pool, sets: Sequence[Definition], seeds: np.ndarray) -> np.ndarray:
    owners, labels, weights = pool.cued_names
    found = np.zeros(seeds.shape)
    for column, examples in zip(found.T, map(known_examples, sets), strict=True):
        if examples:
            is_name = np.isin(labels, EnsembleSetLabeler()(pool.model, examples, 1).terms[:1])
            column[:] = np.bincount(owners, weights * is_name, len(pool))
    return against_expected(found, np.bincount(owners, weights, len(pool)), seeds)


def _holds(text: str, part: str) -> bool:
    """Whether a text has the other as a word, or with a letter or two after it."""
    return f" {part} " in f" {text} " or (text.startswith(part) and len(text) - len(part) <= min(2, len(part) // 3))
