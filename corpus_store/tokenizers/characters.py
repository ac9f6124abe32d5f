"""What each character means for finding tokens and sentences, as a table that NumPy can index."""

import re
import sys
import unicodedata
from functools import cache

import numpy as np
import regex
from numpy.typing import NDArray

BLANK, STOP, FIRM_STOP, PERIOD, PAUSE, CLOSER, QUOTE, STRAIGHT_QUOTE = (1 << bit for bit in range(8))
LOWER, UPPER, DIGIT, IDEOGRAPH, THAI, SQUARE_BRACKET, RAISED = (1 << bit for bit in range(8, 15))

SOFT_HYPHEN = "\u00ad"

_DIRECTION_MARKS = r"\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069"
INVISIBLE = rf"\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u200b\ufeff\ud800-\udfff{_DIRECTION_MARKS}"
"""The body of a character class: what parts tokens as whitespace does, though `str.split` keeps it."""

STOPS = r"[[\p{Sentence_Terminal}\u0f0d-\u0f12\u17d5]--\u104a]"
"""A `regex.V1` character class: what can end a sentence. Tibetan marks can, the Burmese comma cannot."""

_MEMBERS = {
    BLANK: rf"[\s\x1c-\x1f{INVISIBLE}]",
    STOP: STOPS,
    FIRM_STOP: rf"[{STOPS}--[.!?]]",
    PERIOD: r"\.",
    CLOSER: r"[\p{Pe}\p{Pf}]",
    QUOTE: r"[\p{Quotation_Mark}--\p{Ps}]",
    STRAIGHT_QUOTE: r"[\x22＂]",
    PAUSE: r"[,;:，、；：\u104a]",
    LOWER: r"[\p{Ll}--\p{Georgian}]",
    UPPER: r"\p{Lu}",
    DIGIT: r"\d",
    IDEOGRAPH: r"[\p{Han}\p{Hiragana}\p{Katakana}]",
    THAI: r"[\p{Thai}\p{Lao}]",
    SQUARE_BRACKET: r"[\[\]]",
    RAISED: "[⁰¹²³⁴-⁹]",
}

_FILLER = re.compile(rf"(?<=.){SOFT_HYPHEN}|\u0640+(?=[^\W\u0640])")


def form_of(token: str) -> str:
    """Return a token composed (NFC), and without the soft hyphens and Arabic tatweels that only fill a line."""
    if SOFT_HYPHEN in token or "\u0640" in token:
        token = _FILLER.sub("", token)
    return unicodedata.normalize("NFC", token)


def kinds_of(text: str) -> NDArray[np.uint16]:
    """Return the flags above for each character of `text`."""
    return _table()[np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")]


@cache
def _table() -> NDArray[np.uint16]:
    table = np.zeros(sys.maxunicode + 1, np.uint16)
    # The planes beyond these hold no punctuation, spaces or cased letters.
    characters = np.arange(0x20000, dtype="<u4").tobytes().decode("utf-32-le", "surrogatepass")
    for flag, members in _MEMBERS.items():
        for run in regex.finditer(f"{members}+", characters, regex.V1):
            table[run.start() : run.end()] |= flag
    return table
