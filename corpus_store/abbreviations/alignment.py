"""Find the long form that best accounts for the letters of a short form.

Schwartz and Hearst (2003) take the first alignment that they meet. Here each has log odds against chance, and
dynamic programming finds the best, so that initials go before letters inside words, as in Sohn et al. (2008).
"""

from bisect import bisect
from itertools import accumulate
from typing import NamedTuple

import regex

INITIAL = 2.5
"""A letter of the short form begins a word."""
MINOR_INITIAL = 1.2
"""It begins a number, or a word of up to `SHORT_WORD` small letters, such as "of"."""
NEXT_LETTER = 1.0
"""It follows the letter before it, as in "Dex" for "dexamethasone"."""
INNER_LETTER = 0.5
SYLLABLE = 2.5
"""It is one of many, as an ideograph is, and so seldom matches by chance wherever it stands."""
MISSING_LETTER, MISSING_DIGIT = -3.0, -0.7
SKIPPED_WORD, SKIPPED_SHORT_WORD = -1.5, -0.5
"""A word of the long form does not give its initial."""
SKIPPED_LAST_WORD = -0.7
"""What a word loses besides, if no later word gives a letter."""
COMMA = -1.0
SHORT_WORD = 3
MAX_PLACES = 12
"""A letter is sought at so many of its last places, which bounds the work on repetitive text."""

_WORD = regex.compile(r"\p{Han}|[\p{Katakana}ー]+|\p{N}+|\p{Lu}+(?!\p{Ll})|\p{L}[\p{Ll}\p{Lo}\p{M}]*(?:['’]\p{Ll}\b)?")
_SYLLABLE = regex.compile(r"[\p{Han}\p{Katakana}\p{Hangul}]")


class Alignment(NamedTuple):
    log_odds: float
    start: int
    """Where the long form's first word begins."""


def align(short: str, text: str) -> Alignment | None:
    """Return the best long form that ends where `text` ends. It begins with the short form's first letter."""
    lowered = _lower(text)
    first, *others = [letter for letter in _lower(short).lstrip("0123456789") if letter.isalnum()]
    if first not in lowered or sum(letter.isalpha() and letter not in lowered for letter in others) > 1:
        return None
    words = _Words(text)
    # For each place of the last letter matched so far, the best alignment that leads there.
    paths = {place: Alignment(gain, place) for place, gain in words.openings() if lowered[place] == first}
    for letter in others:
        missing = MISSING_DIGIT if letter.isdigit() else MISSING_LETTER
        longer = {place: Alignment(log_odds + missing, start) for place, (log_odds, start) in paths.items()}
        for place in _places(letter, lowered):
            for before, (log_odds, start) in paths.items():
                if before < place:
                    path = Alignment(log_odds + words.step(before, place), start)
                    longer[place] = max(path, longer.get(place, path))
        paths = longer
    ended = (Alignment(log_odds + words.rest(place), start) for place, (log_odds, start) in paths.items())
    return max(ended, default=None)


class _Words:
    """The words of a text, and the log odds of going from one of its letters to another."""

    def __init__(self, text: str) -> None:
        words = list(_WORD.finditer(text))
        self.text = text
        self.starts = [word.start() for word in words]
        self.initials = {word.start(): MINOR_INITIAL if _is_minor(word[0]) else INITIAL for word in words}
        costs = (SKIPPED_WORD if len(word[0]) > SHORT_WORD else SKIPPED_SHORT_WORD for word in words)
        self.skipped = [0.0, *accumulate(costs)]
        """The cost of skipping all the words before each."""

    def openings(self) -> list[tuple[int, float]]:
        """Return where a long form may begin, which is not at the "D" of "McDonald", and what that gains."""
        return [(place, gain) for place, gain in self.initials.items() if not self.text[place - 1 : place].islower()]

    def step(self, before: int, place: int) -> float:
        passed, reached = bisect(self.starts, before), bisect(self.starts, place)
        commas = COMMA * self.text.count(", ", before, place)
        if place in self.initials:
            return self.initials[place] + self.skipped[reached - 1] - self.skipped[passed] + commas
        gain = SYLLABLE if _SYLLABLE.match(self.text, place) else NEXT_LETTER if place == before + 1 else INNER_LETTER
        return gain + self.skipped[reached] - self.skipped[passed] + commas

    def rest(self, place: int) -> float:
        """Return the cost of the words after the last letter."""
        passed = bisect(self.starts, place)
        unused = self.skipped[-1] - self.skipped[passed] + SKIPPED_LAST_WORD * (len(self.starts) - passed)
        return unused + COMMA * self.text.count(", ", place)


def _is_minor(word: str) -> bool:
    return word.isdigit() or (len(word) <= SHORT_WORD and word.islower())


def _places(letter: str, text: str) -> list[int]:
    places: list[int] = []
    place = len(text)
    while len(places) < MAX_PLACES and (place := text.rfind(letter, 0, place)) >= 0:
        places.append(place)
    return places


def _lower(text: str) -> str:
    """Lower the case and keep the length, which only "İ" would change."""
    return text.replace("İ", "i").lower()
