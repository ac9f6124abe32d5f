"""The words and the letter case of a name, with no tokenizer."""

import regex

from corpus_store.normalize import UNSPACED_SCRIPTS, term_key

_LETTERS = rf"[[\p{{L}}\p{{N}}\p{{M}}]--[{UNSPACED_SCRIPTS}]]+"
_WORD = regex.compile(rf"(?V1){_LETTERS}|[{UNSPACED_SCRIPTS}]\p{{M}}*")
_TOKEN = regex.compile(rf"(?V1){_LETTERS}|\S")


def split_words(text: str) -> tuple[str, ...]:
    """Cut a text into normalised words. In a script without spaces, each character stands for one."""
    return tuple(_WORD.findall(term_key(text)))


def token_ends(text: str) -> list[int]:
    """Return every offset at which a tokenizer might end a token."""
    return [token.end() for token in _TOKEN.finditer(text)]


def has_capital(name: str) -> bool:
    return name != name.lower()
