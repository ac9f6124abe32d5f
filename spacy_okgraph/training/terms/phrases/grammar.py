"""What each unit may do in a phrase, as far as the corpus shows."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from corpus_store.counting import pack, unpack
from corpus_store.vocabulary import JOINERS, Shape

from ....settings import PhraseSettings
from ..function_words import closing_marks, closing_rates
from ..text import Stretch, Text

COMMAS = ",、،，;"
MIN_NOUN_CLOSING = 0.6
"""Relative to any word: how often punctuation follows one that can end a noun phrase."""
MIN_INTRODUCED = 0.1
MIN_LINKER_SHARE = 0.5
"""A linker joins a word and a noun at least half as often as the commonest does."""


@dataclass(frozen=True)
class Grammar:
    """Each field has an entry for every unit."""

    counts: np.ndarray
    kinds: np.ndarray
    """Its shape, but `LOWER` for a word whose capital makes it no name."""
    unspaced: np.ndarray
    function: np.ndarray
    closed: np.ndarray
    """Whether the user has made it a term of its own."""
    usable: np.ndarray
    """Whether it is any other word or number, and frequent enough."""
    joiner: np.ndarray
    coordinator: np.ndarray
    linker: np.ndarray
    """Whether it is the usual word between two nouns of one term, like "of"."""
    separator: np.ndarray
    """Whether it stands between the items of a list."""
    closing: np.ndarray
    noun: np.ndarray
    """Whether it can end a noun phrase."""
    introduced: np.ndarray
    """Whether it often follows a function word, as a noun does and an adverb does not."""

    @classmethod
    def learn(cls, text: Text, names: np.ndarray, closed: np.ndarray, settings: PhraseSettings) -> Self:
        units, counts, sample = text.units, text.counts(), text.sample()
        noun = units.words & (closing_rates(text) >= MIN_NOUN_CLOSING)
        between = np.flatnonzero(units.function[sample[1:-1]] & units.words[sample[:-2]] & units.words[sample[2:]])
        left, middle, right = (sample[between + offset] for offset in range(3))
        coordinator = np.zeros(len(units), bool)
        infixes, rates = reversal_rates(middle, pack(left, right))
        coordinator[infixes] = rates >= settings.coordination
        links = np.bincount(middle[noun[right]], minlength=len(units)) * ~coordinator
        introduced = np.bincount(sample[1:], (units.function & ~coordinator)[sample[:-1]], len(units))
        return cls(
            counts=counts,
            kinds=np.where((units.shapes == Shape.CAPITAL) & ~names, np.uint8(Shape.LOWER), units.shapes),
            unspaced=units.unspaced,
            function=units.function,
            closed=closed,
            usable=(counts >= settings.min_count) & (units.shapes != Shape.PUNCTUATION) & ~closed,
            joiner=units.among(JOINERS),
            coordinator=coordinator,
            linker=(links > 0) & (links >= MIN_LINKER_SHARE * links.max()),
            separator=coordinator | units.among(COMMAS),
            closing=closing_marks(text),
            noun=noun,
            introduced=introduced >= MIN_INTRODUCED * np.bincount(sample, minlength=len(units)),
        )

    def starts(self, stretch: Stretch) -> np.ndarray:
        """Return the positions where a phrase may start."""
        can_start = self.usable & (self.kinds != Shape.NUMBER) & ~self.function
        return np.flatnonzero(can_start[stretch.units]).astype(np.int32)

    def continues(self, stretch: Stretch, starts: np.ndarray, length: int) -> np.ndarray:
        """Whether the n-gram at each start may grow to `length` units."""
        at = starts + (length - 1)
        previous, word, glued = stretch.units[at - 1], stretch.units[at], stretch.glued[at]
        in_compound = self.joiner[previous] | self.joiner[word]
        apart = ~glued & (in_compound | self.unspaced[previous] & self.unspaced[word])
        # A name may hold any function word, as "Lord of the Flies" does, and a common noun only a linker or a suffix.
        is_common = self.kinds[stretch.units[starts]] == Shape.LOWER
        idle = self.function[word] & is_common & ~glued & (~self.linker[word] | self.function[previous])
        return np.asarray((self.usable[word] | self.joiner[word] & ~self.joiner[previous]) & ~apart & ~idle)


def reversal_rates(infixes: np.ndarray, pairs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each infix, find the share of the distinct pairs around it that it also joins in reverse order.

    That tells "and" from "of" in any language. `pairs` holds the packed ids on the two sides of each of
    `infixes`. Return the distinct infixes and their rates.
    """
    left, right = unpack(pairs)
    distinct, infix_index = np.unique(infixes, return_inverse=True)
    _, couples = np.unique(pack(np.minimum(left, right), np.maximum(left, right)), return_inverse=True)
    uses = np.unique((pack(infix_index, couples) * 2 + (left < right))[left != right]) >> 1
    sizes = np.bincount(uses >> 32, minlength=len(distinct))
    both_ways = np.bincount(uses[1:][uses[1:] == uses[:-1]] >> 32, minlength=len(distinct))
    return distinct, 2 * both_ways / np.maximum(sizes, 1)
