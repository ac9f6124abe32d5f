"""The terms that could be a relation's subjects, and those that could be its objects."""

from collections.abc import Sequence

import numpy as np

from corpus_store.blocks import BOUNDARY

from ..extraction.classes.terms.discriminants import precision_of
from ..model import Model
from ..model.examples import Example, terms_of
from ..model.rarity import first_rare_term
from ..model.space import top_indices, unit

POOL, CLASS_SIZE = 80_000, 3000
"""A class has up to this many terms, out of so many of the most frequent."""
SUREST = 10
"""So many pairs give each class its centre."""
MIN_LIKENESS, MIN_COSINE = 0.55, 0.55
"""A term of a class is this near its centre, relative to the median known term, or else this near two known terms."""
ONE_CLASS = 0.85
"""Subjects and objects whose centres have this cosine are of one class, as neighbouring countries are."""
SHRINKAGE = 2.0

Pairs = Sequence[Sequence[Example]]


def argument_classes(
    model: Model, columns: Pairs, shapes: list[int], seeds: int, cues: list[int]
) -> list[list[Example]]:
    """`columns` holds the known subjects and the known objects. The first `seeds` of each are sure."""
    lexicon, known = model.lexicon, [np.array([each.vector for each in column]) for column in columns]
    centres = [unit(vectors[: max(seeds, SUREST)].sum(axis=0)) for vectors in known]
    direction, middle = _discriminant(*known)
    classes, size = [], min(POOL, first_rare_term(lexicon))
    for column, shape, centre, own, sign in zip(columns, shapes, centres, known, (1, -1), strict=True):
        frequent = np.flatnonzero((lexicon.shapes[:size] == shape) & lexicon.content[:size])
        pool = np.setdiff1d(np.append(frequent, terms_of(column)), [BOUNDARY, *cues])
        vectors = model.space[pool]
        likeness = vectors @ centre
        neighbours = np.count_nonzero(vectors @ np.unique(own, axis=0).T >= MIN_COSINE, axis=1)
        fits = (likeness >= MIN_LIKENESS * np.median(own @ centre)) | (neighbours > 1)
        fits &= (sign * (vectors @ direction - middle) > 0) | (centres[0] @ centres[1] >= ONE_CLASS)
        more = [Example.of(model, term) for term in pool[fits][top_indices(likeness[fits], CLASS_SIZE)].tolist()]
        too_rare = [each for each in column if each.term >= len(model.space)]
        classes.append(list({each.text: each for each in [*column[:seeds], *more, *too_rare]}.values()))
    return classes


def _discriminant(subjects: np.ndarray, objects: np.ndarray) -> tuple[np.ndarray, float]:
    """Return the direction and the point that part subjects from objects, whatever their region or topic."""
    one, two = subjects.mean(axis=0), objects.mean(axis=0)
    direction = precision_of(np.vstack([subjects - one, objects - two]), SHRINKAGE) @ (one - two)
    return direction, float(direction @ (one + two) / 2)
