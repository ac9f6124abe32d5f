"""The terms of a model and their spellings."""

import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from corpus_store.counting import pack, unpack
from corpus_store.normalize import term_key, without_optional_letters
from corpus_store.vocabulary import Shape

from .rows import Strings, matches

SPACE = " "
"""The term that stands for a space between two words of a script that needs none."""
LITERAL_TERMS = 600
"""So many of the most frequent terms stay in a pattern, whatever they are."""

_GAP_BY_LETTER = re.compile(r"[- ](?=[^\W\d])|(?<=[^\W\d])[- ]")


def loose_key(text: str) -> str:
    """Return a key that also ignores how a compound is joined: "sugar cane", "sugar-cane", "sugarcane"."""
    key = term_key(text)
    if not key[:1].isalpha() or not key[-1:].isalnum():
        return key
    return key.replace("-", "").replace(" ", "")


def lookup_key(text: str) -> str:
    """Return a key that also ignores the marks and letters that writers treat as optional: "ёж", "еж"."""
    return text.lower() if text.isascii() and text.isalpha() else levelled(loose_key(text))


def levelled(key: str) -> str:
    """Make a lookup key of a loose one. A number may be joined to a word in any way too: "5-HT", "5HT"."""
    return without_optional_letters(_GAP_BY_LETTER.sub("", key) if key[:1].isdigit() else key)


def literal_terms(content: np.ndarray) -> np.ndarray:
    """Mark the terms that stay in a pattern without any hint, given which are content words."""
    return np.asarray(~content | (np.arange(len(content)) < LITERAL_TERMS))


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
    names: np.ndarray
    """Whether a term's capitals make it a name, which those of a German noun do not."""
    content: np.ndarray
    """Whether a term is neither punctuation nor a function word."""
    literal: np.ndarray
    """Whether it stays in a pattern, as function words, the commonest others and those of the hints do."""
    inflected: np.ndarray
    """Whether it has been seen in more than one inflected form, as count nouns are."""
    spellings: Strings
    """Every spelling, grouped by term, each term's most frequent first."""
    spelling_terms: np.ndarray
    hashes: np.ndarray
    """Sorted hashes of the spellings' lookup keys."""
    hashed_spellings: np.ndarray
    endings: Strings
    """The pairs of endings that inflect nouns, one after the other."""

    def __len__(self) -> int:
        return len(self.counts)

    def readings(self, text: str) -> list[int]:
        """Return the terms that `text` may spell, in any case, most frequent first."""
        key = lookup_key(text)
        hash_ = np.uint32(key_hash(key))
        found = self.hashed_spellings[self.hashes.searchsorted(hash_) : self.hashes.searchsorted(hash_, "right")]
        return sorted(
            {int(self.spelling_terms[i]) for i in found.tolist() if lookup_key(self.spellings[i]) == key} - {0}
        )

    def all_readings(self, texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """Find the `readings` of many texts at once. Return for each reading the index of its text, and the term."""
        keys = [lookup_key(text) for text in texts]
        owners, cells = matches(self.hashes, np.array([key_hash(key) for key in keys], np.uint32))
        spellings = self.hashed_spellings[cells]
        pairs = zip(owners.tolist(), spellings.tolist(), strict=True)
        fits = np.array([lookup_key(self.spellings[spelling]) == keys[owner] for owner, spelling in pairs], bool)
        terms = self.spelling_terms[spellings]
        return unpack(np.unique(pack(owners, terms)[fits & (terms > 0)]))

    def in_any_case(self, terms: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return `all_readings` of the usual spellings of some terms. Each term is looked up only once."""
        known, wanted = self._term_readings, terms.tolist()
        new: dict[int, list[int]] = {term: [] for term in wanted if term not in known}
        owners, readings = self.all_readings([self.texts[term] for term in new])
        for term, reading in zip(np.array(list(new))[owners].tolist(), readings.tolist(), strict=True):
            new[term].append(reading)
        known.update(new)
        found = [known[term] for term in wanted]
        return np.repeat(np.arange(len(found)), list(map(len, found))), np.fromiter(chain.from_iterable(found), int)

    def other_inflections(self, text: str) -> list[int]:
        """Return the common nouns that `text` would spell with another ending: "apples" for "apple"."""
        key, endings = term_key(text), self.endings.head(len(self.endings))
        swaps = [(ending, endings[index ^ 1]) for index, ending in enumerate(endings) if key.endswith(ending)]
        terms = {term for old, new in swaps for term in self.readings(key.removesuffix(old) + new)}
        return sorted(term for term in terms if self.content[term] and not self.names[term])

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

    @cached_property
    def _term_readings(self) -> dict[int, list[int]]:
        return {}
