"""Cuts one whitespace-delimited chunk into tokens, whatever its length and Unicode composition."""

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, chain

import regex

from ..normalize import UNSPACED_SCRIPTS
from .segmenter import Segmenter, WordSegmenter, cut_at

MAX_TOKEN_CHARS = 100
"""A longer token is no word: it is left out and counted."""

WINDOW_CHARS = 1000
"""The most that a segmenter sees at once. Sudachi refuses long input, and others take quadratic time."""

_TOO_MANY = f"{{{MAX_TOKEN_CHARS + 1},}}"
_ABSURD_RUN = regex.compile(
    rf"([\p{{P}}\p{{S}}]{_TOO_MANY}|[[\w+/=]--[\p{{Hangul}}{UNSPACED_SCRIPTS}]]{_TOO_MANY})", regex.V1
)
_WINDOW = regex.compile(rf".{{1,{WINDOW_CHARS}}}(?:$|(?<=[,;。、，།។။]))|.{{1,{WINDOW_CHARS}}}")


class ChunkCutter:
    """Guards a segmenter, which sees only composed text of bounded length."""

    def __init__(self, segmenter: Segmenter) -> None:
        self._words: Callable[[str], Sequence[str]]
        if isinstance(segmenter, WordSegmenter):
            self._words = segmenter.words
        else:
            self._words = lambda text: cut_at(text, chain.from_iterable(segmenter(text)))

    def cut(self, chunk: str) -> Sequence[str]:
        """Return non-empty pieces that add up to `chunk`."""
        composed = unicodedata.normalize("NFC", chunk)
        words = self._words(composed) if len(composed) <= MAX_TOKEN_CHARS else self._cut_long(composed)
        return words if composed == chunk else _cut_alike(chunk, words)

    def _cut_long(self, chunk: str) -> list[str]:
        words: list[str] = []
        for index, part in enumerate(_ABSURD_RUN.split(chunk)):
            if index % 2:
                words.append(part)
            else:
                for window in _WINDOW.findall(part):
                    words += self._words(window)
        return words


def _cut_alike(chunk: str, words: Sequence[str]) -> list[str]:
    """Cut `chunk` where its composed form was cut into `words`. Fully decomposed, the two line up."""
    offsets = {end: offset for offset, end in enumerate(_decomposed_ends(chunk), 1)}
    return cut_at(chunk, (offsets[end] for end in _decomposed_ends(words) if end in offsets))


def _decomposed_ends(pieces: Iterable[str]) -> Iterable[int]:
    return accumulate(len(unicodedata.normalize("NFD", piece)) for piece in pieces)
