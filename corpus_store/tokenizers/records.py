"""Tells lines that are records of their own, as in a log or a list, from wrapped prose, by how they begin.

Wrapping starts a line at any word of a sentence. Records start at the same place in each.
"""

from itertools import groupby

import regex

MIN_ALIKE = 3
"""This many lines in a row that open with a number, or with the same mark, are records."""

MIN_SAME_WORD = 5
"""So are this many that open with the same word. Fewer may, in prose, if it is a common one."""

MIN_OPENINGS = 8
"""Fewer lines than this may all start with a name or a number by chance."""

FRESH_SHARE = 0.9
"""Lines are records if this share of them start as no sentence goes on: with a capital, a digit or a mark."""

_OPENING = regex.compile(r"\s*(\p{L}[\p{L}\p{M}]*|.?)").match
_STARTS_AFRESH = regex.compile(r"\s*+[^\p{Ll}\p{Lo}]").match


def record_ends(lines: list[str]) -> set[int]:
    """Return the indexes of the lines that a record follows, in a run of lines that open alike."""
    ends: set[int] = set()
    start = 0
    for opening, run in groupby(map(_opening, lines)):
        end = start + len(list(run))
        if opening and end - start >= (MIN_SAME_WORD if opening[0].isalpha() else MIN_ALIKE):
            ends.update(range(start - 1, end - 1))
        start = end
    return ends


def start_afresh(lines: list[str]) -> bool:
    """Whether too few of `lines` start in lower case for them to continue sentences. Capitals alone prove nothing."""
    fresh = sum(1 for line in lines if _STARTS_AFRESH(line) and not line.isupper())
    return len(lines) >= MIN_OPENINGS and fresh >= FRESH_SHARE * len(lines)


def _opening(line: str) -> str:
    """Return the word or mark that a line opens with, or "0" for any number."""
    opening = match[1] if (match := _OPENING(line)) else ""
    return "0" if opening.isdigit() else opening
