"""Find thousands of names in a corpus at once, whether or not they were mined as phrases."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Self

import numpy as np

from corpus_store.counting import pack
from corpus_store.normalize import term_key
from corpus_store.vocabulary import Shape

from ..model import Model
from ..model.concordance import MARGIN
from ..model.lexicon import Lexicon
from ..model.rows import spread
from .spelling import has_capital, token_ends

MAX_MENTIONS = 100
"""How many mentions of each reading of a name are looked at."""


@dataclass(frozen=True)
class Mentions:
    """Stretches of the corpus, each with the index of the name that it spells, sorted by name."""

    owners: np.ndarray
    first: np.ndarray
    last: np.ndarray

    @classmethod
    def find(cls, model: Model, names: Sequence[str], owners: np.ndarray, terms: np.ndarray) -> Self:
        """Take the mentions of the names' `terms`, and search the text for the names that have none."""
        readings, positions = model.concordance.mentions(terms, MAX_MENTIONS)
        unmined = np.setdiff1d(np.arange(len(names)), owners)
        found, first, last = _find_runs(model, [names[row] for row in unmined])
        owners = np.concatenate([owners[readings], unmined[found]])
        order = np.argsort(owners, kind="stable")
        return cls(owners[order], np.r_[positions, first][order], np.r_[positions, last][order])


def find_terms(lexicon: Lexicon, names: Sequence[str], cased: bool) -> tuple[np.ndarray, np.ndarray]:
    """Return the terms that the names spell, and before them the index of each one's name.

    If `cased`, "Turkey" is not read as "turkey", nor the other way round, where the corpus has both.
    """
    cells = []
    for row, name in enumerate(names):
        terms = [term for term in lexicon.readings(name) if lexicon.counts[term]]
        if cased and len(terms) > 1:
            terms = [t for t in terms if (lexicon.shapes[t] == Shape.LOWER) != has_capital(name)] or terms
        cells += [(row, term) for term in terms]
    owners, found = np.array(cells, np.int64).reshape(-1, 2).T
    return owners, found


def _find_runs(model: Model, names: Sequence[str]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Find the runs of terms that spell each name. Return the name's index, and the run's two ends.

    The names make one automaton, whose states are their beginnings. It reads on from all positions at once.
    """
    sequence, readings = model.concordance.sequence, cache(model.lexicon.readings)
    keys = [term_key(name) for name in names]
    states = {"": 0}
    finals = np.array([states.setdefault(key, len(states)) for key in keys], np.int64)
    moves = {
        (states.setdefault(before, len(states)), term, states.setdefault(after, len(states)))
        for key in keys
        for before, term, after in _moves(key, readings)
    }
    if not moves:
        return np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0, np.int64)
    sources, terms, targets = np.array(sorted(moves)).T
    table = pack(sources, terms)
    opens, goes_on = (np.isin(np.arange(len(model.lexicon)), terms[rows]) for rows in (sources == 0, sources > 0))
    first = np.flatnonzero(opens[sequence[:-1]] & goes_on[sequence[1:]])
    state, runs = np.zeros(len(first), np.int64), [np.zeros((0, 3), np.int64)]
    for step in range(MARGIN):
        alive, taken = _matches(table, pack(state, sequence[first + step]))
        first, state = first[alive], targets[taken]
        runs.append(np.column_stack([state, first, first + step])[(state <= finals.max()) & (step > 0)])
    found = np.unique(np.concatenate(runs), axis=0)
    owners, rows = _matches(found[:, 0], finals, MAX_MENTIONS)
    return owners, found[rows, 1], found[rows, 2]


def _moves(key: str, readings: Callable[[str], list[int]]) -> list[tuple[str, int, str]]:
    """Return the steps by which terms spell `key`: the text read before, a term, and the text read after."""
    ends = [0, *token_ends(key)]
    if not 2 < len(ends) <= MARGIN:
        return []
    moves, reached = [], {0}
    for index, start in enumerate(ends):
        for end in ends[index + 1 :] if start in reached else ():
            for term in readings(key[start:end].strip()):
                moves.append((key[:start], term, key[:end]))
                reached.add(end)
    return moves if len(key) in reached else []


def _matches(ordered: np.ndarray, values: np.ndarray, limit: int | None = None) -> tuple[np.ndarray, np.ndarray]:
    """Pair the index of each value with those of its equals in a sorted array."""
    starts = ordered.searchsorted(values)
    return spread(starts, ordered.searchsorted(values, "right") - starts, limit)
