"""Learn, without labels, which contexts a set's members have when they are meant as its members.

A member's mentions mix the set's sense with its others: most uses of "lead" are no metal. So each member's
mentions are judged by a linear discriminant that was fitted to the other members' mentions, against the
contexts of any word. Expectation maximisation then finds the share that has the set's sense.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..model import Model
from ..model.examples import Example, mentions_of
from .contexts import ContextSpace

MENTIONS = 4000
"""About how many mentions are read for a set, and how many other words."""
MIN_MEMBER_MENTIONS, MAX_MEMBER_MENTIONS = 30, 200
SHRINKAGE = 0.3
"""What is added to the variance of each feature, as a share of the mean variance."""
BELIEF, DOUBT = 2.0, 0.2
"""Before its mentions are read, a member is taken to have this many with the set's sense, and without."""
MAX_PRIOR = 0.97
"""Any spelling may have a sense that the corpus lacks."""
MAX_EVIDENCE = 3.2
"""No context counts for more, in log odds: a small corpus has not shown all that is possible."""
ROUNDS = 2


class SenseModel(NamedTuple):
    weights: np.ndarray
    bias: float
    """With `weights`, gives the log of how much likelier a context is for the set than for any word."""
    priors: np.ndarray
    """The share of each member's mentions that have the set's sense."""


def learn_senses(model: Model, space: ContextSpace, members: Sequence[Example]) -> SenseModel:
    limit = int(np.clip(MENTIONS // len(members), MIN_MEMBER_MENTIONS, MAX_MEMBER_MENTIONS))
    owners, first, last = mentions_of(members, limit)
    others = _other_words(model, members)
    own, background = space.in_corpus(model, first, last), space.in_corpus(model, others, others)
    if len(np.unique(owners)) < 2 or not len(others):
        return SenseModel(np.zeros(own.shape[1]), 0.0, np.full(len(members), MAX_PRIOR))
    centre = background.mean(axis=0)
    own, background = own - centre, background - centre
    precision = _precision(np.vstack([own - own.mean(axis=0), background]))
    belongs = np.ones(len(own))
    for _ in range(ROUNDS):
        sums = _sum_by(owners, own * belongs[:, None], len(members))
        sizes = np.bincount(owners, belongs, len(members))
        weights = precision @ sums.sum(axis=0) / sizes.sum()
        without_each = (sums.sum(axis=0) - sums) / (sizes.sum() - sizes)[:, None] @ precision
        scores = np.einsum("ij,ij->i", own, without_each[owners])
        slope, bias = _calibrate(scores, belongs, background @ weights)
        priors, belongs = _sense_shares(slope * scores + bias, owners, len(members))
    return SenseModel(slope * weights, float(bias - slope * weights @ centre), priors)


def posterior(priors: np.ndarray, log_ratios: np.ndarray) -> np.ndarray:
    """Return the chance that each mention has the set's sense, once its context is seen."""
    odds = priors * np.exp(log_ratios.clip(-MAX_EVIDENCE, MAX_EVIDENCE))
    return np.asarray(odds / (odds + 1 - priors))


def _other_words(model: Model, members: Sequence[Example]) -> np.ndarray:
    """Sample positions of content words: as many cased like the members as not."""
    sequence, lexicon = model.concordance.sequence, model.lexicon
    terms = [member.term for member in members]
    positions = np.unique(np.random.default_rng(0).integers(len(sequence), size=8 * MENTIONS))
    positions = positions[lexicon.is_word(sequence[positions])]
    alike = lexicon.shapes[sequence[positions]] == np.bincount(lexicon.shapes[terms]).argmax()
    return np.concatenate([some[:: 1 + 2 * len(some) // MENTIONS] for some in (positions[alike], positions)])


def _precision(centred: np.ndarray) -> np.ndarray:
    covariance = centred.T @ centred / len(centred)
    ridge = SHRINKAGE * covariance.diagonal().mean() + 1e-6
    return np.linalg.inv(covariance + ridge * np.eye(len(covariance)))


def _sum_by(owners: np.ndarray, rows: np.ndarray, size: int) -> np.ndarray:
    from scipy.sparse import csr_array

    return np.asarray(
        csr_array((np.ones(len(rows)), (owners, np.arange(len(rows)))), (size, len(rows))) @ rows
    )


def _calibrate(own: np.ndarray, belongs: np.ndarray, background: np.ndarray) -> tuple[float, float]:
    """Fit the line from scores to log likelihood ratios."""
    from sklearn.linear_model import LogisticRegression

    weights = np.r_[belongs, np.full(len(background), belongs.sum() / len(background))]
    is_own = np.arange(len(weights)) < len(own)
    fit = LogisticRegression().fit(np.r_[own, background][:, None], is_own, weights)
    slope, bias = float(fit.coef_[0, 0]), float(fit.intercept_[0])
    return (slope, bias) if slope > 0 else (0.0, 0.0)


def _sense_shares(log_ratios: np.ndarray, owners: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the share of each member's mentions with the set's sense, and each mention's chance of it."""
    mentions, priors = np.bincount(owners, minlength=size), np.full(size, 0.5)
    for _ in range(30):
        belongs = posterior(priors[owners], log_ratios)
        priors = (np.bincount(owners, belongs, size) + BELIEF) / (mentions + BELIEF + DOUBT)
    return priors.clip(max=MAX_PRIOR), belongs
