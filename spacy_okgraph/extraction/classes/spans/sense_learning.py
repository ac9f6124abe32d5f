"""Learn, without labels, which contexts a set's members have when they are meant as its members.

A member's mentions mix the set's sense with its others: most uses of "lead" are no metal. So each member's
mentions are judged by a linear discriminant that was fitted to the other members' mentions, against the
contexts of any word, and expectation maximisation finds those that have the set's sense. Each member then
gets a discriminant of its own, between the set's sense and the rest of its mentions.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit, logit

from corpus_store.counting import pack

from ....model import Model
from ....model.examples import Example, mentions_of, terms_of
from ....model.space import dots
from ..terms.discriminants import precision_of
from .contexts import PARTS, ContextSpace, with_zero_at

MENTIONS = 8000
"""About how many mentions are read for a set."""
MIN_MEMBER_MENTIONS, MAX_MEMBER_MENTIONS = 30, 300
OTHER_WORDS = 4000
SHRINKAGE = 0.2
FULL_VOICE = 30
"""A member with this many mentions has half the say in the set's contexts that the most frequent one has."""
BELIEF, DOUBT = 6.0, 0.2
"""Before its mentions are read, a member is taken to have this many with the set's sense, and without."""
SET_MENTIONS, OTHER_MENTIONS = 80, 30
"""A member's contexts in the set's sense are mixed with this many of the set's, and the rest with any word's."""
MIN_SHARE, MIN_NAME_SHARE, MAX_SHARE = 0.1, 0.9, 0.97
"""New text may use a member otherwise than the corpus does. Names have fewer senses than words, and odder contexts."""
MAX_EVIDENCE = 4.0
"""No context counts for more in learning, in log odds."""
HABIT_RATIO, MIN_HABIT = 25, 4
"""A neighbour is a member's own habit, like "to" in "lead to", if it is this many times likelier for it
than for the other members, and was seen this often."""
ROUNDS = 3


class Discriminants(NamedTuple):
    """Each array has a row for every member."""

    weights: np.ndarray
    """Times a context, gives the log of how much likelier a context is for the set's sense than for the others."""
    shares: np.ndarray
    """How many of its mentions have the set's sense."""


def learn_discriminants(model: Model, space: ContextSpace, members: Sequence[Example]) -> Discriminants:
    size = len(members)
    owners, first, last = mentions_of(members, int(np.clip(MENTIONS // size, MIN_MEMBER_MENTIONS, MAX_MEMBER_MENTIONS)))
    others = _other_words(model, members)
    if len(np.unique(owners)) < 2 or not len(others):
        return Discriminants(np.zeros((size, PARTS * space.vectors.shape[1])), np.full(size, MAX_SHARE))
    own, background = space.in_corpus(model, first, last), space.in_corpus(model, others, others)
    centre = background.mean(axis=0)
    own, background = own - centre, background - centre
    precision = precision_of(np.vstack([own - own.mean(axis=0), background]), SHRINKAGE)
    counts = _frequencies(pack(owners, model.concordance.documents_at(first))) ** -0.5  # One document says less.
    voices = counts / (np.bincount(owners, counts)[owners] + FULL_VOICE)
    sequence, belongs = model.concordance.sequence, np.ones(len(own))
    habits = _habits(owners, sequence[first - 1]) + _habits(owners, sequence[last + 1])
    floors = np.where(model.lexicon.names[terms_of(members)], MIN_NAME_SHARE, MIN_SHARE)
    for _ in range(ROUNDS):
        sums, masses = _sums(owners, own, voices * belongs, size)
        without_each = (sums.sum(axis=0) - sums) / (masses.sum() - masses)[:, None] @ precision
        scores = dots(own, without_each[owners])
        slope, middle = _calibrate(scores, voices * belongs, background @ without_each.mean(axis=0))
        shares, belongs = _sense_shares(slope * (scores - middle) + habits, owners, counts, floors)
    of_set = np.average(own, axis=0, weights=voices * belongs)
    sums, masses = _sums(owners, own, counts * belongs, size)
    meant = (sums + SET_MENTIONS * of_set) / (masses + SET_MENTIONS)[:, None]
    sums, masses = _sums(owners, own, counts * (1 - belongs), size)
    strays = sums / (masses + OTHER_MENTIONS)[:, None]
    weights = with_zero_at(centre + (meant + strays) / 2, slope * (meant - strays) @ precision)
    return Discriminants(weights, shares.clip(max=MAX_SHARE))


def _other_words(model: Model, members: Sequence[Example]) -> np.ndarray:
    """Sample positions of content words, half of them cased like the members."""
    sequence, lexicon = model.concordance.sequence, model.lexicon
    shape = np.bincount(lexicon.shapes[[member.term for member in members if member.term]], minlength=1).argmax()
    positions = np.unique(np.random.default_rng(0).integers(len(sequence), size=8 * OTHER_WORDS))
    positions = positions[lexicon.is_word(sequence[positions])]
    alike = positions[lexicon.shapes[sequence[positions]] == shape]
    return np.concatenate([some[:: 1 + 2 * len(some) // OTHER_WORDS] for some in (alike, positions)])


def _habits(owners: np.ndarray, neighbours: np.ndarray) -> np.ndarray:
    """Return what a neighbour on one side says against each mention, as a log ratio of 0 or less."""
    own, everyone, mentions = map(_frequencies, (pack(owners, neighbours), neighbours, owners))
    rate_elsewhere = (everyone - own + 0.5) / (len(owners) - mentions)
    return np.log(HABIT_RATIO * rate_elsewhere * mentions / own).clip(max=0) * (own >= MIN_HABIT)


def _frequencies(values: np.ndarray) -> np.ndarray:
    _, inverse, counts = np.unique(values, return_inverse=True, return_counts=True)
    return counts[inverse]


def _sums(owners: np.ndarray, rows: np.ndarray, weights: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the weighted sum of each owner's rows, and the sum of their weights."""
    by_owner = csr_array((weights, (owners, np.arange(len(rows)))), (size, len(rows)))
    return by_owner @ rows, np.bincount(owners, weights, size)


def _calibrate(own: np.ndarray, weights: np.ndarray, background: np.ndarray) -> tuple[float, float]:
    """Return the slope and the zero of the line from scores to log likelihood ratios, for two like Gaussians."""
    mean = max(0.0, np.average(own, weights=weights))
    variance = (np.average((own - mean) ** 2, weights=weights) + background.var()) / 2
    return mean / (variance + 1e-6), mean / 2


def _sense_shares(
    log_ratios: np.ndarray, owners: np.ndarray, counts: np.ndarray, floors: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return the share of each member's mentions with the set's sense, and each mention's chance of it."""
    size = len(floors)
    evidence, shares = log_ratios.clip(-MAX_EVIDENCE, MAX_EVIDENCE), np.full(size, 0.5)
    mentions = np.bincount(owners, counts, size)
    for _ in range(20):
        belongs = expit(logit(shares)[owners] + evidence)
        shares = (np.bincount(owners, counts * belongs, size) + BELIEF) / (mentions + BELIEF + DOUBT)
        shares = np.maximum(shares, floors)
    return shares, belongs
