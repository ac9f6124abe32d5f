"""The runs of words in a sentence that could be a relation's subject or object."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from corpus_store.vocabulary import JOINERS, Shape

from ..extraction.text.passage import Passage
from ..extraction.text.words import BREAK_ID, OPENING, Word
from .common import CommonWords
from .gazetteer import Gazetteer

MIN_SHARE = 0.3
"""A spelling that is seldom the term, as "turkey" is seldom "Turkey", is passed over."""
MAX_NAME_WORDS = 5

Run = tuple[int, int]
"""A first and a last word."""
Terms = tuple[str | None, str | None]
"""The term that a run spells in the subjects' class, and in the objects'."""


class Argument(NamedTuple):
    first: int
    last: int
    terms: Terms
    shape: int
    is_familiar: bool
    """Whether the corpus knows it well enough to say which classes it is in."""

    def may_be(self, side: int) -> bool:
        """Whether it is of the subjects' class, side 0, or the objects', or else too rare to tell."""
        return bool(self.terms[side]) or not (self.is_familiar or any(self.terms))


@dataclass(frozen=True)
class Sentence:
    start: int
    """Its first word in the passage."""
    words: list[Word]
    spaced: list[bool]
    known: dict[Run, Terms]
    titles: set[Run]

    def arguments(self, shapes: Collection[int], common: CommonWords, cues: Collection[str]) -> list[Argument]:
        """Return the known terms, the titles, and the runs of other words of these `shapes` that could be new terms.

        A longer name takes the place of a term inside it: "Oslo Airport" is not "Oslo".
        """
        inside = {index for first, last in self.known for index in range(first, last + 1)}
        runs = [*self.known, *self.titles]
        for shape in shapes:
            for first, last in self._runs(shape, inside, common, cues):
                # With no capital to go by, a new term has only words that the corpus hardly knows, and touches no term.
                is_new = common.words.isdisjoint(word.key for word in self.words[first : last + 1])
                if shape == Shape.CAPITAL or (is_new and inside.isdisjoint((first - 1, last + 1))):
                    runs.append((first, last))
        arguments, end = [], -1
        for first, last in sorted(runs, key=lambda run: (run[0], -run[1])):
            if first > end:
                end = last
                if not self._is_joiner(last + 1):
                    arguments.append(self._argument(first, last, common))
        return arguments

    def _argument(self, first: int, last: int, common: CommonWords) -> Argument:
        is_title, words = (first, last) in self.titles, self.words[first : last + 1]
        shape = max(word.shape for word in words)
        after_article = is_title and words[0].key in common.function and self.known.get((first + 1, last))
        key = " ".join([word.key for word in words])
        is_familiar = not is_title and key in (common.names if shape == Shape.CAPITAL else common.words)
        return Argument(first, last, self.known.get((first, last)) or after_article or (None, None), shape, is_familiar)

    def _runs(self, shape: int, known: Collection[int], common: CommonWords, cues: Collection[str]) -> Iterator[Run]:
        words, is_name = self.words, shape == Shape.CAPITAL

        def belongs(index: int) -> bool:
            key = words[index].key
            if not is_name:
                return key not in common.all and index not in known
            if index and not words[index - 1].traits & OPENING:
                return True
            return key not in common.all and (key not in common.words or key in common.names)

        def bridges(last: int, index: int) -> bool:
            if index == last + 2 and self._is_joiner(last + 1):
                return True
            is_head = is_name and (last not in known or words[last].key in common.words)
            is_near = index == last + 2 or (index == last + 3 and words[last + 2].key in common.function)
            return is_head and is_near and words[last + 1].key in common.particles

        runs: list[list[int]] = []
        alike = [index for index, word in enumerate(words) if word.shape == shape and word.text not in cues]
        for index in filter(belongs, alike):
            if runs and (index == runs[-1][-1] + 1 or bridges(runs[-1][-1], index)):
                runs[-1].append(index)
            else:
                runs.append([index])
        return ((run[0], run[-1]) for run in runs if len(run) <= MAX_NAME_WORDS)

    def _is_joiner(self, index: int) -> bool:
        """Whether a word is the hyphen of a compound, such as "Paris-based"."""
        is_mark = index + 1 < len(self.words) and self.words[index].text in JOINERS
        return is_mark and not any(self.spaced[index - 1 : index + 1])


def sentences_of(passage: Passage, gazetteer: Gazetteer) -> Iterator[Sentence]:
    """Yield a passage's sentences, with the terms of a gazetteer whose two groups are subjects and objects."""
    claims = gazetteer.find(passage)
    claims = claims.take(claims.shares >= MIN_SHARE)
    breaks = np.flatnonzero(passage.ids == BREAK_ID)
    words, spaced = passage.words.rows(passage.ids), passage.spaced.tolist()
    rows, titles = np.column_stack(claims[:4]).tolist(), np.column_stack(passage.titles).tolist()
    bounds = np.column_stack([breaks + 1, claims.first.searchsorted(breaks), passage.titles[0].searchsorted(breaks)])
    for (start, first_row, first_title), (end, end_row, end_title) in pairwise(bounds.tolist()):
        known: dict[Run, Terms] = {}
        for first, last, member, side in rows[first_row:end_row]:
            run, name = (first - start, last - start), gazetteer.names[member]
            subject, object_ = known.get(run, (None, None))
            known[run] = (subject, object_ or name) if side else (subject or name, object_)
        own_titles = {(first - start, last - start) for first, last in titles[first_title:end_title]}
        if start < end - 1:
            yield Sentence(start, words[start : end - 1], spaced[start : end - 1], known, own_titles)
