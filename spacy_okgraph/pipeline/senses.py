"""Learn, without labels, which contexts a set's members have when they are meant as its members.

A member's mentions mix the set's sense with its others: most uses of "lead" are no metal. So each member's
mentions are judged by a linear discriminant that was fitted to the other members' mentions, against the
contexts of any word. Expectation maximisation then finds the share that has the set's sense. In the next
round, the mentions that lack it serve as counter-examples.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from corpus_store.blocks import BOUNDARY
from corpus_store.counting import pack
from corpus_store.vocabulary import Shape

from ..model import Model
from ..model.examples import Example, mentions_of, terms_of
from .contexts import ContextSpace

MENTIONS = 4000
"""About how many mentions are read for a set, and how many other words."""
MIN_MEMBER_MENTIONS, MAX_MEMBER_MENTIONS = 30, 200
SHRINKAGE = 0.3
"""What is added to the variance of each feature, as a share of the mean variance."""
HABIT_RATIO, MIN_HABIT = 10, 4
"""A neighbour is a member's own habit, like "to" in "lead to", if it is this many times likelier for it
than for the other members, and was seen this often."""
BELIEF, DOUBT = 2.0, 0.2
"""Before its mentions are read, a member is taken to have this many with the set's sense, and without."""
MAX_PRIOR = 0.97
"""Any spelling may have a sense that the corpus lacks."""
MIN_NAME_PRIOR = 0.8
"""Names have other senses more seldom than words do, and odd contexts more often."""
MAX_EVIDENCE = 3.2
"""No context counts for more, in log odds: a small corpus has not shown all that is possible."""
ROUNDS = 3


class SenseModel(NamedTuple):
    weights: np.ndarray
    bias: float
    """With `weights`, gives the log of how much likelier a context is for the set than for other words."""
    priors: np.ndarray
    """The share of each member's mentions that have the set's sense."""
    articles: np.ndarray
    """The term that belongs with each member, as "the" does with "Netherlands", or else `BOUNDARY`."""


