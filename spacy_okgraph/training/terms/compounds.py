"""Words that are written with marks inside them: "5-fluorouracil", "Guinea-Bissau", "benzo(a)pyrene"."""

import re
from functools import partial

import numpy as np

from corpus_store.counting import Counts
from corpus_store.vocabulary import Shape

from .text import Runs, Stretch, Text
from .units import HYPHENS

MAX_TOKENS = 25
"""A longer run is a code or a sequence, whose tokens stay apart."""

_WORD, _NUMBER, _HYPHEN, _OPENER, _CLOSER, _OTHER = b"wn-()."
_BRACKETED = re.compile(rb"(?:[wn]+-?)*(?:\([wn-]*\)-?(?:[wn]+-?)*)+(?<!-)")


def join_compounds(text: Text, min_count: int) -> None:
    """Join every run of words and hyphens that touch, and those with brackets that occur `min_count` times."""
    runs = text.each(partial(_bracketed, kinds=_kinds(text)))
    hashes = [stretch.hashes(found) for stretch, found in zip(text.stretches, runs, strict=True)]
    counts = Counts.of(np.concatenate(hashes))
    text.join([found.where(counts[some] >= min_count) for found, some in zip(runs, hashes, strict=True)])
    text.join(text.each(partial(_hyphenated, kinds=_kinds(text))))


def _kinds(text: Text) -> np.ndarray:
    """Return a letter for each unit. In a script without spaces, touching says nothing."""
    units = text.units
    conditions = [units.unspaced, units.shapes > Shape.NUMBER, units.shapes == Shape.NUMBER]
    conditions += [units.among(HYPHENS), units.among("(["), units.among(")]")]
    return np.select(conditions, [_OTHER, _WORD, _NUMBER, _HYPHEN, _OPENER, _CLOSER], _OTHER).astype(np.uint8)


def _hyphenated(stretch: Stretch, kinds: np.ndarray) -> Runs:
    letters, glued = kinds[stretch.units], stretch.glued
    hyphens = np.flatnonzero(letters == _HYPHEN)
    before, after = letters[hyphens - 1], letters[hyphens + 1]
    hyphens = hyphens[glued[hyphens] & glued[hyphens + 1] & np.isin([before, after], (_WORD, _NUMBER)).all(axis=0)]
    first = np.flatnonzero(np.diff(hyphens, prepend=-3) != 2)
    runs = Runs(hyphens[first] - 1, 2 * np.diff(first, append=len(hyphens)) + 1)
    positions, offsets = runs.covered()
    has_word = np.logical_or.reduceat(letters[positions] == _WORD, offsets)
    return runs.where(has_word & (runs.lengths <= MAX_TOKENS))


def _bracketed(stretch: Stretch, kinds: np.ndarray) -> Runs:
    """Find the runs without spaces whose brackets are balanced, but for a word and its citation mark: "Spain[2]"."""
    letters = kinds[stretch.units]
    usable = letters != _OTHER
    goes_on = np.append(False, stretch.glued[1:] & usable[1:] & usable[:-1])
    inner = np.flatnonzero(goes_on[:-1] & goes_on[1:] & ((letters[:-1] == _OPENER) | (letters[:-1] == _CLOSER)))
    bounds = np.flatnonzero(~goes_on)
    chunks = np.unique(bounds.searchsorted(inner, "right") - 1)
    starts, ends, line = bounds[chunks], bounds[chunks + 1], letters.tobytes()
    short = ends - starts <= MAX_TOKENS
    found = [
        (match.start(), len(match[0]))
        for start, end in zip(starts[short].tolist(), ends[short].tolist(), strict=True)
        if (match := _BRACKETED.search(line, start, end)) and _is_word(match[0])
    ]
    return Runs(*np.array(found, np.int64).reshape(-1, 2).T)


def _is_word(letters: bytes) -> bool:
    has_word_outside = _WORD in re.sub(rb"\(.*?\)", b"", letters)
    return has_word_outside and not re.search(rb"w\([n-]+\)$", letters)
