"""The runs of characters and of words in a name."""

from itertools import pairwise

import regex

from corpus_store.normalize import term_key

from ..learning.spelling import split_words

NGRAM_SIZES = (1, 2, 3, 4, 5)

_DIGIT = regex.compile(r"\d")


def character_ngrams(name: str) -> list[str]:
    """Return the runs of characters in a name, whose ends are marked and whose digits are all alike."""
    text = f"^{_DIGIT.sub('0', term_key(name))}$"
    return [text[start : start + size] for size in NGRAM_SIZES for start in range(len(text) - size + 1)]


def word_ngrams(text: str) -> list[str]:
    """Return the words of a text, and its pairs of words, counting its two ends as words."""
    words = split_words(text)
    return [*words, *map(" ".join, pairwise(("^", *words, "$")))] if words else []
