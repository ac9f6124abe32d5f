"""Number the terms, and index their spellings and their parts."""

from itertools import chain

import numpy as np

from corpus_store.blocks import BOUNDARY
from corpus_store.vocabulary import Shape

from ...model.lexicon import Lexicon, key_hash, literal_terms, lookup_key
from ...model.nesting import Nesting
from ...model.rows import Strings, spread
from .inflections import Rule
from .text import Text
from .units import commonest


class Numbering:
    """Terms are the lemmas that the text has, by themselves or inside phrases."""

    def __init__(self, text: Text, lemmas: np.ndarray, floors: np.ndarray) -> None:
        """A unit that the text has is ranked as if it had at least its floor of mentions."""
        self.units, self.counts = units, counts = text.units, text.counts()
        self.sizes = np.fromiter(map(len, units.parts), np.int64, len(units))
        self.starts = np.cumsum(self.sizes) - self.sizes
        self.parts = np.fromiter(chain.from_iterable(units.parts), np.int32, self.sizes.sum())
        is_used, inner = counts > 0, np.flatnonzero(counts)
        while len(inner := self._parts_of(inner)[1]):
            is_used[inner] = True
        is_cited = (units.keys == units.keys[lemmas]) & is_used
        usual = commonest(lemmas, is_cited * (counts - text.blind_counts() + (lemmas == np.arange(len(units))) + 1))
        usual = np.where(is_cited[usual], usual, lemmas)
        self.totals = np.bincount(usual, counts, len(units)).astype(np.int64)
        ranks = self.totals.copy()
        np.maximum.at(ranks, usual, floors * (counts > 0))
        self.hashes = np.fromiter(map(key_hash, units.key_ids), np.uint32, len(units.key_ids))[units.keys]
        found = np.setdiff1d(usual[is_used], BOUNDARY)
        self.usual = np.append(BOUNDARY, found[np.lexsort((units.shapes[found], self.hashes[found], -ranks[found]))])
        """The unit that spells each term."""
        self.ranks = ranks[self.usual]
        numbers = np.zeros(len(units), np.int32)
        numbers[self.usual] = np.arange(len(self.usual))
        self.terms = numbers[usual]
        """The term of each unit."""
        self.spelt = np.flatnonzero((self.terms > 0) & (is_used | (self.sizes == 0) | (usual == np.arange(len(units)))))

    def lexicon(self, names: np.ndarray, rules: list[Rule], cue_words: list[str]) -> Lexicon:
        units, usual, terms = self.units, self.usual, self.terms
        spelt = self.spelt[np.lexsort((-self.counts[self.spelt], terms[self.spelt]))]
        by_hash = np.argsort(self.hashes[spelt], kind="stable")
        inflected = np.zeros(len(usual), bool)
        inflected[terms[(self.counts > 0) & (units.keys != units.keys[usual[terms]])]] = True
        content = ((units.shapes != Shape.PUNCTUATION) & ~units.function)[usual]
        literal = literal_terms(content)
        literal[terms[np.isin(units.keys, [units.key_ids.get(lookup_key(word), 0) for word in cue_words])]] = True
        return Lexicon(
            texts=Strings.build(units.texts[unit] for unit in usual.tolist()),
            counts=self.totals[usual],
            shapes=units.shapes[usual],
            names=names[usual],
            content=content,
            literal=literal,
            inflected=inflected,
            spellings=Strings.build(units.texts[unit] for unit in spelt.tolist()),
            spelling_terms=terms[spelt],
            hashes=self.hashes[spelt][by_hash],
            hashed_spellings=by_hash.astype(np.int32),
            endings=Strings.build(ending for rule in rules for ending in rule),
        )

    def edges(self) -> np.ndarray:
        """Return the first and the last word of each term that has several: (terms, 2)."""
        owners, parts = self._parts_of(self.usual)
        is_word = self.units.shapes[parts] != Shape.PUNCTUATION
        owners, parts = owners[is_word], self.terms[parts[is_word]]
        edges = np.zeros((len(self.usual), 2), np.int32)
        edges[owners[::-1], 0], edges[owners, 1] = parts[::-1], parts
        return edges

    def nesting(self) -> Nesting:
        owners, parts = self._parts_of(self.usual)
        while (is_joined := self.sizes[parts] > 0).any():
            repeats = self.sizes[parts].clip(min=1)
            owners, inner = np.repeat(owners, repeats), self._parts_of(parts[is_joined])[1]
            parts = np.repeat(parts, repeats)
            parts[np.repeat(is_joined, repeats)] = inner
        return Nesting.build(len(self.usual), owners, self.terms[parts])

    def _parts_of(self, units: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the parts of some units, and before them the index of each one's unit."""
        owners, cells = spread(self.starts[units], self.sizes[units])
        return owners, self.parts[cells]
