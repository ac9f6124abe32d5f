"""The terms that defined abbreviations stand for."""

from collections.abc import Iterator, Sequence

from corpus_store.abbreviations import Abbreviation

from ...model.lexicon import Lexicon
from .joining import Shortening
from .usage import Usage, as_pairs

MIN_COVER, MIN_COSINE = 0.3, 0.4
"""A short form usually means its long form if that is in this share of its passages, or is used this alike."""


def abbreviated_terms(usage: Usage, abbreviations: Sequence[Abbreviation]) -> Iterator[Shortening]:
    """Pair the short and long forms that are both terms. "T" may be defined once, and mostly mean other things."""
    lexicon = usage.lexicon
    spelt = [(_term(lexicon, each.long), _term(lexicon, each.short), each) for each in abbreviations]
    found = [(long, short, each) for long, short, each in spelt if long and short and long != short]
    pairs = as_pairs((long, short) for long, short, _ in found)
    overlap = usage.overlap(pairs)
    is_usual = (overlap.both >= MIN_COVER * overlap.second) | (usage.cosines(pairs) >= MIN_COSINE)
    for (long, short, abbreviation), usual in zip(found, is_usual.tolist(), strict=True):
        yield Shortening(short, long, abbreviation.count, abbreviation.score, usual)


def _term(lexicon: Lexicon, text: str) -> int:
    """Return the content term that is spelt exactly so, or 0."""
    return next((term for term in lexicon.readings(text) if lexicon.content[term] and text in lexicon.forms(term)), 0)
