"""The characters, words and subwords of a name."""

from itertools import pairwise

import regex

from corpus_store.normalize import UNSPACED_SCRIPTS, term_key

NGRAM_SIZES = (1, 2, 3, 4, 5)

_LETTERS = rf"[[\p{{L}}\p{{N}}\p{{M}}]--[{UNSPACED_SCRIPTS}]]+"
_WORD = regex.compile(rf"(?V1){_LETTERS}|[{UNSPACED_SCRIPTS}]\p{{M}}*")
_TOKEN = regex.compile(rf"(?V1){_LETTERS}|\S")
_DIGIT = regex.compile(r"\d")


def split_words(text: str) -> tuple[str, ...]:
    """Cut a text into normalised words. In a script without spaces, each character stands for one."""
    return tuple(_WORD.findall(term_key(text)))


def token_ends(text: str) -> list[int]:
    """Return every offset at which a tokenizer might end a token."""
    return [token.end() for token in _TOKEN.finditer(text)]


def character_ngrams(name: str) -> list[str]:
    """Return the runs of characters in a name, whose ends are marked and whose digits are all alike."""
    text = f"^{_DIGIT.sub('0', term_key(name))}$"
    return [text[start : start + size] for size in NGRAM_SIZES for start in range(len(text) - size + 1)]


def word_ngrams(text: str) -> list[str]:
    """Return the words of a text, and its pairs of words, counting its two ends as words."""
    words = split_words(text)
    return [*words, *map(" ".join, pairwise(("^", *words, "$")))] if words else []
