"""The words of a passage as a tagger sees them."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Self

import numpy as np

from corpus_store.vocabulary import JOINERS, Shape

from ...text.passage import Passage
from ...text.words import BREAK_ID, SPACE_ID, UNSPACED
from .keys import hash_keys, key_of
from .vocabulary import ANY, BEYOND, CAPITAL, LOWER, UNKNOWN, UPPER, Vocabulary, case_of

PLAIN, HYPHEN, INNER_MARK = range(3)
_MARKS = dict.fromkeys([*JOINERS, *"&'/+_（） "], INNER_MARK) | dict.fromkeys("-‐‑", HYPHEN)
"""The punctuation that a name may have in it."""
MIN_HEADLINE_WORDS = 3


@dataclass(frozen=True)
class Tokens:
    """Each array has an entry for every word. The first and the last are breaks."""

    ids: np.ndarray
    """Its row among the passage's distinct words."""
    rows: np.ndarray
    hashes: np.ndarray
    powers: np.ndarray
    shapes: np.ndarray
    marks: np.ndarray
    cases: np.ndarray
    is_careless: np.ndarray
    """Whether its sentence has no capitals, or has them everywhere."""
    is_name: np.ndarray
    is_function: np.ndarray
    is_joining: np.ndarray
    is_unspaced: np.ndarray
    is_glued: np.ndarray
    """Whether it touches the word before it."""
    lengths: np.ndarray
    in_document: np.ndarray
    """A number that the word shares with all its repeats in the same document."""
    repeats: np.ndarray

    @classmethod
    def of(cls, passage: Passage, vocabulary: Vocabulary) -> Self:
        hashes, powers, written, marks = passage.look_up(_describe).T
        written, is_word = written.astype(np.int64), passage.shapes > Shape.NUMBER
        is_plain, is_headline = _careless_sentences(passage, vocabulary, hashes, written)
        cases = np.where(is_headline & (written != LOWER) | passage.opens & (written == CAPITAL), ANY, written)
        rows = vocabulary.look_up(hashes, cases, is_plain)
        rows = np.where((rows == UNKNOWN) & (cases == ANY), vocabulary.look_up(hashes, written, is_plain), rows)
        rows[passage.ids == BREAK_ID] = BEYOND
        is_noun = (vocabulary.cases[rows] == CAPITAL) & ~vocabulary.is_name[rows]  # As in German.
        is_new_name = (rows == UNKNOWN) & (written != LOWER) & ~is_headline
        is_name = np.where(
            is_plain | (cases == ANY), vocabulary.is_name[rows] | is_new_name, (written != LOWER) & ~is_noun
        )
        in_document = hashes + passage.docs.astype(np.uint64) * np.uint64(0x2545F4914F6CDD1D)
        _, distinct, repeats = np.unique(in_document, return_inverse=True, return_counts=True)
        return cls(
            ids=passage.ids,
            rows=rows,
            hashes=hashes,
            powers=powers,
            shapes=passage.shapes,
            marks=marks,
            cases=cases,
            is_careless=is_plain | is_headline,
            is_name=is_name & (passage.shapes > Shape.PUNCTUATION),
            is_function=is_word & ~vocabulary.is_content[rows],
            is_joining=is_word & vocabulary.is_joining[rows] & ~is_name,
            is_unspaced=passage.traits & UNSPACED > 0,
            is_glued=np.append(False, ~passage.spaced & (passage.ids > SPACE_ID))[:-1],
            lengths=passage.lengths * (passage.ids > SPACE_ID),
            in_document=distinct,
            repeats=repeats[distinct],
        )

    def __len__(self) -> int:
        return len(self.ids)

    def between_breaks(self, start: int, end: int) -> Self:
        """Return some of the words, with a break put on each side."""
        index = np.concatenate([[0], np.arange(start, min(end, len(self))), [0]])
        return type(self)(*(getattr(self, field.name)[index] for field in fields(self)))

    @cached_property
    def is_mark(self) -> np.ndarray:
        return np.asarray(self.shapes == Shape.PUNCTUATION)

    @cached_property
    def is_edge(self) -> np.ndarray:
        """Whether a name may begin or end with it."""
        return np.asarray(~self.is_mark & ~self.is_joining)

    def step(self, places: np.ndarray, direction: int) -> np.ndarray:
        """Return the next places on one side, standing still at a break."""
        return np.asarray(places + direction * (self.ids[places] != BREAK_ID))


def running(values: np.ndarray) -> np.ndarray:
    """Return sums such that those of the words from `first` to `last` are `sums[last + 1] - sums[first]`."""
    return np.concatenate([np.zeros((1, *values.shape[1:])), np.cumsum(values, axis=0, dtype=np.float64)])


def total(values: np.ndarray, first: np.ndarray, last: np.ndarray) -> np.ndarray:
    sums = running(values)
    return np.asarray(sums[last + 1] - sums[first])


def _describe(texts: Sequence[str], keys: Sequence[str]) -> np.ndarray:
    traits = np.array([(case_of(text), _MARKS.get(text, PLAIN)) for text in texts], np.uint64)
    return np.hstack([hash_keys(list(map(key_of, texts))), traits])


def _careless_sentences(
    passage: Passage, vocabulary: Vocabulary, hashes: np.ndarray, cases: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Mark the words of sentences without capitals, and of headlines, in which common words have them too."""
    rows = vocabulary.look_up(hashes, np.full(len(hashes), ANY), np.zeros(len(hashes), bool))
    is_capital, is_word = (cases == CAPITAL) | (cases == UPPER), np.isin(passage.shapes, (Shape.LOWER, Shape.CAPITAL))
    is_content = is_word & vocabulary.is_content[rows] & (passage.lengths > 1)
    kinds = is_capital, is_content & ~is_capital, is_capital & vocabulary.is_common[rows]
    capitals, small, raised = (np.bincount(passage.sentences, kind) for kind in kinds)
    is_headline = (small == 0) & (capitals >= MIN_HEADLINE_WORDS) & (2 * raised >= capitals)
    return (capitals == 0)[passage.sentences], is_headline[passage.sentences]
