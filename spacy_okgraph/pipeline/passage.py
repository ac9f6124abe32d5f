"""The words of a batch of Docs, as arrays."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
import regex

from corpus_store.normalize import is_unspaced, term_key
from corpus_store.tokenizers.characters import STOPS
from corpus_store.vocabulary import Shape, shape_of

from ..model.lexicon import SPACE

LOWER, UPPER, STOP, OPENING, UNSPACED, BLANK, LINE, PARAGRAPH = (1 << bit for bit in range(8))
"""A word's traits: it has such letters, is such a mark, ends in such a script, or is such white space."""

_STOP = regex.compile(f"{STOPS}+", regex.V1)
_OPENING = regex.compile(r"[\p{Quotation_Mark}:¿¡•*#>]+")


class Word(NamedTuple):
    text: str
    key: str
    shape: Shape
    traits: int

    @classmethod
    def of(cls, text: str) -> Self:
        key, shape = term_key(text), shape_of(text)
        traits = LOWER * (text != text.upper()) + UPPER * (text != text.lower())
        if not key:
            traits = BLANK + LINE * ("\n" in text) + PARAGRAPH * (text.count("\n") > 1)
        elif shape == Shape.PUNCTUATION:
            traits = STOP * bool(_STOP.fullmatch(text)) + OPENING * bool(_OPENING.fullmatch(text))
        return cls(text, key, shape, traits + UNSPACED * is_unspaced(text[-1:]))


BREAK_ID, SPACE_ID = 0, 1
MARKS = (Word("", "\n", Shape.PUNCTUATION, OPENING), Word(SPACE, SPACE, Shape.PUNCTUATION, 0))
"""As in the corpus, a break stands around each sentence, and a space is a word where a script needs none."""


@dataclass(frozen=True)
class Passage:
    """Each array has an entry for every word."""

    types: list[Word]
    """The distinct words, after the `MARKS`."""
    ids: np.ndarray
    traits: np.ndarray
    """Those of its type, and `OPENING` if a capital letter after it says nothing."""
    spaced: np.ndarray
    """Whether a space that is no word follows it."""
    docs: np.ndarray
    starts: np.ndarray
    """Which Doc it is in, and at which character."""

    @classmethod
    def of(cls, types: list[Word], ids: np.ndarray, spaced: np.ndarray, docs: np.ndarray, starts: np.ndarray) -> Self:
        """Lay out tokens: drop those that are white space, and put the marks in."""
        traits = np.array([word.traits for word in types], np.uint8)[ids]
        closes_doc = np.append(docs[1:], -1) != docs
        after = np.where(closes_doc, PARAGRAPH, np.append(traits[1:], 0))
        spaced, unspaced = (spaced > 0) | (after & BLANK > 0), traits & UNSPACED > 0
        closes = (traits & STOP > 0) | (after & PARAGRAPH > 0) | (unspaced & (after & LINE > 0))
        traits |= np.uint8(OPENING) * (after & LINE > 0)
        # Each token makes a word unless it is blank, and then a mark if one follows it.
        made = np.column_stack([traits & BLANK == 0, closes | (unspaced & spaced)])
        tokens, is_mark = np.nonzero(made)
        marks = np.where(closes[tokens], BREAK_ID, SPACE_ID)
        columns = (
            np.where(is_mark, marks, ids[tokens]),
            np.where(is_mark, OPENING * closes[tokens], traits[tokens]),
            (spaced & ~unspaced)[tokens] & (is_mark == 0),
            docs[tokens],
            starts[tokens],
        )
        firsts = (BREAK_ID, OPENING, False, 0, 0)
        return cls(types, *(np.append(first, column) for first, column in zip(firsts, columns, strict=True)))

    @cached_property
    def texts(self) -> list[str]:
        """The text of each type."""
        return [word.text for word in self.types]

    @cached_property
    def keys(self) -> list[str]:
        """The key of each type."""
        return [word.key for word in self.types]

    @cached_property
    def shapes(self) -> np.ndarray:
        return self.spread(word.shape for word in self.types)

    @cached_property
    def opens(self) -> np.ndarray:
        """Whether a word stands where any word would have a capital."""
        return np.asarray(np.roll(self.traits, 1) & OPENING > 0)

    @cached_property
    def ends(self) -> np.ndarray:
        return np.asarray(self.starts + self.spread(map(len, self.texts)))

    def spread(self, values: Iterable[Any]) -> np.ndarray:
        """Given a whole number for each type, return one for each word."""
        return np.asarray(np.fromiter(values, np.int64, len(self.types))[self.ids])
