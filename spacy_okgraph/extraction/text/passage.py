"""The words of a batch of texts, as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from corpus_store.tokenize import LocatedTokens
from corpus_store.vocabulary import Shape

from .words import BREAK_ID, OPENING, QUOTE, SPACE_ID, STOP, UNQUOTE, UNSPACED, Derive, Words

MAX_TITLE_WORDS = 10


@dataclass(frozen=True)
class Passage:
    """Each array has an entry for every word of the `texts`."""

    texts: Sequence[str]
    words: Words
    ids: np.ndarray
    traits: np.ndarray
    """Its own, and `OPENING` if a capital letter after it says nothing."""
    spaced: np.ndarray
    """Whether a space that is no word follows it."""
    docs: np.ndarray
    starts: np.ndarray
    lengths: np.ndarray
    """Which text it is in, at which character, and over how many."""

    @classmethod
    def of(cls, texts: Sequence[str], words: Words, ids: np.ndarray, located: LocatedTokens) -> Self:
        """Lay out tokens, whose rows in `words` are `ids`, and put the marks in."""
        docs, (starts, ends) = located.texts, located.chars.T
        spaced = ~np.append(located.glued, False)[1:]
        line_feeds = np.append(located.line_feeds, 0)[1:] * spaced
        traits = words.traits[ids] | np.uint16(OPENING) * (line_feeds > 0)
        unspaced = traits & UNSPACED > 0
        closes_doc = np.append(docs, -1)[1:] != docs
        closes = closes_doc | (traits & STOP > 0) | (line_feeds > 1) | (unspaced & (line_feeds > 0))
        # Each token makes a word, and then a mark if one follows it.
        tokens, is_mark = np.nonzero(np.column_stack([np.ones_like(closes), closes | (unspaced & spaced)]))
        marks = np.where(closes[tokens], BREAK_ID, SPACE_ID)
        columns = (
            np.where(is_mark, marks, ids[tokens]),
            np.where(is_mark, OPENING * closes[tokens], traits[tokens]),
            (spaced & ~unspaced)[tokens] & (is_mark == 0),
            docs[tokens],
            starts[tokens],
            (ends - starts)[tokens],
        )
        firsts = (BREAK_ID, OPENING, False, 0, 0, 0)
        return cls(texts, words, *(np.append(first, column) for first, column in zip(firsts, columns, strict=True)))

    @cached_property
    def shapes(self) -> np.ndarray:
        return self.words.shapes.take(self.ids)

    @cached_property
    def opens(self) -> np.ndarray:
        """Whether a word stands where any word would have a capital."""
        return np.asarray(np.append(0, self.traits[:-1]) & OPENING > 0)

    @cached_property
    def sentences(self) -> np.ndarray:
        """The number of each word's sentence, from 1."""
        return np.cumsum(self.ids == BREAK_ID)

    @cached_property
    def titles(self) -> tuple[np.ndarray, np.ndarray]:
        """The first and last word of each short quotation that neither begins nor ends in lower case."""
        marks = np.flatnonzero((self.traits & QUOTE > 0) | (self.ids == BREAK_ID))
        before, after = marks[:-1], marks[1:]
        is_quoted = (self.traits[before] & (QUOTE | UNQUOTE) == QUOTE) & (self.traits[after] & QUOTE > 0)
        is_quoted &= ~self.spaced[before] & ~self.spaced[after - 1]
        is_named = (self.shapes[before + 1] >= Shape.CAPITAL) & (self.shapes[after - 1] != Shape.LOWER)
        is_title = is_quoted & is_named & (after - before - 1 <= MAX_TITLE_WORDS)
        return before[is_title] + 1, after[is_title] - 1

    def only(self, places: np.ndarray) -> "Passage":
        """Return the sentences that hold some places."""
        is_chosen = np.zeros(self.sentences[-1] + 1, bool)
        is_chosen[self.sentences[places]] = True
        kept = np.append(np.flatnonzero(is_chosen[self.sentences[:-1]]), -1)
        columns = (self.ids, self.traits, self.spaced, self.docs, self.starts, self.lengths)
        return Passage(self.texts, self.words, *(column[kept] for column in columns))

    def ends(self, places: np.ndarray | int) -> np.ndarray:
        return np.asarray(self.starts[places] + self.lengths[places])

    def look_up(self, derive: Derive) -> np.ndarray:
        return self.words.look_up(derive).take(self.ids, axis=0)
