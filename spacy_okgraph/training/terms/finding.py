"""The steps that turn the stored tokens into terms."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from corpus_store.errors import InputError
from corpus_store.workers import Workers
from corpus_store.writer import StoreWriter

from ...hints import Hints
from ...model.lexicon import SPACE, Lexicon
from ...model.nesting import Nesting
from ...settings import PhraseSettings
from .boilerplate import without_boilerplate
from .casing import mark_blind_capitals, truecase
from .compounds import join_compounds
from .function_words import mark_function_words
from .inflections import find_inflections
from .names import find_names
from .numbering import Numbering
from .particles import split_particles
from .phrases.forms import merge_phrase_forms, phrase_names
from .phrases.given import join_entries
from .phrases.grammar import Grammar
from .phrases.mining import mine_phrases
from .phrases.saving import ngram_rows
from .text import Stretch, Text
from .units import Units
from .variants import merge_variants

MAX_VECTORS = 400_000


@dataclass(frozen=True)
class Terms:
    lexicon: Lexicon
    nesting: Nesting
    edges: np.ndarray
    stretches: list[Stretch]
    """The text, whose units are now terms."""
    frequent: int
    """So many of the first terms get a vector."""
    doubtful: np.ndarray
    """Pairs that look like forms of one name, with too little evidence to merge them: (pairs, 2)."""


def find_terms(
    writer: StoreWriter, hints: Hints, long_forms: Iterable[str], settings: PhraseSettings, workers: Workers
) -> Terms:
    """Find the terms of the writer's store, and save its n-gram counts in it."""
    store = writer.store
    blocks = list(store.blocks())
    if not blocks:
        raise InputError(f"The corpus is empty: {store.folder} holds no text.")
    text = Text(Units(store.forms()), list(map(Stretch.of, without_boilerplate(blocks))), workers)
    del blocks

    prefixes = split_particles(text, hints.particles.split(), hints.articles.split())
    join_compounds(text, settings.min_count)
    mark_blind_capitals(text)
    truecase(text)
    entries = join_entries(text, store.tokenizer().user_dictionary)
    mark_function_words(text, " ".join([hints.function_words, *hints.separators]).split())
    text.units.function &= ~entries
    names = find_names(text)
    forms = merge_variants(text, hints)
    inflections = find_inflections(text, forms, names, hints, prefixes.articles)
    lemmas = inflections.lemmas
    lemmas[list(prefixes.hosts)] = lemmas[list(prefixes.hosts.values())]

    phrases = mine_phrases(text, Grammar.learn(text, names, entries, settings), lemmas, long_forms, settings)
    truecase(text)
    writer.save_counts(ngram_rows(text, phrases.table, settings.min_count))
    _insert_spaces(text)
    names = phrase_names(text, names)
    lemmas = merge_phrase_forms(text, phrases, lemmas, names)

    min_count = _min_count_for_vector(text)
    numbering = Numbering(text, lemmas, min_count * np.pad(entries, (0, len(lemmas) - len(entries))))
    for stretch in text.stretches:
        stretch.units[:] = numbering.terms[stretch.units]
    return Terms(
        lexicon=numbering.lexicon(names, inflections.rules, " ".join(hints.is_a).split()),
        nesting=numbering.nesting(),
        edges=numbering.edges(),
        stretches=text.stretches,
        frequent=min(MAX_VECTORS, int(np.count_nonzero(numbering.ranks[1:] >= min_count)) + 1),
        doubtful=numbering.terms[inflections.doubtful],
    )


def _insert_spaces(text: Text) -> None:
    """Make a unit of each space between two words of a script that needs none."""
    if text.units.unspaced.any():
        space, unspaced = text.units.token(SPACE), text.units.unspaced

        def insert(stretch: Stretch) -> Stretch:
            places = np.flatnonzero(unspaced[stretch.units[:-1]] & unspaced[stretch.units[1:]] & ~stretch.glued[1:])
            return stretch.with_inserted(places + 1, space, glued=True)

        text.rewrite(insert)


def _min_count_for_vector(text: Text) -> int:
    """A small corpus cannot afford to be choosy."""
    size = text.counts()[1:].sum()
    return 1 if size < 50_000 else 2 if size < 3_000_000 else 3
