"""The plug-in contract, and what the built-in segmenters share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, pairwise

import regex

Segmenter = Callable[[str], Iterable[tuple[int, int]]]
"""Text in, the (start, end) character spans of its tokens out."""

_FOREIGN_TOKEN = r"""
    (?:Mrs?|Ms|Dr|Prof|St|Jr|No|Inc|Co|Ltd|vs)\.
  | (?:[A-Za-z]\.){2,}(?![A-Za-z]) | [A-Z]\.(?![a-z0-9])
  | [A-Za-z](?:\+\+|\#)(?![A-Za-z0-9])
  | ALNUM (?: ALNUM | \p{M} | (?<=\d)[.,．](?=\d) | (?<=\p{Latin})['’&_](?=\p{Latin}) )*
  | \X
"""


class WordSegmenter(ABC):
    """A segmenter that finds words as strings, which spares a build the detour through spans."""

    @abstractmethod
    def words(self, chunk: str) -> Sequence[str]:
        """Cut text that holds no whitespace into non-empty words that add up to it."""

    def __call__(self, text: str) -> list[tuple[int, int]]:
        return [
            span
            for chunk in regex.finditer(r"\S+", text)
            for span in pairwise(accumulate(map(len, self.words(chunk[0])), initial=chunk.start()))
        ]


class ScriptSegmenter(WordSegmenter):
    """Hands a library only the runs of the script it knows, so that foreign words and numbers stay whole.

    `letters` is the body of a character class, and `inner` one of what else may continue a run.
    """

    def __init__(self, letters: str, inner: str = "") -> None:
        foreign = _FOREIGN_TOKEN.replace("ALNUM", rf"[[\p{{L}}\p{{N}}]--[{letters}]]")
        pattern = rf"([{letters}][{letters}{inner}\p{{M}}]*)|({foreign})"
        self._find_runs = regex.compile(pattern, regex.V1 | regex.VERBOSE).findall

    @abstractmethod
    def cut(self, run: str) -> Iterable[str]:
        """Cut a run of the script into non-empty words that add up to it."""

    def words(self, chunk: str) -> Sequence[str]:
        words: list[str] = []
        for run, foreign in self._find_runs(chunk):
            if run:
                words += self.cut(run)
            else:
                words.append(foreign)
        return words


def cut_at(text: str, offsets: Iterable[int]) -> list[str]:
    """Cut `text` at each of `offsets`, which may repeat and come in any order."""
    inner = sorted({offset for offset in offsets if 0 < offset < len(text)})
    return [text[start:end] for start, end in pairwise([0, *inner, len(text)])]