def learn_senses(model: Model, space: ContextSpace, members: Sequence[Example]) -> SenseModel:
    limit = int(np.clip(MENTIONS // len(members), MIN_MEMBER_MENTIONS, MAX_MEMBER_MENTIONS))
    owners, first, last = mentions_of(members, limit)
    others = _other_words(model, members)
    sequence, is_name = model.concordance.sequence, model.lexicon.shapes[terms_of(members)] == Shape.CAPITAL
    articles = _articles(model, owners, sequence[first - 1], len(members)) * is_name
    first = first - ((sequence[first - 1] == articles[owners]) & (articles[owners] != BOUNDARY))
    own, background = space.in_corpus(model, first, last), space.in_corpus(model, others, others)
    if len(np.unique(owners)) < 2 or not len(others):
        return SenseModel(np.zeros(own.shape[1]), 0.0, np.full(len(members), MAX_PRIOR), articles)
    habits = _habits(owners, sequence[first - 1]) + _habits(owners, sequence[last + 1])
    floors = np.where(is_name, MIN_NAME_PRIOR, 0)
    centre = background.mean(axis=0)
    own, background = own - centre, background - centre
    precision = _precision(np.vstack([own - own.mean(axis=0), background]))
    belongs = np.ones(len(own))
    for _ in range(ROUNDS):
        without_each = _means_without_each(owners, own, belongs) @ precision
        scores = np.einsum("ij,ij->i", own, without_each[owners])
        slope, bias = _calibrate(scores, belongs, background @ without_each.mean(axis=0))
        priors, belongs = _sense_shares(slope * scores + bias + habits, owners, floors)
    # Other senses weigh as much as the background does once there are as many as one member has mentions.
    strays = (1 - belongs) * len(background) / max(limit, (1 - belongs).sum())
    rivals = strays @ own / (strays.sum() + len(background))
    weights = precision @ (belongs @ own / belongs.sum() - rivals)
    slope, bias = _calibrate(own @ weights, belongs, background @ weights)
    return SenseModel(slope * weights, float(bias - slope * weights @ centre), priors, articles)


def posterior(priors: np.ndarray, log_ratios: np.ndarray) -> np.ndarray:
    """Return the chance that each mention has the set's sense, once its context is seen."""
    odds = priors * np.exp(log_ratios.clip(-MAX_EVIDENCE, MAX_EVIDENCE))
    return np.asarray(odds / (odds + 1 - priors))


def _other_words(model: Model, members: Sequence[Example]) -> np.ndarray:
    """Sample positions of content words, half of them cased like the members."""
    sequence, lexicon = model.concordance.sequence, model.lexicon
    shape = np.bincount(lexicon.shapes[[member.term for member in members if member.term]]).argmax()
    positions = np.unique(np.random.default_rng(0).integers(len(sequence), size=8 * MENTIONS))
    positions = positions[lexicon.is_word(sequence[positions])]
    alike = positions[lexicon.shapes[sequence[positions]] == shape]
    return np.concatenate([some[:: 1 + 2 * len(some) // MENTIONS] for some in (alike, positions)])


def _articles(model: Model, owners: np.ndarray, before: np.ndarray, size: int) -> np.ndarray:
    """Return the function word that stands before most mentions of each owner, if any does."""
    uses, lexicon = _frequencies(pack(owners, before)), model.lexicon
    is_article = (2 * uses > _frequencies(owners)) & (uses >= MIN_HABIT) & ~lexicon.content[before]
    articles = np.full(size, BOUNDARY)
    articles[owners[is_article]] = before[is_article]
    return articles


def _habits(owners: np.ndarray, neighbours: np.ndarray) -> np.ndarray:
    """Return what a neighbour on one side says against each mention, as a log ratio of 0 or less."""
    own, everyone, mentions = map(_frequencies, (pack(owners, neighbours), neighbours, owners))
    rate_elsewhere = (everyone - own + 0.5) / (len(owners) - mentions)
    return np.log(HABIT_RATIO * rate_elsewhere * mentions / own).clip(max=0) * (own >= MIN_HABIT)


def _frequencies(values: np.ndarray) -> np.ndarray:
    _, inverse, counts = np.unique(values, return_inverse=True, return_counts=True)
    return counts[inverse]


def _precision(centred: np.ndarray) -> np.ndarray:
    covariance = centred.T @ centred / len(centred)
    ridge = SHRINKAGE * covariance.diagonal().mean() + 1e-6
    return np.linalg.inv(covariance + ridge * np.eye(len(covariance)))


def _means_without_each(owners: np.ndarray, rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """For each owner, return the weighted mean of all the others' rows: (owners, features)."""
    from scipy.sparse import csr_array

    sums, sizes = csr_array((weights, (owners, np.arange(len(rows))))) @ rows, np.bincount(owners, weights)
    return np.asarray((sums.sum(axis=0) - sums) / (sizes.sum() - sizes)[:, None])


def _calibrate(own: np.ndarray, belongs: np.ndarray, background: np.ndarray) -> tuple[float, float]:
    """Fit the line from scores to log likelihood ratios."""
    from sklearn.linear_model import LogisticRegression

    weights = np.r_[belongs, np.full(len(background), belongs.sum() / len(background))]
    is_own = np.arange(len(weights)) < len(own)
    fit = LogisticRegression().fit(np.r_[own, background][:, None], is_own, weights)
    slope, bias = float(fit.coef_[0, 0]), float(fit.intercept_[0])
    return (slope, bias) if slope > 0 else (0.0, 0.0)


def _sense_shares(log_ratios: np.ndarray, owners: np.ndarray, floors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the share of each member's mentions with the set's sense, and each mention's chance of it."""
    size = len(floors)
    mentions, priors = np.bincount(owners, minlength=size), np.full(size, 0.5)
    for _ in range(30):
        belongs = posterior(priors[owners], log_ratios)
        priors = (np.bincount(owners, belongs, size) + BELIEF) / (mentions + BELIEF + DOUBT)
        priors = np.maximum(priors, floors)
    return priors.clip(max=MAX_PRIOR), belongs
