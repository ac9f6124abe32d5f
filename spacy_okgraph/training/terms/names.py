"""What capitals mean: a name, or in languages such as German any noun."""

import numpy as np
from scipy import sparse
from scipy.special import expit

from corpus_store.vocabulary import Shape

from ..weighting import count_cells
from .text import Stretch, Text

MIN_CAPITALISED = 0.7
"""Nouns have capitals if this share of the runs of content words after the commonest function words hold one."""
INTRODUCERS = 3
NEIGHBOURS = 300
"""The commonest units are told apart as a word's left neighbour, and the rest only by their shape."""
MAX_EVIDENCE = 30
"""More mentions make a word's class no surer, and give it no more say in what its class is like."""
ROUNDS = 5
OFTEN_MODIFIED, SELDOM_MODIFIED = 0.12, 0.03
"""The shares of its uses in which a word follows a function word and a word in lower case, as in "der alte Mann".

From the first it is surely a noun. Below the second it is a name, even if it takes an article.
"""


def find_names(text: Text) -> np.ndarray:
    """Return whether each unit is a name."""
    units = text.units
    is_capital = (units.shapes == Shape.CAPITAL) & ~units.function
    if not _capitalises_nouns(text, is_capital):
        return np.asarray(units.shapes == Shape.CAPITAL)
    return np.asarray(is_capital & ~_common_nouns(text, is_capital))


def _capitalises_nouns(text: Text, is_capital: np.ndarray) -> bool:
    units, words = text.units, text.sample()
    is_content = units.words[words]
    starts = np.flatnonzero(is_content[1:] & ~is_content[:-1]) + 1
    introducers = words[starts - 1]
    uses = np.bincount(introducers, minlength=len(units)) * units.function
    if np.count_nonzero(uses) < INTRODUCERS:
        return False
    has_capital = np.logical_or.reduceat(is_capital[words], starts)
    return bool(has_capital[np.isin(introducers, np.argsort(-uses)[:INTRODUCERS])].mean() >= MIN_CAPITALISED)


def _common_nouns(text: Text, is_capital: np.ndarray) -> np.ndarray:
    """Part nouns from names by their left neighbours, such as articles."""
    units, counts = text.units, text.counts()
    columns = units.shapes.astype(np.int32)
    frequent = np.argsort(-counts * ~is_capital, kind="stable")[:NEIGHBOURS]
    columns[frequent] = len(Shape) + np.arange(len(frequent))
    mentions = [_left_contexts(stretch, is_capital) for stretch in text.stretches]
    second, first, words = np.hstack(mentions)
    neighbours = count_cells(words, columns[first], (len(units), len(Shape) + NEIGHBOURS))
    has_adjective = units.function[second] & (units.words & (units.shapes == Shape.LOWER))[first]
    sizes, modified = neighbours.sum(axis=1), np.bincount(words, has_adjective, len(units))
    is_sure = modified >= np.maximum(2, OFTEN_MODIFIED * sizes)
    return np.asarray(_like(is_sure, neighbours) & (modified + 1 >= SELDOM_MODIFIED * sizes))


def _left_contexts(stretch: Stretch, is_capital: np.ndarray) -> np.ndarray:
    """Return each capitalised word, after the two units before it: (3, words)."""
    places = np.flatnonzero(is_capital[stretch.units] & ~stretch.blind)
    return stretch.units[places + np.array([[-2], [-1], [0]])]


def _like(examples: np.ndarray, neighbours: sparse.csr_array) -> np.ndarray:
    """Mark the words of the same class as some `examples`, by naive Bayes that is fitted by EM."""
    sizes, chances = neighbours.sum(axis=1), examples.astype(float)
    weights = np.minimum(sizes, MAX_EVIDENCE) / sizes.clip(min=1)
    for _ in range(ROUNDS):
        inside, outside = ((shares * weights) @ neighbours + 1 for shares in (chances, 1 - chances))
        chances = expit(weights * (neighbours @ np.log(inside / inside.sum() / outside * outside.sum())))
    return np.asarray(chances > 0.5)
