"""The words, the pieces and the letter case of a name, with no tokenizer."""

from collections.abc import Callable

import regex

from corpus_store.normalize import UNSPACED_SCRIPTS, is_unspaced, term_key

MIN_PIECE, MAX_PIECE = 4, 20
"""The length of a known piece of an unknown word. In a script without spaces, one character is enough."""

_LETTERS = rf"[[\p{{L}}\p{{N}}\p{{M}}]--[{UNSPACED_SCRIPTS}]]+"
_WORD = regex.compile(rf"(?V1){_LETTERS}|[{UNSPACED_SCRIPTS}]\p{{M}}*")
_RUN = regex.compile(rf"(?V1){_LETTERS}|[{UNSPACED_SCRIPTS}]+")
_TOKEN = regex.compile(rf"(?V1){_LETTERS}|\S")


def split_words(text: str) -> tuple[str, ...]:
    """Cut a text into normalised words. In a script without spaces, each character stands for one."""
    return tuple(_WORD.findall(term_key(text)))


def words_of(name: str) -> list[str]:
    """Return the normalised runs of letters and digits in a name. Text without spaces is one run."""
    return _RUN.findall(term_key(name))


def known_pieces(name: str, is_known: Callable[[str], bool]) -> list[str]:
    """Cover each word of a name, from its end, with the longest known pieces: "winter" and "bourne"."""
    pieces = []
    for word in reversed(words_of(name)):
        shortest, end = 1 if is_unspaced(word) else min(MIN_PIECE, len(word)), len(word)
        while end >= shortest:
            starts = range(max(0, end - MAX_PIECE), end - shortest + 1)
            piece = next((word[start:end] for start in starts if is_known(word[start:end])), "")
            pieces += [piece] * bool(piece)
            end -= len(piece) or 1
    return pieces[::-1]


def token_ends(text: str) -> list[int]:
    """Return every offset at which a tokenizer might end a token."""
    return [token.end() for token in _TOKEN.finditer(text)]


def has_capital(name: str) -> bool:
    return name != name.lower()
