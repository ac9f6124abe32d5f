"""What the corpus shows about each distinct token: its kind, its case, whether it is a function word."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Self

import numpy as np

from .blocks import BOUNDARY, Block
from .function_words import induce_function_words
from .normalize import is_unspaced, term_key

JOINERS = frozenset("-‐‑–·‧•・=＝་")
"""Marks that may stand inside a phrase if they touch both neighbours. Any other punctuation ends it."""

NAME_SHARE = 0.1
"""A capitalised function word is a word of its own (New, US, May) if it makes up this share of the uses."""


class Shape(IntEnum):
    """How a token or a term is written. The last three are words."""

    PUNCTUATION = 0
    NUMBER = 1
    LOWER = 2
    CAPITAL = 3
    CASELESS = 4


def shape_of(text: str) -> Shape:
    if text.islower():
        return Shape.NUMBER if text[0].isdigit() else Shape.LOWER
    if text != text.lower():
        return Shape.CAPITAL
    if any(map(str.isalpha, text)):
        return Shape.NUMBER if text[0].isdigit() else Shape.CASELESS
    return Shape.NUMBER if any(map(str.isalnum, text)) else Shape.PUNCTUATION


@dataclass(frozen=True)
class Vocabulary:
    """Each field has an entry for every token id."""

    forms: list[str]
    keys: list[str]
    shapes: np.ndarray
    unspaced: np.ndarray
    """Whether the token is in a script without spaces."""
    written_counts: np.ndarray
    opening_counts: np.ndarray
    """How often the token opens a sentence, where a capital letter says nothing."""
    lowered: np.ndarray
    """The id of the token in lower case, or its own id if the corpus has no such token."""
    truecased: np.ndarray
    """The likelier reading of the token when it opens a sentence."""
    function: np.ndarray

    @classmethod
    def count(cls, forms: list[str], blocks: Sequence[Block], function_words: Collection[str] = ()) -> Self:
        """Survey the blocks. `function_words` are keys that add to the induced ones."""
        ids = {form: id_ for id_, form in enumerate(forms)}
        keys = list(map(term_key, forms))
        shapes = np.fromiter(map(shape_of, forms), np.uint8, len(forms))
        lowered = np.array([ids.get(form.lower(), id_) for id_, form in enumerate(forms)], np.int32)
        written, opening = np.zeros((2, len(forms)), np.int64)
        for block in blocks:
            words = block.forms
            written += np.bincount(words, minlength=len(forms))
            opening += np.bincount(words[sentence_openers(words, shapes)], minlength=len(forms))
        inside = written - opening
        truecased = np.where(inside[lowered] > inside, lowered, np.arange(len(forms), dtype=np.int32))
        unspaced = np.fromiter(map(is_unspaced, forms), bool, len(forms))
        listed = np.array([key in function_words for key in keys])
        self = cls(forms, keys, shapes, unspaced, written, opening, lowered, truecased, listed)
        sample = [self.truecase(block) for block in blocks[:: 1 + len(blocks) // 4]]
        common = (shapes == Shape.LOWER) | (shapes == Shape.CASELESS)
        closing = (shapes == Shape.PUNCTUATION) & np.array([form not in JOINERS for form in forms])
        function = listed | induce_function_words(sample, common, closing)
        is_name = (lowered != np.arange(len(forms))) & (inside > NAME_SHARE * (inside + inside[lowered]))
        return replace(self, function=function[lowered] & ~is_name)

    @property
    def counts(self) -> np.ndarray:
        """How often each token occurs once sentence openers are read in their likelier case."""
        moved = np.bincount(self.truecased, self.opening_counts, len(self.forms)).astype(np.int64)
        return self.written_counts - self.opening_counts + moved

    def truecase(self, block: Block) -> np.ndarray:
        """Return the block's token ids, with each sentence's first word in its likelier case."""
        words = block.forms
        openers = sentence_openers(words, self.shapes)
        words[openers] = self.truecased[words[openers]]
        return words


def sentence_openers(words: np.ndarray, shapes: np.ndarray) -> np.ndarray:
    """Return the position of each sentence's first token, or of its second after an opening mark."""
    first = np.flatnonzero(words[:-1] == BOUNDARY) + 1
    return first + (shapes[words[first]] == Shape.PUNCTUATION)
