"""Find the long form that best accounts for the letters of a short form.

Schwartz and Hearst (2003) take the first alignment that they meet. Here each has log odds against chance, and
dynamic programming finds the best, so that initials go before letters inside words, as in Sohn et al. (2008).
"""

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
MAX_PLACES = 16
"""A letter is sought at so many of its last places, which bounds the work on repetitive text."""

_WORD = regex.compile(r"\p{Han}|[\p{Katakana}ー]+|\p{N}+|\p{Lu}+(?!\p{Ll})|\p{L}[\p{Ll}\p{Lo}\p{M}]*(?:['’]\p{Ll}\b)?")
_SYLLABLE = regex.compile(r"[\p{Han}\p{Katakana}\p{Hangul}]")


class Alignment(NamedTuple):
    log_odds: float
    start: int
    """Where the long form's first word begins."""


def align(short: str, text: str) -> Alignment | None:
    """Return the best long form that ends where `text` ends. It begins with the short form's first letter.

    An alignment pays at its start for skipping every word, and is repaid for each word that gives its initial.
    """
    lowered = _lower(text)
    first, *others = [letter for letter in _lower(short).lstrip("0123456789") if letter.isalnum()]
    starts = [place for place in _places(first, lowered) if not text[place - 1 : place].islower()]
    if not starts or not _may_follow(others, lowered[starts[0] + 1 :], is_plain=short[1:].islower()):
        return None
    words = {word.start(): word[0] for word in _WORD.finditer(text, starts[0])}
    # For each place of the last letter matched so far, the best alignment that leads there.
    paths = {start: (_opening(text, words, start), start) for start in starts if start in words}
    for letter in others:
        missing = MISSING_DIGIT if letter.isdigit() else MISSING_LETTER
        longer = {place: (log_odds + missing, start) for place, (log_odds, start) in paths.items()}
        for place in _places(letter, lowered):
            if earlier := [path for before, path in paths.items() if before < place]:
                options = [_extended(max(earlier), _gain(text, words, place, INNER_LETTER))]
                if place - 1 in paths:
                    options.append(_extended(paths[place - 1], _gain(text, words, place, NEXT_LETTER)))
                longer[place] = max(*options, longer.get(place, options[0]))
        paths = longer
    ended = [_extended(path, SKIPPED_LAST_WORD * sum(at > place for at in words)) for place, path in paths.items()]
    return Alignment(*max(ended)) if ended else None


def _may_follow(letters: list[str], text: str, is_plain: bool) -> bool:
    """Rule out most brackets quickly. What is written as an ordinary word may miss no letter, and others one."""
    if is_plain:
        remaining = iter(text)
        return all(letter in remaining for letter in letters if letter.isalpha())
    return sum(letter.isalpha() and letter not in text for letter in letters) <= 1


def _opening(text: str, words: dict[int, str], start: int) -> float:
    skipped = sum(_skipping(word) for place, word in words.items() if place >= start)
    return _gain(text, words, start, INNER_LETTER) + skipped + COMMA * text.count(", ", start)


def _gain(text: str, words: dict[int, str], place: int, inside_word: float) -> float:
    if word := words.get(place):
        is_minor = word.isdigit() or (len(word) <= SHORT_WORD and word.islower())
        return (MINOR_INITIAL if is_minor else INITIAL) - _skipping(word)
    return SYLLABLE if not text.isascii() and _SYLLABLE.match(text, place) else inside_word


def _skipping(word: str) -> float:
    return SKIPPED_WORD if len(word) > SHORT_WORD else SKIPPED_SHORT_WORD


def _extended(path: tuple[float, int], gain: float) -> tuple[float, int]:
    return path[0] + gain, path[1]


def _places(letter: str, text: str) -> list[int]:
    places: list[int] = []
    place = len(text)
    while len(places) < MAX_PLACES and (place := text.rfind(letter, 0, place)) >= 0:
        places.append(place)
    return places[::-1]


def _lower(text: str) -> str:
    """Lower the case and keep the length, which only "İ" would change."""
    return text.replace("İ", "i").lower()
