"""Who belongs to a set whose size the user left open, and how surely.

One frequent wrong member, such as "orchestra" among instruments, spoils more spans than many rare ones, and
one frequent missing member loses more. The corpus has much to say about a frequent term, so it is telling
whether it is listed with the set's members and called by the set's name.
"""

from collections.abc import Mapping

import numpy as np

from ..model import Model
from ..tasks.cued import cued_labels
from .senses import logistic

BIAS, SCORE_WEIGHT, LISTED_WEIGHT, NAMED_WEIGHT = 2.1, 7.0, 1.6, 1.6
"""The log odds of belonging. They were tuned for precision on model-labelled mentions of 25 sets."""
USUAL_SCORE = 0.8
"""An answer's score relative to the best one's."""
MIN_FELLOWS, MIN_LISTED = 5, 0.7
"""The corpus vouches for a term if it gives it the set's name, and lists it with this many members, at this
share of the usual rate."""
VOUCHED = 0.9
"""The least chance that such a term has."""
CORE = 10
"""So many of the first terms show what is usual for a member."""
LABELS_READ = 20


def weigh_members(model: Model, terms: np.ndarray, scores: Mapping[int, float], name: int) -> dict[int, float]:
    """Return a chance for each of a set's `terms`, best first, and for the others that the corpus vouches for.

    `scores` rank terms by their likeness to the seeds alone, and `name` is the term that names the set.
    """
    candidates = np.append(terms, np.setdiff1d(model.partners.gather(terms)[1], terms))
    owners, partners, weights = model.partners.gather(candidates)
    is_fellow = np.isin(partners, terms)
    listed = _rates(owners, weights, is_fellow, len(candidates), smoothing=1.0)
    is_vouched = (np.bincount(owners, is_fellow, len(candidates)) >= MIN_FELLOWS) & (listed >= MIN_LISTED)
    owners, labels, weights = cued_labels(model, candidates, LABELS_READ)
    named = _rates(owners, weights, labels == name, len(candidates), smoothing=0.5)
    is_vouched &= np.bincount(owners, labels == name, len(candidates)) > 0
    score = np.array([scores.get(term, min(scores.values())) for term in candidates.tolist()]) / max(scores.values())
    odds = BIAS + SCORE_WEIGHT * (score - USUAL_SCORE) + LISTED_WEIGHT * np.log(listed) + NAMED_WEIGHT * np.log(named)
    chances = np.maximum(logistic(odds), VOUCHED * is_vouched)
    is_kept = is_vouched | (np.arange(len(candidates)) < len(terms))
    return dict(zip(candidates[is_kept].tolist(), chances[is_kept].tolist(), strict=True))


def _rates(owners: np.ndarray, weights: np.ndarray, hits: np.ndarray, size: int, smoothing: float) -> np.ndarray:
    """Compare the weight of each owner's hits with what it would be at the rate of the first owners."""
    found, total = np.bincount(owners, weights * hits, size), np.bincount(owners, weights, size)
    expected = total * found[:CORE].sum() / (total[:CORE].sum() + 1)
    return np.asarray(((found + smoothing) / (expected + smoothing)).clip(max=1.5))
