"""The plug-in contract, and what the built-in segmenters share."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, chain, pairwise

import regex

Segmenter = Callable[[str], Iterable[tuple[int, int]]]
"""Text in, the (start, end) character spans of its tokens out."""

CUT = "\0"
"""Marks a place inside a chunk where a token must end. In the text itself this character is a blank."""

CACHED_RUNS = 1 << 16
MAX_CACHED_CHARS = 8
"""Longer runs of a script seldom come again."""

_FOREIGN_TOKEN = r"""
    (?:Mrs?|Ms|Dr|Prof|St|Jr|No|Inc|Co|Ltd|vs)\.
  | (?:[A-Za-z]\.){2,}(?![A-Za-z]) | [A-Z]\.(?![a-z0-9])  # U.S., J.
  | [A-Za-z](?:\+\+|\#)(?![A-Za-z0-9])                    # C++, C#
  | ALNUM (?: ALNUM | \p{M}
            | (?<=\d)[.,．](?=\d)                         # 3.5
            | (?<=\p{Latin})['’&_](?=\p{Latin})           # O'Neil, AT&T
            | \.(?=[a-z]) )*                              # Node.js
  | \X
"""


class WordSegmenter(ABC):
    """A segmenter that finds words as strings, many chunks at a time, which is faster than spans."""

    @abstractmethod
    def words(self, chunks: list[str]) -> Iterable[Sequence[str]]:
        """Cut each chunk, a text without whitespace, into non-empty words that add up to it."""

    def mark_cuts(self, lines: list[str]) -> list[str]:
        """Put `CUT` into the lines of a text wherever it takes more than a chunk to see that a token ends."""
        return lines

    def __call__(self, text: str) -> list[tuple[int, int]]:
        chunks = list(re.finditer(r"\S+", text))
        return [
            span
            for chunk, words in zip(chunks, self.words([chunk[0] for chunk in chunks]), strict=True)
            for span in pairwise(accumulate(map(len, words), initial=chunk.start()))
        ]


class PlugInSegmenter(WordSegmenter):
    """Adapts any `Segmenter`. Its spans may overlap or leave gaps: every edge of one is a cut."""

    def __init__(self, segmenter: Segmenter) -> None:
        self._segmenter = segmenter

    def words(self, chunks: list[str]) -> Iterable[Sequence[str]]:
        return [cut_at(chunk, chain.from_iterable(self._segmenter(chunk))) for chunk in chunks]


class ScriptSegmenter(WordSegmenter):
    """Hands a library only the runs of the script it knows, so that foreign words and numbers stay whole.

    `letters` is the body of a character class, and `inner` one of what else may continue a run.
    """

    def __init__(self, letters: str, inner: str = "") -> None:
        foreign = _FOREIGN_TOKEN.replace("ALNUM", rf"[[\p{{L}}\p{{N}}]--[{letters}]]")
        pattern = rf"([{letters}][{letters}{inner}\p{{M}}]*)|({foreign})"
        self._find_runs = regex.compile(pattern, regex.V1 | regex.VERBOSE).findall
        self._cut_cached = lru_cache(CACHED_RUNS)(lambda run: tuple(self.cut(run)))

    @abstractmethod
    def cut(self, run: str) -> Iterable[str]:
        """Cut a run of the script into non-empty words that add up to it."""

    def is_run(self, word: str) -> bool:
        """Whether the library could be handed all of `word`."""
        return self._find_runs(word) == [(word, "")]

    def words(self, chunks: list[str]) -> Iterable[Sequence[str]]:
        return map(self._cut_chunk, chunks)

    def _cut_chunk(self, chunk: str) -> list[str]:
        words: list[str] = []
        for run, foreign in self._find_runs(chunk):
            if foreign:
                words.append(foreign)
            else:
                words += self._cut_cached(run) if len(run) <= MAX_CACHED_CHARS else self.cut(run)
        return words


def cut_at(text: str, offsets: Iterable[int]) -> list[str]:
    """Cut `text` at each of `offsets`, which may repeat and come in any order."""
    inner = sorted({offset for offset in offsets if 0 < offset < len(text)})
    return [text[start:end] for start, end in pairwise([0, *inner, len(text)])]
