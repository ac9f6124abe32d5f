"""The terms of a model and their spellings."""

import zlib
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from corpus_store.normalize import term_key
from corpus_store.vocabulary import Shape

from .rows import Strings

SPACE = " "
"""The term that stands for a space between two words of a script that needs none."""


def loose_key(text: str) -> str:
    """Return a key that also ignores how a compound is joined: "sugar cane", "sugar-cane", "sugarcane"."""
    key = term_key(text)
    if not key[:1].isalpha() or not key[-1:].isalnum():
        return key
    return key.replace("-", "").replace(" ", "")


def key_hash(key: str) -> int:
    return zlib.crc32(key.encode(errors="surrogatepass"))


@dataclass(frozen=True)
class Lexicon:
    """Terms are numbered by falling frequency, after term 0, the sentence boundary.

    A term is one reading of a word or phrase (`Turkey` and `turkey` are two) with its inflected forms.
    """

    texts: Strings
    """The usual spelling of each term."""
    counts: np.ndarray
    shapes: np.ndarray
    content: np.ndarray
    """Whether a term is neither punctuation nor a function word."""
    inflected: np.ndarray
    """Whether it has been seen in more than one inflected form, as count nouns are."""
    spellings: Strings
    """Every spelling, grouped by term, each term's most frequent first."""
    spelling_terms: np.ndarray
    hashes: np.ndarray
    """Sorted hashes of the spellings' loose keys."""
    hashed_spellings: np.ndarray
    endings: Strings
    """The pairs of endings that inflect nouns, one after the other."""

    def __len__(self) -> int:
        return len(self.counts)

    def readings(self, text: str) -> list[int]:
        """Return the terms that `text` may spell, in any case, most frequent first."""
        key = loose_key(text)
        hash_ = np.uint32(key_hash(key))
        found = self.hashed_spellings[self.hashes.searchsorted(hash_) : self.hashes.searchsorted(hash_, "right")]
        return sorted(
            {int(self.spelling_terms[i]) for i in found.tolist() if loose_key(self.spellings[i]) == key} - {0}
        )

    def other_inflections(self, text: str) -> list[int]:
        """Return the common nouns that `text` would spell with another ending: "apples" for "apple"."""
        key, endings = term_key(text), self.endings.head(len(self.endings))
        swaps = [(ending, endings[index ^ 1]) for index, ending in enumerate(endings) if key.endswith(ending)]
        terms = {term for old, new in swaps for term in self.readings(key.removesuffix(old) + new)}
        return sorted(term for term in terms if self.content[term] and self.shapes[term] != Shape.CAPITAL)

    def forms(self, term: int) -> list[str]:
        """Return the ways in which the corpus writes a term, most frequent first."""
        first, last = self.spelling_terms.searchsorted(np.array([term, term + 1], np.int32))
        return [self.spellings[index] for index in range(first, last)]

    def is_word(self, terms: np.ndarray) -> np.ndarray:
        """Whether each term is a content word or phrase, and no number."""
        return np.asarray(self._words[terms])

    @cached_property
    def _words(self) -> np.ndarray:
        return np.asarray(self.content & (self.shapes > Shape.NUMBER))
