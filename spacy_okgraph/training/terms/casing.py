"""Capitals that say nothing about a word: at the start of a sentence, in a headline, or in a text all in capitals."""

import numpy as np

from corpus_store.blocks import BOUNDARY
from corpus_store.vocabulary import Shape

from .text import Stretch, Text
from .units import commonest

MIN_LOWER_SHARE = 0.05
"""A corpus with fewer words in lower case is written in capitals."""
MAX_SMALL_WORD = 4
"""The most letters of a word that a headline leaves in lower case."""
MIN_RAISED = 2
"""A headline has so many words with more capitals than usual after its first, and they are half of those with any."""

LOWER_CASE, CAPITALISED, UPPER_CASE = range(3)


def cases_of(texts: list[str]) -> np.ndarray:
    """Tell "us", "Us" and "US" apart."""
    cases = [
        LOWER_CASE if text.islower() else UPPER_CASE if text.isupper() and len(text) > 1 else CAPITALISED
        for text in texts
    ]
    return np.array(cases, np.uint8)


def mark_blind_capitals(text: Text) -> None:
    units, counts = text.units, text.counts()
    is_capital, is_lower = units.shapes == Shape.CAPITAL, units.shapes == Shape.LOWER
    if counts[is_lower].sum() < MIN_LOWER_SHARE * counts[is_capital].sum() and _is_upper_case(text, counts):
        units.shapes[is_capital | is_lower] = Shape.CASELESS
        return
    cases = cases_of(units.texts)
    is_raised = is_capital & (cases > cases[commonest(units.keys, counts)])
    is_prose = is_lower & (np.fromiter(map(len, units.texts), np.int64, len(units)) > MAX_SMALL_WORD)
    is_colon = units.among(":")

    def mark(stretch: Stretch) -> Stretch:
        words = stretch.units
        starts = np.flatnonzero(words[:-1] == BOUNDARY)
        openers = np.append(starts, np.flatnonzero(is_colon[words[:-2]])) + 1
        openers += (units.shapes[words[openers]] == Shape.PUNCTUATION) & (words[openers] != BOUNDARY)
        stretch.blind[openers] = True
        telling = is_capital[words] & ~stretch.blind
        capitals, raised, prose = (
            np.add.reduceat(marks, starts, dtype=np.int32)
            for marks in (telling, telling & is_raised[words], is_prose[words])
        )
        is_headline = (prose == 0) & (raised >= MIN_RAISED) & (2 * raised >= capitals)
        stretch.blind[:] |= np.repeat(is_headline, np.diff(starts, append=len(words)))
        stretch.blind[:] &= is_capital[words]
        return stretch

    text.rewrite(mark)


def truecase(text: Text) -> None:
    """Respell each unit whose capitals are blind as the corpus mostly writes it where they are not."""
    units = text.units
    blind = text.blind_counts()
    telling = text.counts() - blind
    usual = commonest(units.keys, telling)
    changing = np.flatnonzero((blind > 0) & (telling[usual] > telling))
    written, meant = (cases_of([units.texts[unit] for unit in some.tolist()]) for some in (changing, usual[changing]))
    changing = changing[(meant < UPPER_CASE) | (written == UPPER_CASE)]
    respelt = np.arange(len(units), dtype=np.int32)
    respelt[changing] = usual[changing]
    for stretch in text.stretches:
        stretch.units[stretch.blind] = respelt[stretch.units[stretch.blind]]


def _is_upper_case(text: Text, counts: np.ndarray) -> bool:
    """Whether the commonest words are in capitals throughout, unlike those of a list of names or of a Chinese text."""
    common = np.argsort(-counts * (text.units.shapes > Shape.NUMBER))[:100].tolist()
    return 2 * sum(text.units.texts[unit].isupper() for unit in common) > len(common)
