"""The distinct words that a process has read, each described once."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, repeat
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
import regex

from corpus_store.normalize import is_unspaced, term_key
from corpus_store.tokenizers.characters import STOPS
from corpus_store.vocabulary import Shape, shape_of

from ...model.lexicon import SPACE

LOWER, UPPER, STOP, OPENING, QUOTE, UNQUOTE, UNSPACED = (1 << bit for bit in range(7))
"""A word's traits: it has such letters, is such a mark, or ends in such a script."""

_SMALL, _CAPITAL = int(Shape.LOWER), int(Shape.CAPITAL)
_MARKS = {
    STOP: regex.compile(f"{STOPS}+", regex.V1),
    OPENING: regex.compile(r"[\p{Quotation_Mark}:¿¡•*#>]+"),
    QUOTE: regex.compile(r"[\p{Quotation_Mark}《》]"),
    UNQUOTE: regex.compile(r"[\p{Pe}”]"),
}


class Word(NamedTuple):
    text: str
    key: str
    shape: int
    traits: int


BREAK_ID, SPACE_ID = 0, 1
BREAK, SPACE_WORD = Word("", "\n", Shape.PUNCTUATION, OPENING), Word(SPACE, SPACE, Shape.PUNCTUATION, 0)
"""As in the corpus, a break stands around each sentence, and a space is a word where a script needs none."""


def describe(text: str) -> Word:
    if text.isascii() and text.isalpha():  # Most words, in a third of the time.
        is_lower = text.islower()
        traits = LOWER if is_lower else UPPER if text.isupper() else LOWER | UPPER
        return Word(text, text.lower(), _SMALL if is_lower else _CAPITAL, traits)
    key, shape = term_key(text) or text, shape_of(text)  # A lone soft hyphen has no key.
    traits = LOWER * (text != text.upper()) + UPPER * (text != text.lower())
    if not shape:
        traits = sum(trait for trait, mark in _MARKS.items() if mark.fullmatch(text))
    return Word(text, key, shape, traits + UNSPACED * is_unspaced(text[-1:]))


Derive = Callable[[Sequence[str], Sequence[str]], np.ndarray]
"""From the texts and the keys of some words to a value, or a row of them, for each."""


@dataclass(frozen=True, eq=False)
class LookUp:
    """A number for each of some keys, or of some `exact` spellings."""

    numbers: Mapping[str, int]
    default: int = 0
    exact: bool = False

    def __call__(self, texts: Sequence[str], keys: Sequence[str]) -> np.ndarray:
        found = map(self.numbers.get, texts if self.exact else keys, repeat(self.default))
        return np.fromiter(found, np.int32, len(keys))


class Words:
    """Columns with a row for each word, up to a `capacity`. Rows are only ever added."""

    def __init__(self, capacity: int) -> None:
        self.size = 0
        self.texts, self.keys = np.empty((2, capacity), object)
        self.shapes, self.traits = np.zeros((2, capacity), np.uint16)
        self._derived = WeakKeyDictionary[Derive, tuple[np.ndarray, int]]()
        self.add([BREAK, SPACE_WORD])

    def add(self, words: Iterable[Word]) -> None:
        cells: list[Any] = list(chain.from_iterable(words))
        new = slice(self.size, self.size + len(cells) // 4)
        self.texts[new], self.keys[new], self.shapes[new], self.traits[new] = (cells[at::4] for at in range(4))
        self.size = new.stop

    def rows(self, ids: np.ndarray) -> list[Word]:
        distinct, places = np.unique(ids, return_inverse=True)
        words = list(
            map(Word, *(column[distinct].tolist() for column in (self.texts, self.keys, self.shapes, self.traits)))
        )
        return list(map(words.__getitem__, places.tolist()))

    def look_up(self, derive: Derive) -> np.ndarray:
        """Return each row's value. Only the rows that are new since the last time are derived."""
        values, done = self._derived.get(derive) or (np.zeros(0), 0)
        if done < (size := self.size):
            new = derive(self.texts[done:size].tolist(), self.keys[done:size].tolist())
            values = values if done else np.zeros((len(self.texts), *new.shape[1:]), new.dtype)
            values[done:size] = new
            self._derived[derive] = values, size
        return values
