"""Gather names into things, without letting an ambiguous name chain two of them."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import permutations
from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import DisjointSet

from ...model.aliases import SURE
from ...model.rows import Rows

INFLECTED_SCORE = 0.6
DOMINANT = 0.7
"""A short name stands for one thing if that has this share of the support of all that it may stand for."""


class Shortening(NamedTuple):
    """A name, and a fuller one that it sometimes stands for."""

    short: int
    full: int
    support: float
    """In how many passages or definitions it does."""
    score: float
    """How likely that is right, from `SURE` to 1."""
    is_usual: bool = True
    """Whether that may be what it usually means."""


def join_names(texts: list[str], shortenings: Iterable[Shortening], inflected: np.ndarray) -> Rows:
    """Return the other names of each term, with scores.

    All the names of a thing list each other. A short name joins at most one thing. Any other thing that it stands
    for lists it too, but is listed by it with a score below `SURE`.
    """
    things = DisjointSet()
    certainty: dict[int, float] = {}

    def join(name: int, other: int, score: float) -> None:
        things.add(name)
        things.add(other)
        things.merge(name, other)
        certainty[name] = min(score, certainty.get(name, 1.0))

    meanings = defaultdict(list)
    for shortening in shortenings:
        things.add(shortening.short)
        things.add(shortening.full)
        meanings[things[shortening.short]].append(shortening)
    scores = {}
    # Longer names go first, so that "Reagan" finds "Ronald Reagan" and "President Ronald Reagan" already joined.
    for options in sorted(meanings.values(), key=lambda options: -len(texts[options[0].short])):
        shares = _shares(options, things)
        for option, share in zip(options, shares, strict=True):
            scores[option.full, option.short] = option.score
            scores[option.short, option.full] = 0.9 * SURE * share
            if share >= DOMINANT and option.is_usual:
                join(option.short, option.full, option.score)
    for first, second in inflected.tolist():
        if first not in things and second not in things:
            join(first, second, INFLECTED_SCORE)
    for names in things.subsets():
        scores |= {pair: min(certainty.get(name, 1.0) for name in pair) for pair in permutations(names, 2)}
    rows, columns = np.array(list(scores), np.int64).reshape(-1, 2).T
    return Rows.build(len(texts), rows, columns, np.array(list(scores.values())))


def _shares(options: list[Shortening], things: DisjointSet) -> list[float]:
    """Return the share of the support that goes to each option's thing."""
    support: dict[int, float] = defaultdict(float)
    for option in options:
        support[things[option.full]] += option.support
    total = sum(support.values())
    return [support[things[option.full]] / total for option in options]
