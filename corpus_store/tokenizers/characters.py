"""What each character means for finding tokens and sentences, as a table that NumPy can index."""

import sys
from functools import cache

import numpy as np
import regex
from numpy.typing import NDArray

BLANK, STOP, FIRM_STOP, PERIOD, PAUSE, CLOSER, QUOTE, STRAIGHT_QUOTE = (1 << bit for bit in range(8))
LOWER, UPPER, DIGIT, IDEOGRAPH, THAI = (1 << bit for bit in range(8, 13))

INVISIBLE = r"\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u200b\ufeff\ud800-\udfff"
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
}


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
