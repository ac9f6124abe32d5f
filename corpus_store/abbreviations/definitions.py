"""The definitions in one text: "long form (SF)", "SF (long form)" and "(long form, SF)"."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import NamedTuple

import regex

from .alignment import align
from .forms import MAX_LONG, Span, last_clause, short_form_odds, shortens, with_prefix

OPENERS, CLOSERS = "([（［【〔", ")]）］】〕"
MAX_PARTS = 4
"""So many of the parts that commas and the like make in a bracket are read."""

UNUSUAL_PLACE = -1.5
"""The log odds of a short form anywhere but alone or first in its brackets."""
ATTACHED = -1.5
"""Those of brackets that touch a word of a script that has spaces, as in "poly(A)"."""
LEFT_OVER = -1.0
"""Those of each word but the first that stands before a long form in its brackets."""
TRANSLATION = 0.5
"""Those of capitals after a name in ideographs, as in "世界保健機関（WHO）", where no letter can agree."""
UNSURE_START = -1.0
"""Those of such a name after a comma or a number, where it may well have taken in a word too many."""
MAX_LABEL = 5
"""The characters that may stand before a short form in ideographs, in its brackets."""

_OPEN, _CLOSE = re.escape(OPENERS), re.escape(CLOSERS)
_PLAIN = rf"[^{_OPEN}{_CLOSE}]"
_LETTER_SOON = rf"(?=[^\w{_CLOSE}]{{0,3}}+[\d,'′]{{0,8}}+\W?[^\W\d])"
_CONTENT = rf"(?:{_PLAIN}{{1,200}}+|[{_OPEN}]{_PLAIN}{{0,30}}+[{_CLOSE}]){{1,5}}+"
_BRACKET = re.compile(rf"[{_OPEN}]{_LETTER_SOON}(?=({_CONTENT})[{_CLOSE}])")
_PART = re.compile(r"(?:[^,;:=，；：、،]|(?<=\S)[,:](?=\d))+")
_PADDING = ' \t\r\n\u00a0\u3000"“”„‘«»「」『』《》'
_CASED_LETTER = regex.compile(r"[\p{LC}\d]")
_MID_CLAUSE = regex.compile(r"[\p{LC}\d,，）)]")
_ACRONYM = regex.compile(r"\p{Lu}{2,8}")
# These patterns match backwards, from the end of a span.
_LAST_WORD = regex.compile(rf"(?r)[^\s\p{{Lo}}{_OPEN}{_CLOSE}{_PADDING}，、。：]+")
_IDEOGRAPHS = regex.compile(r"(?r)[\p{Han}\p{Katakana}ー・]+")


@dataclass(frozen=True, slots=True)
class Definition:
    """A short form and its long form, each with its character offsets, and how likely they are a pair."""

    short: str
    long: str
    short_span: Span
    long_span: Span
    score: float


class _Candidate(NamedTuple):
    log_odds: float
    short: Span
    long: Span


def find_definitions(text: str, min_score: float = 0.5) -> list[Definition]:
    """Return the abbreviations that `text` defines, in their order: at most one for each pair of brackets."""
    found = []
    for bracket in _BRACKET.finditer(text):
        best = max(_candidates(text, bracket.start(), bracket.span(1)), default=None)
        if best and (score := 1 / (1 + math.exp(-best.log_odds))) >= min_score:
            found.append(Definition(text[slice(*best.short)], text[slice(*best.long)], best.short, best.long, score))
    return found


def _candidates(text: str, opener: int, inside: Span) -> Iterator[_Candidate]:
    """Try each place where a short form may stand with each place where its long form may."""
    before = _trimmed(text, max(0, opener - MAX_LONG), opener)
    parts = [_trimmed(text, *part.span()) for part in islice(_PART.finditer(text, *inside), MAX_PARTS)]
    is_attached = opener and text[opener] in "([" and _CASED_LETTER.match(text, opener - 1)
    usual = ATTACHED if is_attached else 0.0
    for index, part in enumerate(parts):
        is_unusual = index or (len(parts) > 1 and text[slice(*part)].islower())  # "(e.g., ...)"
        yield from _aligned(text, part, before, usual + (UNUSUAL_PLACE if is_unusual else 0.0))
        if word := _after_label(text, part, before):
            yield from _aligned(text, word, before, usual + UNUSUAL_PLACE)
    for first, second in pairwise(parts):
        yield from _aligned(text, _last_word(text, second) or second, first, UNUSUAL_PLACE, fills=True)
        yield from _aligned(text, first, second, UNUSUAL_PLACE, fills=True)
    if word := _last_word(text, before):
        for part in dict.fromkeys([*parts, _trimmed(text, *inside)]):
            yield from _aligned(text, word, part, usual + UNUSUAL_PLACE, fills=True)
    yield from _translated(text, inside, before)


def _aligned(text: str, short: Span, within: Span, log_odds: float, fills: bool = False) -> Iterator[_Candidate]:
    """Yield the long form of `short` that ends `within` a span, if there is one. It may be due to fill the span."""
    form = text[slice(*short)]
    if (prior := short_form_odds(form)) is None or not (clause := last_clause(text, within, form)):
        return
    if not (alignment := align(form, text[slice(*clause)])):
        return
    start = with_prefix(text, clause, clause[0] + alignment.start, form)
    left_over = len(text[clause[0] : start].split()[1:]) if fills else 0
    if shortens(form, text[start : clause[1]]):
        yield _Candidate(log_odds + prior + alignment.log_odds + LEFT_OVER * left_over, short, (start, clause[1]))


def _translated(text: str, short: Span, before: Span) -> Iterator[_Candidate]:
    """Yield a whole run of ideographs as an acronym's long form, if it has about two for each capital."""
    if _ACRONYM.fullmatch(text, *short) and (name := _IDEOGRAPHS.match(text, *before)):
        capitals = short[1] - short[0]
        if capitals < len(name[0]) <= 2 * capitals + 2:
            is_unsure = name.start() and _MID_CLAUSE.match(text, name.start() - 1)
            yield _Candidate(TRANSLATION + (UNSURE_START if is_unsure else 0.0), short, name.span())


def _after_label(text: str, part: Span, before: Span) -> Span | None:
    """Return what may be a short form after a label, as in "(or EU)" and "（简称北大）"."""
    if ideographs := _IDEOGRAPHS.match(text, *part):
        start, end = ideographs.span()
        known = text[slice(*before)]
        start = 1 + max((place for place in range(start, end) if text[place] not in known), default=start - 1)
        return (start, end) if 1 < start - part[0] <= MAX_LABEL else None
    word = _last_word(text, part)
    return word if word and text[part[0] : word[0]].strip(_PADDING + ".")[-1:].isalpha() else None


def _last_word(text: str, span: Span) -> Span | None:
    """Return the last word of a span, if it has a capital after its first letter."""
    word = _LAST_WORD.match(text, *span)
    return word.span() if word and word[0][1:] != word[0][1:].lower() else None


def _trimmed(text: str, start: int, end: int) -> Span:
    """Return a span without the spaces and quotation marks around it."""
    end = start + len(text[start:end].rstrip(_PADDING))
    return end - len(text[start:end].lstrip(_PADDING)), end
