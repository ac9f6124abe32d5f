"""Number the terms, and index their spellings."""

import numpy as np

from corpus_store.blocks import BOUNDARY

from ..model.lexicon import Lexicon, key_hash
from ..model.rows import Strings
from .inflections import Inflections
from .units import Units


def build_lexicon(units: Units, inflections: Inflections) -> tuple[Lexicon, np.ndarray]:
    """Return the lexicon, and the term of each unit."""
    lemmas = inflections.lemmas
    inflected = np.isin(np.arange(len(lemmas)), lemmas[lemmas != np.arange(len(lemmas))])
    lemmas = lemmas[units.readings]
    totals = np.bincount(lemmas, units.spelling_counts, len(lemmas)).astype(np.int64)
    spelt = np.flatnonzero([bool(text) for text in units.texts])
    hashes = np.fromiter(map(key_hash, units.keys), np.uint32, len(lemmas))
    usual = np.unique(lemmas[spelt])
    usual = np.append(BOUNDARY, usual[np.lexsort((units.shapes[usual], hashes[usual], -totals[usual]))])
    numbering = np.zeros(len(lemmas), np.int32)
    numbering[usual] = np.arange(len(usual))
    terms = numbering[lemmas]
    spelt = spelt[np.lexsort((-units.spelling_counts[spelt], terms[spelt]))]
    hashes = hashes[spelt]
    by_hash = np.argsort(hashes, kind="stable")
    lexicon = Lexicon(
        texts=Strings.build(units.texts[unit] for unit in usual.tolist()),
        counts=totals[usual].astype(np.int64),
        shapes=units.shapes[usual],
        content=units.content[usual],
        inflected=inflected[usual],
        spellings=Strings.build(units.texts[unit] for unit in spelt.tolist()),
        spelling_terms=terms[spelt],
        hashes=hashes[by_hash],
        hashed_spellings=by_hash.astype(np.int32),
        endings=Strings.build(ending for rule in inflections.rules for ending in rule),
    )
    return lexicon, terms
