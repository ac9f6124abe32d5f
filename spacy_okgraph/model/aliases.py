"""The names of one thing, and the one that stands for them all."""

import numpy as np

from .lexicon import lookup_key
from .model import Model
from .respelling import respellings

SURE = 0.5
"""From this score, a variant is what a term usually means. Below it, the term only sometimes does."""


def names_of_thing(model: Model, term: int) -> list[int]:
    """Return a term and the names that mean the same, the main name first: the one that takes up the most text.

    They all list each other, and no others. So a short form of two things joins neither, nor them to each other.
    """
    names, lexicon = _sure_names(model, term), model.lexicon
    same = [name for name in sorted(names) if _sure_names(model, name) == names]
    return sorted(same, key=lambda name: -int(lexicon.counts[name]) * len(lexicon.texts[name]))


def things_with_aliases(model: Model) -> list[list[int]]:
    """Return the names of each thing that has several, the main name first."""
    terms = np.flatnonzero(np.diff(model.variants.offsets)).tolist()
    things = ((term, names_of_thing(model, term)) for term in terms)
    return [names for term, names in things if len(names) > 1 and names[0] == term]


def other_spellings(model: Model, term: int, typed: str) -> list[str]:
    """Return the spellings of a term that have other letters than the typed one, but not another ending."""
    forms = {form.lower(): form for form in reversed(model.lexicon.forms(term))}
    key = lookup_key(typed)
    pairs = [pair[:2] for pair in respellings(forms, model.hints)]
    found = [other for pair in pairs for this, other in (pair, pair[::-1]) if lookup_key(this) == key]
    return list({lookup_key(other): forms[other] for other in found}.values())


def _sure_names(model: Model, term: int) -> set[int]:
    """Return a term with the variants that usually mean it, and that it usually means."""
    return {term, *(name for name in _usual_meanings(model, term) if term in _usual_meanings(model, name))}


def _usual_meanings(model: Model, term: int) -> list[int]:
    variants, scores = model.variants[term]
    return list(variants[scores >= SURE].tolist())
