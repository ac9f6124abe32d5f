"""The runs of words in a sentence that could be a relation's subject or object."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from corpus_store.vocabulary import JOINERS, Shape

from .common import CommonWords
from .gazetteer import Gazetteer
from .passage import BREAK_ID, OPENING, Passage, Word

MIN_PRIOR = 0.3
"""A spelling that is seldom the term, as "turkey" is seldom "Turkey", is passed over."""
MAX_NAME_WORDS = 5


class Argument(NamedTuple):
    first: int
    last: int
    """Its first and last word in the sentence."""
    terms: tuple[str | None, str | None]
    """The term that it spells in the subjects' class, and in the objects'. Neither, if it is unknown."""


@dataclass(frozen=True)
class Sentence:
    start: int
    """Its first word in the passage."""
    words: list[Word]
    spaced: list[bool]
    known: list[Argument]

    def arguments(self, shapes: Collection[int], common: CommonWords, cues: Collection[str]) -> list[Argument]:
        """Return the known terms, and the runs of other words of these `shapes` that could be new ones.

        A longer name takes the place of a term inside it: "Oslo Airport" is not "Oslo".
        """
        found = {(each.first, each.last): each for each in self.known}
        inside = {index for first, last in found for index in range(first, last + 1)}
        for shape in sorted(shapes):
            for first, last in self._runs(shape, inside, common, cues):
                if shape != Shape.CAPITAL and not inside.isdisjoint((first - 1, last + 1)):
                    continue  # An unknown word that touches a term only qualifies it, and may be "not".
                if not any(start <= first and last <= end for start, end in found):
                    found = {run: each for run, each in found.items() if run[1] < first or last < run[0]}
                    found[first, last] = Argument(first, last, (None, None))
        return [found[run] for run in sorted(found) if not self._is_joiner(run[1] + 1)]

    def _runs(
        self, shape: int, known: Collection[int], common: CommonWords, cues: Collection[str]
    ) -> Iterator[tuple[int, int]]:
        words, is_name = self.words, shape == Shape.CAPITAL

        def belongs(index: int) -> bool:
            word = words[index]
            if word.shape != shape or word.text in cues:
                return False
            if is_name:
                return word.key not in common.all or not (index == 0 or words[index - 1].traits & OPENING)
            return word.key not in common.all and index not in known

        def bridges(last: int, index: int) -> bool:
            is_particle = is_name and last not in known and words[last + 1].key in common.particles
            return index == last + 2 and (is_particle or self._is_joiner(last + 1))

        runs: list[list[int]] = []
        for index in filter(belongs, range(len(words))):
            if runs and (index == runs[-1][-1] + 1 or bridges(runs[-1][-1], index)):
                runs[-1].append(index)
            else:
                runs.append([index])
        return ((run[0], run[-1]) for run in runs if len(run) <= MAX_NAME_WORDS)

    def _is_joiner(self, index: int) -> bool:
        """Whether a word is the hyphen of a compound, such as "Paris-based"."""
        is_mark = index + 1 < len(self.words) and self.words[index].text in JOINERS
        return is_mark and not any(self.spaced[index - 1 : index + 1])


class Sentences:
    """A passage's sentences, with the terms of a gazetteer whose groups are subjects and objects in turn."""

    def __init__(self, passage: Passage, gazetteer: Gazetteer) -> None:
        self.passage, self.terms = passage, gazetteer.terms
        self.claims = gazetteer.find(passage)
        self.breaks = np.flatnonzero(passage.ids == BREAK_ID)

    def of(self, relation: int, cues: Collection[str], uncued: bool) -> Iterator[Sentence]:
        """Yield the sentences that have a cue and, if `uncued`, those with a subject and an object."""
        passage, claims = self.passage, self.claims
        own = np.flatnonzero((claims.groups // 2 == relation) & (claims.priors >= MIN_PRIOR))
        holders, sides = self.breaks.searchsorted(claims.first[own]), claims.groups[own] % 2
        cued = self.breaks.searchsorted(np.flatnonzero(passage.spread(map(cues.__contains__, passage.texts))))
        chosen = np.union1d(cued, np.intersect1d(holders[sides == 0], holders[sides == 1]) if uncued else cued)
        rows = np.column_stack([claims.first[own], claims.last[own], sides, claims.senses[own]]).tolist()
        bounds = self.breaks[chosen - 1] + 1, self.breaks[chosen], *holders.searchsorted([chosen, chosen + 1])
        for start, end, first_row, end_row in np.column_stack(bounds).tolist():
            words = list(map(passage.types.__getitem__, passage.ids[start:end].tolist()))
            known = self._known(rows[first_row:end_row], start)
            yield Sentence(start, words, passage.spaced[start:end].tolist(), known)

    def _known(self, rows: Sequence[list[int]], start: int) -> list[Argument]:
        terms: dict[tuple[int, int], list[str | None]] = {}
        for first, last, side, sense in reversed(rows):
            terms.setdefault((first - start, last - start), [None, None])[side] = self.terms[sense]
        return [Argument(*run, (subject, object_)) for run, (subject, object_) in reversed(terms.items())]
