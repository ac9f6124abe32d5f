"""Gather what a relation is learnt from: its two classes of terms, and the sentences where they meet."""

from collections.abc import Sequence

import numpy as np

from corpus_store.blocks import BOUNDARY

from ..evidence import sentences_at
from ..model.examples import Example, mentions_of, terms_of
from ..model.space import unit
from ..okgraph import OKGraph
from .frames import MAX_BETWEEN
from .members import example_of, with_variants

CLASS_SEEDS, CLASS_SIZE = 10, 1500
MIN_LIKENESS = 0.6
"""A term of a class is this near its centre, relative to the median term of a pair."""
ONE_CLASS = 0.85
"""Subjects and objects whose centres have this cosine are of one class, as neighbouring countries are."""
MENTIONS, SENTENCES = 1500, 10_000
"""The most that are read of one term's mentions, and of all sentences."""

Pairs = Sequence[Sequence[Example]]


def argument_classes(kb: OKGraph, pairs: Pairs, seeds: int) -> list[list[Example]]:
    """Return the terms that are like the subjects, and like the objects. The first `seeds` pairs are sure."""
    columns = [[pair[side] for pair in pairs] for side in (0, 1)]
    centres = [unit(np.sum([each.vector for each in column[: max(seeds, CLASS_SEEDS)]], 0)) for column in columns]
    classes = []
    for column, own, other in zip(columns, centres, centres[::-1], strict=True):
        found = kb.expand_set([each.text for each in column[:CLASS_SEEDS]], CLASS_SIZE)
        more = [*column[seeds:], *(example_of(kb.model, term.text) for term in found)]
        least = MIN_LIKENESS * np.median([each.vector @ own for each in column])
        rival = other * (own @ other < ONE_CLASS)
        more = [each for each in more if each.vector @ own >= max(least, each.vector @ rival)]
        classes.append(list({each.text: each for each in [*column[:seeds], *more]}.values()))
    return classes


def meeting_sentences(kb: OKGraph, pairs: Pairs, classes: Sequence[Sequence[Example]]) -> list[str]:
    """Return sentences where a term of a pair is near any term of the other class."""
    places = []
    for side in (0, 1):
        known = list({pair[side].text: pair[side] for pair in pairs}.values())
        _, first, _ = mentions_of(with_variants(kb.model, known), MENTIONS)
        others = np.setdiff1d(terms_of(with_variants(kb.model, classes[1 - side])), BOUNDARY)
        places.append(first[np.isin(kb.model.concordance.around(first, MAX_BETWEEN), others).any(axis=1)])
    found = np.unique(np.concatenate(places))
    return [each.text for each in sentences_at(kb.model, kb.store, found[:: 1 + len(found) // SENTENCES])]
