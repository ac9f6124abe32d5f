"""What a corpus knows of arbitrary names, looked up many at a time and with no tokenizer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import regex

from corpus_store.counting import run_starts
from corpus_store.normalize import UNSPACED_SCRIPTS, is_unspaced, term_key

from .model import Model
from .model.space import unit

MIN_PIECE, MAX_PIECE = 4, 20
"""The length of a known piece of an unknown word. In a script without spaces, one character is enough."""

_WORD = regex.compile(rf"(?V1)[{UNSPACED_SCRIPTS}]+|[[\p{{L}}\p{{N}}\p{{M}}]--[{UNSPACED_SCRIPTS}]]+")


def words_of(name: str) -> list[str]:
    """Return the normalised runs of letters and digits in a name."""
    return _WORD.findall(term_key(name))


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


@dataclass(frozen=True)
class Names:
    """The terms behind a list of names."""

    model: Model
    terms: np.ndarray
    """The term that each name spells, or 0 if the lexicon has none: (names,)."""
    owners: np.ndarray
    parts: np.ndarray
    """The terms with vectors that the names' words spell, in order, and in `owners` the name of each."""

    @classmethod
    def find(cls, model: Model, names: Sequence[str]) -> Self:
        words = [words_of(name) for name in names]
        pieces = {word: _pieces(model, word) for word in {word for row in words for word in row}}
        parts = [[term for word in row for term in pieces[word]] for row in words]
        return cls(
            model,
            np.array([_term(model, name) for name in names], np.int64),
            np.repeat(np.arange(len(names)), np.array([len(row) for row in parts], np.int64)),
            np.array([term for row in parts for term in row], np.int64),
        )

    def own_vectors(self) -> np.ndarray:
        """Return the vector of each name as a whole, or zeros: (names, dimensions)."""
        return (self.model.space[self.terms] * (self.terms > 0)[:, None]).astype(np.float32)

    def composed_vectors(self) -> np.ndarray:
        """Return the unit sum of each name's words, the rarer ones weighing more, or zeros."""
        vectors = self.model.space[self.parts]
        sums = np.zeros((len(self.terms), vectors.shape[1]), np.float32)
        if len(self.parts):
            rarity = np.log1p(self.parts, dtype=np.float32)[:, None]  # Ids rise with rarity.
            starts = run_starts(self.owners)
            sums[self.owners[starts]] = np.add.reduceat(rarity * vectors, starts)
        return unit(sums)

    def vectors(self) -> np.ndarray:
        """Return each name's own vector, else the composed one, else zeros."""
        own = self.own_vectors()
        return np.where(own.any(axis=1, keepdims=True), own, self.composed_vectors())


def name_vectors(model: Model, names: Sequence[str]) -> np.ndarray:
    """Return a unit vector for each name, or zeros if the corpus knows nothing of it: (names, dimensions)."""
    return Names.find(model, names).vectors()


def _term(model: Model, text: str) -> int:
    """Take the most frequent reading that is in lower case just if `text` is, else the most frequent."""
    lexicon = model.lexicon
    terms = [term for term in lexicon.readings(text) if lexicon.counts[term]]
    if len(terms) > 1:
        terms.sort(key=lambda term: lexicon.texts[term].islower() != text.islower())
    return terms[0] if terms else 0


def _pieces(model: Model, word: str) -> list[int]:
    """Return the terms with a vector that cover a word."""
    return [
        _term(model, piece) for piece in known_pieces(word, lambda piece: 0 < _term(model, piece) < len(model.space))
    ]
