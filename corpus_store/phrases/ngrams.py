"""The frequent n-grams that could be phrases, counted one length at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from ..blocks import Block
from ..counting import Counts, find, pack, unpack
from ..vocabulary import JOINERS, Shape, Vocabulary
from ..workers import Workers


class Grammar:
    """Where a phrase may start, and which token may come next."""

    def __init__(self, vocabulary: Vocabulary, min_count: int) -> None:
        self.vocabulary = vocabulary
        self.joiner = np.array([form in JOINERS for form in vocabulary.forms])
        frequent = vocabulary.written_counts + vocabulary.counts >= min_count
        self.word = frequent & (vocabulary.shapes != Shape.PUNCTUATION)

    def starts(self, words: np.ndarray) -> np.ndarray:
        """Return the positions of content words, and of function words that open a compound."""
        vocabulary = self.vocabulary
        can_start = self.word & (vocabulary.shapes != Shape.NUMBER)
        found = (can_start & ~vocabulary.function)[words]
        before_joiner = np.flatnonzero(self.joiner[words]) - 1
        found[before_joiner] = can_start[words[before_joiner]]
        return np.flatnonzero(found).astype(np.int32)

    def continues(self, tokens: np.ndarray, starts: np.ndarray, length: int) -> np.ndarray:
        """Whether the n-gram at each start may grow to `length` tokens."""
        vocabulary, at = self.vocabulary, starts + (length - 1)
        previous, word, glued = tokens[at - 1] >> 1, tokens[at] >> 1, (tokens[at] & 1) == 1
        in_compound = self.joiner[previous] | self.joiner[word]
        apart = ~glued & (in_compound | vocabulary.unspaced[previous] & vocabulary.unspaced[word])
        # Only names and compounds hold function words: "Bank of England", "out-of-domain".
        idle = vocabulary.function[word] & ~in_compound & (vocabulary.shapes[tokens[starts] >> 1] == Shape.LOWER)
        return (self.word[word] | self.joiner[word] & ~self.joiner[previous]) & ~apart & ~idle


@dataclass(frozen=True)
class NgramTable:
    """A trie. Level 0 counts single tokens by id; the keys of level n pack an index into level n - 1 and a token.

    Tokens after the first keep their spacing bit, so an n-gram can be spelt exactly.
    """

    levels: list[Counts]

    @classmethod
    def count(
        cls, blocks: Sequence[Block], grammar: Grammar, max_length: int, min_count: int, workers: Workers
    ) -> Self:
        """Count n-grams of up to `max_length` tokens, growing only those that reach `min_count`."""
        counts = grammar.vocabulary.counts
        table = cls([Counts(np.arange(len(counts)), counts)])

        def begin(block: Block) -> Cursor:
            words = grammar.vocabulary.truecase(block)
            starts = grammar.starts(words)
            return Cursor(block.tokens, starts, words[starts])

        def grown(cursor: Cursor) -> np.ndarray:
            """Drop the n-grams that proved rare or cannot grow, and return the keys of the next length."""
            if (length := len(table.levels)) > 1:
                cursor.advance(table, length)
            cursor.keep(grammar.continues(cursor.tokens, cursor.starts, length + 1))
            return cursor.next_keys(length + 1)

        cursors = list(workers.threaded(begin, blocks))
        for _ in range(max_length - 1):
            shards = workers.map(Counts.of, workers.threaded(grown, cursors), threads=True)
            table.levels.append(Counts.merge(shards).at_least(min_count))
        return table

    def ngrams(self, length: int) -> np.ndarray:
        """Return the tokens of all n-grams of one length: (n-grams, length)."""
        index, columns = np.arange(len(self.levels[length - 1].keys)), []
        for level in self.levels[length - 1 : 0 : -1]:
            index, token = unpack(level.keys[index])
            columns.append(token)
        return np.column_stack([index * 2, *reversed(columns)])

    def count_of(self, ngrams: np.ndarray) -> np.ndarray:
        """Return the count of each row of tokens, or 0 if it is not in the table."""
        index = ngrams[:, 0] >> 1
        for level, tokens in zip(self.levels[1:], ngrams.T[1:], strict=False):
            index = find(level.keys, pack(index, tokens))
        return np.append(self.levels[ngrams.shape[1] - 1].totals, 0)[index]

    def walk(self, cursor: "Cursor") -> Iterator[tuple[int, "Cursor"]]:
        """Yield each length from 2 up, with the cursor on the n-grams of that length that the table has."""
        for length in range(2, len(self.levels) + 1):
            cursor.advance(self, length)
            yield length, cursor


@dataclass
class Cursor:
    """N-grams under way in one block: where each starts, and its index in the trie's current level."""

    tokens: np.ndarray
    starts: np.ndarray
    index: np.ndarray

    def keep(self, mask: np.ndarray) -> None:
        self.starts, self.index = self.starts[mask], self.index[mask]

    def next_keys(self, length: int) -> np.ndarray:
        return pack(self.index, self.tokens[self.starts + (length - 1)])

    def advance(self, table: NgramTable, length: int) -> None:
        self.index = find(table.levels[length - 1].keys, self.next_keys(length)).astype(np.int32)
        self.keep(self.index >= 0)
