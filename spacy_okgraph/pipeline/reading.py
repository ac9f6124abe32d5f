"""Texts as the words that a knowledge base's tokenizer finds in them, whatever tokens their Docs have."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate, chain, filterfalse, islice
from operator import attrgetter
from typing import Any, NamedTuple, Self

import numpy as np
import regex

from corpus_store.errors import InputError
from corpus_store.normalize import is_unspaced, term_key
from corpus_store.tokenizers import TokenizerSpec
from corpus_store.tokenizers.characters import INVISIBLE, STOPS
from corpus_store.vocabulary import Shape, shape_of

from ..model.lexicon import SPACE

CACHED_CHARS = 1_000_000
"""A reader forgets the chunks that it has cut when they add up to this many characters."""

_CHUNK = re.compile(rf"[^\s{INVISIBLE}]+[\s{INVISIBLE}]*")
_INK = re.compile(rf"[^\s{INVISIBLE}]+")
_STOP = regex.compile(f"{STOPS}+", regex.V1)
_OPENING = regex.compile(r"[\p{Quotation_Mark}:¿¡•*#>—]+")
_BORDER = "\n\n¶\n\n"
"""Stands around each text. It is a sentence of its own, so that nothing is matched across it."""


class Word(NamedTuple):
    text: str
    key: str
    joined: str
    """The key, with a space after it if the text has one."""
    shape: Shape
    width: int
    """The characters from its start to the next word's."""
    opens: bool
    """Whether a capital letter in the next word says nothing, as after a full stop or a quote mark."""


BREAK = Word("", "", "\n", Shape.PUNCTUATION, 0, True)
"""Follows each sentence."""
_SPACE = Word(SPACE, SPACE, SPACE, Shape.PUNCTUATION, 0, False)


@dataclass(frozen=True)
class Passage:
    """The words of some texts in one list, which has a `BREAK` before and after each sentence."""

    text: str
    words: list[Word]
    text_starts: np.ndarray

    @cached_property
    def starts(self) -> np.ndarray:
        """Where each word starts in `text`."""
        return np.cumsum(np.fromiter(chain([0], map(attrgetter("width"), self.words)), np.int64))

    def locate(self, runs: Sequence[tuple[int, int]]) -> list[list[int]]:
        """Given the first and last word of each run, return its text's index, and its offsets there."""
        first, last = np.array(runs, np.int64).reshape(-1, 2).T
        starts = self.starts[first]
        ends = self.starts[last] + np.array([len(self.words[i].text) for i in last.tolist()], np.int64)
        texts = self.text_starts.searchsorted(starts, "right") - 1
        return list(np.c_[texts, starts - self.text_starts[texts], ends - self.text_starts[texts]].tolist())


class Reader:
    """Cuts each distinct chunk, a run of characters with the white space after it, only once."""

    def __init__(self, spec: TokenizerSpec) -> None:
        self.spec = spec
        self._chunks: dict[str, list[Word]] = {}
        self._chars = 0

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> Self:
        return cls(TokenizerSpec.from_dict(state))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.spec,)

    def check(self, spec: TokenizerSpec) -> None:
        """Refuse to mix what was learnt with two tokenizers."""
        if spec != self.spec:
            raise InputError(
                "This component has learnt with another language or tokenizer. Add a second component."
            )

    def read(self, texts: Sequence[str]) -> Passage:
        border = _BORDER.lstrip()
        text = border + _BORDER.join(texts) + _BORDER
        chunks = _CHUNK.findall(text)
        if self._chars > CACHED_CHARS:
            self._chunks, self._chars = {}, 0
        known = self._chunks
        if new := list(dict.fromkeys(filterfalse(known.__contains__, chunks))):
            known.update(zip(new, self._cut(new), strict=True))
            self._chars += sum(map(len, new))
        starts = accumulate((len(each) + len(_BORDER) for each in texts), initial=len(border))
        words = list(chain.from_iterable(map(known.__getitem__, chunks)))
        return Passage(text, words, np.fromiter(starts, np.int64))

    def _cut(self, chunks: list[str]) -> Iterable[list[Word]]:
        inks = _INK.findall(" ".join(chunks))
        pieces, sizes = self.spec.load().cut(inks)
        remaining = iter(pieces)
        for chunk, ink, size in zip(chunks, inks, sizes, strict=True):
            *inner, last = islice(remaining, size)
            words: list[Word] = []
            for piece in inner:
                words += _words(piece, "")
            words += _words(last, chunk[len(ink) :])
            yield words


def spelling_key(text: str) -> str:
    """Return what the `joined` keys of the words of `text` add up to."""
    return " ".join(map(term_key, text.split()))


@lru_cache(1 << 16)
def _words(text: str, blank: str) -> tuple[Word, ...]:
    """Return a token and the `blank` after it as a word, with any `BREAK` or space that follows."""
    key, shape, lines = term_key(text) or text, shape_of(text), blank.count("\n")
    is_mark = shape == Shape.PUNCTUATION
    opens = lines > 0 or (is_mark and _OPENING.fullmatch(text) is not None)
    unspaced = is_unspaced(text[-1:])
    word = Word(text, key, f"{key} " if blank and not unspaced else key, shape, len(text) + len(blank), opens)
    if lines > 1 or (lines and unspaced) or (is_mark and _STOP.fullmatch(text)):
        return word, BREAK
    return (word, _SPACE) if unspaced and " " in blank else (word,)
