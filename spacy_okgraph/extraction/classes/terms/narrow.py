"""Where a narrow set ends: one named class, such as the countries among places or the gems among minerals."""

import numpy as np
from scipy.special import expit

from ....model.space import top_indices
from ..classifiers import Classifier, Signals
from .anchors import expected_evidence
from .comparison import PRIOR, Comparison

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
VOUCHED, MIN_NAMED = 0.45, -1.0
"""The least chance of a term that leads that algorithm's ranking, unless it is far less often named like the seeds."""
DOUBT = 0.5
"""Taken from the log odds of any other."""

MIN_CLUSTER, MAX_CLUSTER, RIVALS = 4, 40, 5
MIN_GAP = 1.75
"""A set is closed if all else is this many times as far from its members as the loosest of them is from the rest."""


def narrow_signals(comparison: Comparison, anchors: Signals, generality: np.ndarray, seeds: np.ndarray) -> Signals:
    """Return signals of the shape (terms, sets)."""
    sureness = ((anchors["ranked"] - SURE_FROM) / (1 - SURE_FROM)).clip(0, 1)
    members, lists = np.maximum(seeds, anchors["leading"] * sureness), comparison.views["lists"]
    return {name: anchors[name] for name in ANCHORS} | {
        "generality": generality,
        "reliability": np.broadcast_to(comparison.pool.reliability[:, None], seeds.shape),
        "listed with members": np.sqrt(lists(members) / (lists.evidence[:, None] + PRIOR)),
        "named like members": expected_evidence(comparison, members)["named alike"].clip(max=1.5),
    }


def narrow_chances(classifier: Classifier, signals: Signals, anchors: Signals) -> np.ndarray:
    is_vouched = (anchors["leading"] > 0) & (anchors["named as expected"] > MIN_NAMED)
    log_odds = classifier({name: values.ravel() for name, values in signals.items()}).reshape(is_vouched.shape)
    return np.where(is_vouched, VOUCHED + (1 - VOUCHED) * expit(log_odds), expit(log_odds - DOUBT))


def closed_cluster(comparison: Comparison, seeds: np.ndarray, ranked: np.ndarray) -> np.ndarray | None:
    """Return the other rows of a small set that stands far apart, as the weekdays do, if the `seeds` rows are of one."""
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


def _holds(text: str, part: str) -> bool:
    """Whether a text has the other as a word, or with a letter or two after it."""
    return f" {part} " in f" {text} " or (text.startswith(part) and len(text) - len(part) <= min(2, len(part) // 3))
