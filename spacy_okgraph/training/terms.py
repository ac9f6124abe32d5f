"""From tokens and phrases to terms: one for each reading, with its spellings and inflected forms."""

from dataclasses import dataclass

import numpy as np

from corpus_store.blocks import BOUNDARY, Block
from corpus_store.phrases import PhrasedCorpus
from corpus_store.vocabulary import Shape, sentence_openers

from ..model.lexicon import SPACE, Lexicon, key_hash, loose_key
from ..model.rows import Strings
from .inflections import merge_inflections

MIN_READING = 2
"""Uses inside a sentence that make a letter case a reading of its own."""


@dataclass(frozen=True)
class Units:
    """What the phrased corpus is written in: tokens, then phrases, then `SPACE`."""

    texts: list[str]
    shapes: np.ndarray
    content: np.ndarray
    counts: np.ndarray
    opening_counts: np.ndarray
    blocks: list[np.ndarray]

    @classmethod
    def of(cls, corpus: PhrasedCorpus) -> "Units":
        vocabulary, (first, last) = corpus.vocabulary, corpus.edges.T
        texts = [*vocabulary.forms, *corpus.texts, SPACE]
        is_name = (vocabulary.shapes[last] == Shape.CAPITAL) & (vocabulary.shapes[first] != Shape.CASELESS)
        phrase_shapes = np.where(is_name, np.uint8(Shape.CAPITAL), vocabulary.shapes[first])
        shapes = np.concatenate([vocabulary.shapes, phrase_shapes, np.zeros(1, np.uint8)])
        content = (shapes != Shape.PUNCTUATION) & ~np.pad(vocabulary.function, (0, len(first) + 1))
        ends, starts = (np.concatenate([vocabulary.unspaced, vocabulary.unspaced[edge]]) for edge in (last, first))
        counts, opening = np.zeros((2, len(texts)), np.int64)
        blocks = []
        for index, block in enumerate(corpus.blocks):
            units = block.forms
            spaces = np.flatnonzero(ends[units[:-1]] & starts[units[1:]] & ~block.glued[1:]) + 1
            blocks.append(units := np.insert(units, spaces, len(texts) - 1))
            corpus.blocks[index] = Block(block.tokens[:0].copy(), block.sentences, block.documents)  # Frees memory.
            counts += np.bincount(units, minlength=len(texts))
            opening += np.bincount(units[sentence_openers(units, shapes)], minlength=len(texts))
        return cls(texts, shapes, content, counts, opening, blocks)


def build_lexicon(units: Units) -> tuple[Lexicon, np.ndarray]:
    """Return the lexicon, and the term of each unit."""
    keys = list(map(loose_key, units.texts))
    readings = _readings(units, keys)
    counts, opening = (np.bincount(readings, c, len(keys)) for c in (units.counts, units.opening_counts))
    lemmas = merge_inflections(units.texts, units.shapes, units.content, counts, opening, [
        readings[block] for block in units.blocks[:: 1 + len(units.blocks) // 8]
    ])[readings]  # fmt: skip
    totals = np.bincount(lemmas, units.counts, len(keys)).astype(np.int64)
    others = sorted(set(lemmas[[bool(text) for text in units.texts]].tolist()), key=units.texts.__getitem__)
    by_count = np.array(others)[np.argsort(-totals[others], kind="stable")]
    usual = np.concatenate([[BOUNDARY], by_count])
    numbering = np.zeros(len(keys), np.int32)
    numbering[usual] = np.arange(len(usual))
    terms = numbering[lemmas]
    spelt = np.lexsort((-units.counts, terms))
    spelt = spelt[terms[spelt] != BOUNDARY]
    hashes = np.array([key_hash(keys[unit]) for unit in spelt.tolist()], np.uint32)
    by_hash = np.argsort(hashes, kind="stable")
    lexicon = Lexicon(
        texts=Strings.build(units.texts[unit] for unit in usual.tolist()),
        counts=totals[usual].astype(np.uint32),
        shapes=units.shapes[usual],
        content=units.content[usual],
        spellings=Strings.build(units.texts[unit] for unit in spelt.tolist()),
        spelling_terms=terms[spelt],
        hashes=hashes[by_hash],
        hashed_spellings=by_hash.astype(np.int32),
    )
    return lexicon, terms


def _readings(units: Units, keys: list[str]) -> np.ndarray:
    """Map each unit to the most frequent one with its key and letter case, or with its key if that case is rare."""
    inside = (units.counts - units.opening_counts).tolist()
    usual: dict[str, int] = {}
    usual_in_case: dict[tuple[str, bool, bool], int] = {}
    readings = np.arange(len(keys), dtype=np.int32)
    for unit in np.argsort(-units.counts, kind="stable").tolist():
        text, key = units.texts[unit], keys[unit]
        if not key:
            continue
        reading = usual.setdefault(key, unit)
        case = key, text.islower(), text.isupper()
        if reading == unit or inside[unit] >= MIN_READING:
            reading = usual_in_case.setdefault(case, unit)
        readings[unit] = usual_in_case.get(case, reading)
    return readings
