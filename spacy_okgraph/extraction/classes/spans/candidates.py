"""The runs of words that could name something."""

from typing import NamedTuple

import numpy as np

from corpus_store.counting import find
from corpus_store.vocabulary import Shape

from ...text.words import BREAK_ID
from .tokens import PLAIN, Tokens, running
from .vocabulary import ANY, CAPITAL, LOWER, UNKNOWN, UPPER, Vocabulary

SHORT, LONG, LONGEST = 3, 6, 12
"""The most tokens of a new phrase with function words in it, of one without, and of a name or a run of ideographs."""
MAX_JOINING = 3


class Candidates(NamedTuple):
    first: np.ndarray
    last: np.ndarray
    rows: np.ndarray
    """The term that each spells, or `UNKNOWN`."""

    def take(self, index: np.ndarray) -> "Candidates":
        return Candidates(*(column[index] for column in self))


def find_candidates(tokens: Tokens, vocabulary: Vocabulary, is_member: np.ndarray) -> Candidates:
    """Grow all runs a word at a time. Keep those that have the form of a phrase, or spell a known term."""
    joining, capitals = running(tokens.is_joining), running(tokens.cases != LOWER)
    inner_capitals = running((tokens.cases == CAPITAL) | (tokens.cases == UPPER))
    small = running((tokens.cases != UPPER) & (tokens.shapes > Shape.NUMBER))
    is_barrier = tokens.is_mark & (tokens.marks == PLAIN)
    first = np.flatnonzero(tokens.hashes > 0)
    last, hashes, is_clear, found = first, tokens.hashes[first], ~is_barrier[first], [(first[:0],) * 3]
    rows, size = tokens.rows[first], 1
    while len(first):
        inside = joining[last + 1] - joining[first]
        is_short = (inside == 0) & ((size <= LONG) | tokens.is_unspaced[last]) | (size <= SHORT)
        is_name = tokens.is_name[first] & tokens.is_name[last]
        opens, closes = tokens.is_edge[first], tokens.is_edge[last]
        is_term = (rows != UNKNOWN) & vocabulary.is_content[rows] & (opens | closes) | is_member[rows]
        kept = is_clear & opens & closes & (is_short | is_name) | is_term & (tokens.hashes[last] > 0)
        found.append((first[kept], last[kept], rows[kept]))

        last, size = last + 1, size + 1
        hashes = hashes * tokens.powers[last] + tokens.hashes[last]
        is_clear &= ~is_barrier[last] & (inside <= MAX_JOINING) & (size <= LONGEST)
        may_be_long = opens & (tokens.is_name[first] | (inside == 0) & ((size <= LONG) | tokens.is_unspaced[last]))
        goes_on = is_clear & (may_be_long | (size <= SHORT + 1))
        goes_on[~goes_on] = find(vocabulary.prefixes, hashes[~goes_on]) >= 0
        goes_on &= (tokens.ids[last] != BREAK_ID) & (tokens.hashes[last - 1] | tokens.hashes[last] > 0)
        first, last, hashes, is_clear = (column[goes_on] for column in (first, last, hashes, is_clear))
        is_lower, is_upper, is_blind = (sums[last + 1] == sums[first] for sums in (capitals, small, inner_capitals))
        cases = np.select([is_lower, is_upper, is_blind], [LOWER, UPPER, ANY], CAPITAL)
        rows = vocabulary.look_up(hashes, cases, tokens.is_careless[first])
    return Candidates(*map(np.concatenate, zip(*found, strict=True)))
