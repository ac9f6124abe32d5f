"""Tells the full stop of "vitamin D." from the period of "John F. Kennedy", by the words around it."""

import re
import unicodedata
from collections.abc import Callable, Collection
from functools import cache, partial

import regex

from .segmenter import CUT

ORDINAL_PERIOD = frozenset(
    {"bs", "cs", "da", "de", "et", "eu", "fi", "fo", "hr", "hu", "is", "lb", "lv", "nb", "pl", "sk", "sl", "sr", "tr"}
)
"""Languages that write an ordinal number with a period: am 3. Mai."""

CONTEXT_CHARS = 40
"""How far to either side of a period its neighbours are looked for."""

_AFTER_LETTER = r"(?<=[^\W\d_]\.)(?<!\w\w\.)|(?<=[\u0300-\u036f]\.)"
_AFTER_DIGIT = r"(?<=\d\.)(?<!\d{4}\.)"
_BEFORE = regex.compile(r"(?r)(?:(?P<word>\S+)\s+)?\S*?(?<![\w.])(?P<short>\p{L}|\d+)").match
_AFTER = regex.compile(
    r"(?:[\p{Pe}\p{Quotation_Mark}]|\[[^\]]*\])*(?:\s*$|\s+[\p{Ps}\p{Quotation_Mark}]*(?P<word>\w+[-.]?))"
).match
_WORDS = re.compile(r"\w+").findall
_LETTERED = re.compile(r"\b\w+ [^\W\d_](?![\w.'’-])").findall


class FinalPeriods:
    """Finds the periods after an initial or an ordinal number that end a sentence instead."""

    def __init__(self, lang: str, stop_words: Collection[str]) -> None:
        self._stop_words = stop_words
        after = f"{_AFTER_LETTER}|{_AFTER_DIGIT}" if lang in ORDINAL_PERIOD else _AFTER_LETTER
        self._period = re.compile(rf"\.(?:{after})(?![\w.,;:])")

    def mark(self, lines: list[str]) -> list[str]:
        """Put `CUT` before each such period in the lines of one text."""
        if not any(map(self._period.search, lines)):
            return lines
        text_words = cache(lambda: _words_of(_composed(" ".join(lines))))
        mark_period = partial(self._mark_period, text_words=text_words)
        return [self._period.sub(mark_period, line) for line in lines]

    def _mark_period(self, period: re.Match[str], text_words: Callable[[], set[str]]) -> str:
        line, place = period.string, period.start()
        before = _BEFORE(_composed(line[max(0, place - CONTEXT_CHARS) : place]))
        after = _AFTER(_composed(line[place + 1 : place + CONTEXT_CHARS]))
        if before and after and self._is_final(before["word"] or "", before["short"], after["word"], text_words):
            return CUT + "."
        return "."

    def _is_final(self, previous: str, short: str, following: str | None, text_words: Callable[[], set[str]]) -> bool:
        """Judge the period in "`previous` `short`. `following`"."""
        if following is None:
            return True
        if not previous or not following[0].isupper() or following.endswith((".", "-")):
            return False
        if short.isdigit():
            return previous not in self._stop_words and following.lower() in self._stop_words
        if following.lower() in self._stop_words:
            return True
        if previous.lower() not in self._stop_words and f"{previous} {short}" in text_words():
            return True
        follows_common_word = previous.islower() and previous.isalpha()
        if short.islower():
            return follows_common_word or previous[-1].isdigit()
        # A surname is neither in capitals nor a word that the text also has in lower case.
        return follows_common_word and (following.isupper() or following.lower() in text_words())


def _words_of(text: str) -> set[str]:
    """Return the words of a text, and the pairs such as "group B" whose letter has no period."""
    return {*_WORDS(text), *_LETTERED(text)}


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)
