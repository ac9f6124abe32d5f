"""The spans that may be members, and how their evidence makes a score."""

from typing import NamedTuple

import numpy as np

from corpus_store.vocabulary import Shape

from ...text.passage import Passage
from ..terms.membership import MIN_CHANCE
from .candidates import Candidates
from .marks import Marks
from .tokens import Tokens, total
from .vocabulary import ANY, CAPITAL, LOWER, UNKNOWN, Vocabulary

MIN_SCORE = 0.05
"""Below this, only members are marked."""
GIVEN_SCORE, GIVEN_RANK = 0.5, 0.3
"""The least that a given member scores unless its context rules it out, and what a span must beat to take its place."""


class Claims(NamedTuple):
    """Each is a span with a set."""

    first: np.ndarray
    last: np.ndarray
    rows: np.ndarray
    sets: np.ndarray
    chances: np.ndarray
    """That its term is a member."""
    judged: np.ndarray
    """The chance that the span classifier gives it."""
    kinship: np.ndarray
    """How far members end, begin or are spelt as it is."""
    is_inside: np.ndarray
    """Whether a longer member holds it, or a phrase that means something else."""

    def marks(self, narrowness: np.ndarray, senses: np.ndarray, is_intact: np.ndarray) -> Marks:
        """In a broad set the classifier decides. A narrow one takes only its members and their kin."""
        narrow, is_member, is_given = narrowness[self.sets], self.chances >= MIN_CHANCE, self.chances == 1
        is_listed = is_member & is_intact
        judged = self.judged * (1 - narrow * (1 - np.where(is_member, is_intact, self.kinship)))
        ranks = np.maximum(judged, is_listed * np.maximum(narrow * self.chances, GIVEN_RANK * is_given))
        scores = np.maximum(ranks, GIVEN_SCORE * (is_listed & is_given))
        marks = Marks(self.first, self.last, self.sets, scores * senses, ranks * senses, is_given)
        return marks.take(is_member | (scores >= MIN_SCORE))

    def are_intact(self, passage: Passage, tokens: Tokens, vocabulary: Vocabulary) -> np.ndarray:
        """Whether each is no part of a longer term, of a name such as "Jordan Smith", or of a quoted title."""
        first, last = self.first, self.last
        is_name = tokens.is_name & ~tokens.is_careless & ((tokens.cases != ANY) | (tokens.rows != UNKNOWN))
        runs_on = tokens.is_name[first] & is_name[first - 1] | tokens.is_name[last] & is_name[last + 1]
        is_raised = (vocabulary.cases[self.rows] == LOWER) & (tokens.cases[first] == CAPITAL)  # As in "Apple".
        starts, ends = passage.titles
        is_speech = total(tokens.is_edge & ~tokens.is_function & (tokens.shapes == Shape.LOWER), starts, ends) > 0
        starts, ends = starts[~is_speech], ends[~is_speech]
        nearest = starts.searchsorted(first, "right") - 1
        start, end = np.append(starts, 0)[nearest], np.append(ends, 0)[nearest]
        return np.asarray(~(self.is_inside | runs_on | is_raised | (last <= end) & (last - first < end - start)))


def are_inside(candidates: Candidates, is_holder: np.ndarray, size: int) -> np.ndarray:
    """Mark the candidates that a longer one holds, if that `is_holder`. The text has `size` words."""
    first, last, _ = candidates
    reach = np.full(size, -1)
    np.maximum.at(reach, first[is_holder], last[is_holder])
    return np.asarray((reach[first] > last) | (np.maximum.accumulate(reach)[first - 1] >= last))
