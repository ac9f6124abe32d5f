"""Finds where sentences end, for all the tokens of a shard at once."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .tokenizers import characters as kind

MAX_TOKENS = 300
"""Longer sentences are cut, so that text without punctuation still has sentences."""

MAX_TOKENS_BY_LANGUAGE = {"th": 60, "lo": 60}
"""Languages that end a sentence with a mere space, and so are always cut by length."""

CLAUSE_TOKENS = 6
"""A space between two chunks of this many tokens is as good a place to cut as any."""

CITATION_TOKENS = 12
"""The most tokens between the brackets of a citation mark."""


@dataclass(frozen=True)
class TokenMarks:
    """What sentence splitting needs to know of each token. Every array has the shape [n_tokens]."""

    first: NDArray[np.uint16]
    """The kind of its first character, in the flags of `tokenizers.characters`."""
    last: NDArray[np.uint16]
    """The kind of its last character."""
    glued: NDArray[np.bool_]
    """Whether it touches the token before it."""


def find_sentence_ends(marks: TokenMarks, line_ends: NDArray[np.int64], lang: str) -> NDArray[np.int64]:
    """Return the exclusive end of each sentence, given the rising ends of the non-empty lines."""
    if not len(line_ends):
        return line_ends
    ends = np.union1d(line_ends, _punctuated_ends(marks, line_ends))
    return _cap_lengths(ends, marks.glued, MAX_TOKENS_BY_LANGUAGE.get(lang, MAX_TOKENS))


def _punctuated_ends(marks: TokenMarks, line_ends: NDArray[np.int64]) -> NDArray[np.int64]:
    """Return the ends that a stop makes inside a line. An abbreviation is one token, and so is no stop."""
    kinds = marks.first & marks.last
    line_starts = np.append(0, line_ends[:-1])
    # A sentence takes in the stops, brackets, quotes and citation marks that trail its first stop.
    trailing = (kinds & kind.STOP > 0) | _closes(kinds, marks.glued, line_starts) | _cites(kinds, marks.glued)
    trailing[line_starts] = False
    run_ends = np.flatnonzero(trailing & ~np.append(trailing[1:], False)) + 1
    stops = np.flatnonzero(trailing & (kinds & kind.STOP > 0))
    ends = run_ends[np.searchsorted(run_ends, stops, side="right")]
    stops, ends = stops[ends < len(kinds)], ends[ends < len(kinds)]
    return ends[_ends_sentence(marks, stops, ends, line_starts)]


def _ends_sentence(
    marks: TokenMarks, stops: NDArray[np.int64], nexts: NDArray[np.int64], line_starts: NDArray[np.int64]
) -> NDArray[np.bool_]:
    """Judge each stop by the token before it and by the first token of what would be the next sentence."""
    before, stop, after = marks.last[stops - 1], marks.last[stops], marks.first[nexts]
    lines = np.searchsorted(line_starts, stops, side="right") - 1
    has_capitals = np.bitwise_or.reduceat(marks.first, line_starts)[lines] & kind.UPPER > 0
    goes_on = has_capitals & (after & kind.LOWER > 0)
    numbers_a_line = (before & kind.DIGIT > 0) & (stops == line_starts[lines] + 1)
    is_glued = marks.glued[nexts]
    is_doubtful = np.where(
        stop & kind.PERIOD,
        is_glued | numbers_a_line | (before & kind.THAI > 0),
        is_glued & (before & after & kind.IDEOGRAPH == 0),
    )
    return ((stop & kind.FIRM_STOP > 0) | ~(goes_on | is_doubtful)) & (after & kind.PAUSE == 0)


def _closes(kinds: NDArray[np.uint16], glued: NDArray[np.bool_], line_starts: NDArray[np.int64]) -> NDArray[np.bool_]:
    """Mark the closing brackets and quotes. Which way a quote faces depends on its place and language."""
    before_space = ~np.append(glued[1:], False)
    closes = (kinds & kind.CLOSER > 0) & (glued | before_space)
    quotes = np.flatnonzero(kinds & (kind.QUOTE | kind.CLOSER) == kind.QUOTE)
    closes[quotes] = glued[quotes] & before_space[quotes]
    straight = np.flatnonzero(kinds & kind.STRAIGHT_QUOTE)
    starts = line_starts[np.searchsorted(line_starts, straight, side="right") - 1]
    is_second = (np.arange(len(straight)) - np.searchsorted(straight, starts)) % 2 == 1
    closes[straight] |= is_second & (glued | before_space)[straight]
    return closes


def _cites(kinds: NDArray[np.uint16], glued: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Mark the tokens of citation marks that touch what they follow: [2], [note 1] and raised numbers."""
    cites = (kinds & kind.RAISED > 0) & glued
    brackets = np.flatnonzero(kinds & kind.SQUARE_BRACKET)
    opening, closing = brackets[:-1], brackets[1:]
    is_pair = (kinds[opening] & kind.CLOSER == 0) & (kinds[closing] & kind.CLOSER > 0)
    is_citation = is_pair & glued[opening] & (closing - opening - 1 <= CITATION_TOKENS)
    for start, end in zip(opening[is_citation].tolist(), closing[is_citation].tolist(), strict=True):
        cites[start : end + 1] = True
    return cites


def _cap_lengths(ends: NDArray[np.int64], glued: NDArray[np.bool_], limit: int) -> NDArray[np.int64]:
    """Cut each sentence of more than `limit` tokens at its best spaces, leaving no very short piece."""
    starts = np.append(0, ends[:-1])
    too_long = ends - starts > limit
    cuts = []
    shortest = limit // 4
    for start, end in zip(starts[too_long].tolist(), ends[too_long].tolist(), strict=True):
        merit = _cut_merit(glued[start:end])
        cut = 0
        while len(merit) - cut > limit:
            latest = min(cut + limit, len(merit) - shortest)
            cut = latest - int(merit[latest : cut + shortest : -1].argmax())
            cuts.append(start + cut)
    return np.union1d(ends, np.array(cuts, np.int64))


def _cut_merit(glued: NDArray[np.bool_]) -> NDArray[np.int64]:
    """Rate a cut before each token by the shorter of the chunks it parts: list items are short."""
    chunk_starts = np.flatnonzero(~glued[1:]) + 1
    lengths = np.minimum(np.diff(chunk_starts, prepend=0, append=len(glued)), CLAUSE_TOKENS)
    merit = np.zeros(len(glued), np.int64)
    merit[chunk_starts] = np.minimum(lengths[:-1], lengths[1:])
    return merit
