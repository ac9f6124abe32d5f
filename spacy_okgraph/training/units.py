"""The phrased corpus with each way of spelling one reading of a word or phrase made one unit."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from corpus_store.blocks import Block
from corpus_store.phrases import PhrasedCorpus
from corpus_store.vocabulary import Shape, sentence_openers

from ..model.lexicon import SPACE, loose_key

MIN_READING = 2
"""Uses inside a sentence that make a letter case a reading of its own."""


@dataclass(frozen=True)
class Units:
    """Units are numbered as the corpus's tokens, then its phrases, then `SPACE`."""

    texts: list[str]
    keys: list[str]
    shapes: np.ndarray
    content: np.ndarray
    unspaced: np.ndarray
    readings: np.ndarray
    """The unit that stands for each: "Guinea-Bissau" for "Guinea Bissau", "walrus" for a lone "WALRUS"."""
    spelling_counts: np.ndarray
    counts: np.ndarray
    """Of readings, like `opening_counts` and `blocks`."""
    opening_counts: np.ndarray
    blocks: list[np.ndarray]

    @classmethod
    def of(cls, corpus: PhrasedCorpus) -> Self:
        """Take over the tokens of `corpus`, whose blocks are left without them to free their memory."""
        vocabulary, (first, last) = corpus.vocabulary, corpus.edges.T
        texts = [*vocabulary.forms, *corpus.texts, SPACE]
        is_name = (vocabulary.shapes[last] == Shape.CAPITAL) & (vocabulary.shapes[first] != Shape.CASELESS)
        phrase_shapes = np.where(is_name, np.uint8(Shape.CAPITAL), vocabulary.shapes[first])
        shapes = np.concatenate([vocabulary.shapes, phrase_shapes, np.zeros(1, np.uint8)])
        content = (shapes != Shape.PUNCTUATION) & ~np.pad(vocabulary.function, (0, len(first) + 1))
        starts, ends = (np.r_[vocabulary.unspaced, vocabulary.unspaced[edge], False] for edge in (first, last))
        counts, opening = np.zeros((2, len(texts)), np.int64)
        blocks = []
        for index, block in enumerate(corpus.blocks):
            units = block.forms
            spaces = np.flatnonzero(ends[units[:-1]] & starts[units[1:]] & ~block.glued[1:]) + 1
            blocks.append(units := np.insert(units, spaces, len(texts) - 1))
            corpus.blocks[index] = Block(block.tokens[:0].copy(), block.sentences, block.documents)
            counts += np.bincount(units, minlength=len(texts))
            opening += np.bincount(units[sentence_openers(units, shapes)], minlength=len(texts))
        keys = list(map(loose_key, texts))
        readings = _readings(texts, keys, counts, counts - opening)
        for units in blocks:
            units[:] = readings[units]
        totals, openings = (np.bincount(readings, c, len(texts)).astype(np.int64) for c in (counts, opening))
        return cls(texts, keys, shapes, content, starts | ends, readings, counts, totals, openings, blocks)


def _readings(texts: list[str], keys: list[str], counts: np.ndarray, inside: np.ndarray) -> np.ndarray:
    """Map each unit to the most frequent one with its key and letter case, or with its key if that case is rare."""
    usual: dict[str, int] = {}
    usual_in_case: dict[tuple[str, bool, bool], int] = {}
    readings = list(range(len(keys)))
    established = (inside >= MIN_READING).tolist()
    for unit in np.argsort(-counts, kind="stable").tolist():
        if key := keys[unit]:
            reading = usual.setdefault(key, unit)
            case = key, texts[unit].islower(), texts[unit].isupper()
            if reading == unit or established[unit]:
                usual_in_case.setdefault(case, unit)
            readings[unit] = usual_in_case.get(case, reading)
    return np.array(readings, np.int32)
