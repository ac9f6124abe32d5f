"""What stands around a claim, apart from the meaning of the words."""

import numpy as np

from corpus_store.vocabulary import Shape

from .gazetteer import Claims
from .passage import Passage

LIST_GAP = 2
"""The most words between two items of a list."""


def is_listed(passage: Passage, claims: Claims) -> np.ndarray:
    """Whether another member of its group stands close by, as in "lead and zinc"."""
    likely = np.flatnonzero(claims.shares >= 0.5)
    order = likely[np.argsort(claims.groups[likely], kind="stable")]
    first, last, members, groups, _ = claims.take(order)
    gaps = first[1:] - last[:-1] - 1
    are_close = (gaps > 0) & (gaps <= LIST_GAP) & (np.diff(passage.sentences[first]) == 0)
    pairs = np.flatnonzero(are_close & (np.diff(groups) == 0) & (np.diff(members) != 0))
    listed = np.zeros(len(claims.first), bool)
    listed[order[pairs]] = listed[order[pairs + 1]] = True
    return listed


def is_in_name(passage: Passage, first: np.ndarray, last: np.ndarray) -> np.ndarray:
    """Whether each run is only a part of a name, as in "Jordan Smith", or of a quoted title."""
    is_capital = passage.shapes == Shape.CAPITAL
    is_name = is_capital & ~passage.opens
    runs_on = is_capital[last] & (is_name[last + 1] | (is_name[first - 1] & ~passage.opens[first]))
    starts, ends = passage.titles
    nearest = starts.searchsorted(first, "right") - 1
    start, end = np.append(starts, 0)[nearest], np.append(ends, 0)[nearest]
    return np.asarray(runs_on | (last <= end) & (last - first < end - start))
