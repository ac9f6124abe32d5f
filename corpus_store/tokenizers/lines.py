"""Splits text into lines, and undoes hard wrapping."""

import re
import unicodedata
from itertools import pairwise, zip_longest

import regex

from .characters import INVISIBLE, SOFT_HYPHEN, STOPS
from .records import record_ends, start_afresh

MIN_COLUMNS = 50
"""Narrower text is taken for a list or verse."""

MAX_WIDTH = 132
"""Nobody wraps at more characters than this."""

WIDTH_QUANTILE = 0.9
"""Which of the long lines gives the width: not the longest, which may be a table row or an address."""

LONG_SHARE = 0.6
"""A line that fills this share of the width is long."""

FULL_SHARE = 0.6
"""Text is wrapped if this share of its long lines that stop mid-sentence had no room for the next word."""

_IDEOGRAPHS = r"\p{Han}\p{scx=Hiragana}\p{scx=Katakana}\uff01-\uff60"
_HYPHEN = f"[-\u2010{SOFT_HYPHEN}]"
_INVISIBLE = re.compile(f"[{INVISIBLE}]")
_ENDS_SENTENCE = regex.compile(rf"(?rV1)[{STOPS}:：][\p{{Pe}}\p{{Quotation_Mark}}]*").match
_FIRST_WORD = regex.compile(rf"\s*([{_IDEOGRAPHS}]|\p{{lb=SA}}{{1,15}}|[^\s{_IDEOGRAPHS}]+)").match
_SEAMLESS = regex.compile(rf"[{_IDEOGRAPHS}]\n|\n[{_IDEOGRAPHS}]|\w{_HYPHEN}\n\w").search
_BROKEN_WORD = regex.compile(rf"\w{_HYPHEN}\n\p{{Ll}}|\p{{L}}{{2}}{_HYPHEN}\n\w").search


def logical_lines(text: str) -> list[str]:
    """Return the lines of `text`, a hard-wrapped paragraph being one. Only blanks are changed or dropped."""
    lines = [line if line.isprintable() else _INVISIBLE.sub(" ", line) for line in text.splitlines()]
    soft_ends = _soft_ends(lines)
    if not soft_ends:
        return lines
    parts = []
    for index, line in enumerate(lines):
        parts += [line.strip(), _seam(line, lines[index + 1]) if index in soft_ends else "\n"]
    return "".join(parts).splitlines()


def unwrap(sentence: str) -> str:
    """Rejoin the lines of a text that was taken for one sentence. Records are set apart by empty lines instead."""
    lines = [line for line in sentence.splitlines() if line.strip()]
    hard_ends = record_ends(lines)
    seams = ("\n\n" if index in hard_ends else _seam(*pair) for index, pair in enumerate(pairwise(lines)))
    return "".join(line.strip() + seam for line, seam in zip_longest(lines, seams, fillvalue=""))


def _soft_ends(lines: list[str]) -> set[int]:
    """Return the indexes of the lines that the next line continues."""
    if len(lines) < 2:
        return set()
    lines = [unicodedata.normalize("NFC", line.rstrip()) for line in lines]
    hyphenated = {index for index, pair in enumerate(pairwise(lines)) if _breaks_a_word(*pair)}
    return hyphenated | _wrapped_ends(lines, hyphenated)


def _breaks_a_word(line: str, following: str) -> bool:
    """Whether a line ends inside a hyphenated word. A line of one word is rather a prefix in a list."""
    return " " in line.lstrip() and bool(_BROKEN_WORD(_around_break(line, following)))


def _wrapped_ends(lines: list[str], hyphenated: set[int]) -> set[int]:
    """Return the indexes of the lines that end only because the next word did not fit."""
    width = _wrapping_width(lines)
    if not width:
        return set()
    full, unfinished, hard_ends = set(hyphenated), set(), record_ends(lines)
    for index, line in enumerate(lines[:-1]):
        if line and index not in hard_ends and (word := _FIRST_WORD(lines[index + 1])):
            if len(line) + 1 + len(word[1]) > width:
                full.add(index)
            if len(line) >= LONG_SHARE * width and not _ENDS_SENTENCE(line):
                unfinished.add(index)
    if not unfinished or len(unfinished & full) < FULL_SHARE * len(unfinished):
        return set()
    if start_afresh([lines[index + 1] for index in unfinished]):
        return set()
    # Text that was wrapped by hand, or edited since, is ragged.
    return full | {index for index in unfinished if lines[index + 1].lstrip()[0].islower()}


def _wrapping_width(lines: list[str]) -> int | None:
    """Return the number of characters at which `lines` would be wrapped, if it is a plausible one."""
    long_lines = sorted((line for line in lines if len(line) >= MIN_COLUMNS / 2), key=len)
    if not long_lines:
        return None
    line = long_lines[int(WIDTH_QUANTILE * len(long_lines))]
    if len(line) > MAX_WIDTH:
        return None
    columns = len(line) + sum(unicodedata.east_asian_width(character) in "WF" for character in line)
    return len(line) if columns >= MIN_COLUMNS else None


def _seam(line: str, following: str) -> str:
    """Return what stood at a soft line break: nothing after a hyphen or in Chinese and Japanese."""
    return "" if _SEAMLESS(_around_break(unicodedata.normalize("NFC", line.rstrip()), following)) else " "


def _around_break(line: str, following: str) -> str:
    return f"{line[-3:]}\n{following.lstrip()[:1]}"
