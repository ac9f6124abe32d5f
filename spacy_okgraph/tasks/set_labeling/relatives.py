"""The terms that are most like each of many, at a small part of the cost of expanding each into a set."""

import numpy as np

from corpus_store.counting import pack, unpack

from ...model import Model
from ...model.rows import ranks_within
from ...model.space import Space

SEARCHED = 1500
"""Neighbours are sought among about this many terms, those of the cells around a vector's own."""
BATCH_TERMS = 400
PARTNERS = 10
LISTED_WEIGHT = 0.15
"""What a list partner gains, in cosine, for each unit of log(1 + how often it is listed with the term)."""


def find_relatives(model: Model, terms: np.ndarray, vectors: np.ndarray, count: int) -> tuple[np.ndarray, ...]:
    """Return the `count` best neighbours and list partners of each term: its index, the relative and its rank."""
    owners, partners, listed = model.partners.gather(terms, PARTNERS)
    near, cosines = _nearest(model.space, vectors, count + 1)
    pairs, first = np.unique(np.append(pack(owners, partners), near), return_index=True)
    scores = np.append(model.space.dot_each(partners, vectors, owners) + LISTED_WEIGHT * listed, cosines)[first]
    owners, others = unpack(pairs)
    kept = np.flatnonzero((scores > 0) & (others != terms[owners]) & model.lexicon.is_word(others))
    order, ranks = ranks_within(owners[kept], scores[kept])
    best = kept[order[ranks < count]]
    return owners[best], others[best], ranks[ranks < count]


def in_batches(space: Space, terms: np.ndarray) -> list[np.ndarray]:
    """Split terms into batches that keep those of one cell together, so that they share a search."""
    if not len(terms):
        return []
    parts = 1 + len(terms) // BATCH_TERMS
    cells = np.concatenate([_cells_of(space, space[some]) for some in np.array_split(terms, parts)])
    return np.array_split(terms[np.argsort(cells, kind="stable")], parts)


def _cells_of(space: Space, vectors: np.ndarray) -> np.ndarray:
    """Return the cell of the space that each vector lies in."""
    return np.asarray((vectors @ space.centres.T).argmax(axis=1))


def _nearest(space: Space, vectors: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Return packed pairs of a vector's index and a neighbour, and their cosines. A cell's vectors share a search."""
    cells, found = _cells_of(space, vectors), []
    for cell in np.unique(cells).tolist():
        owners, others = np.flatnonzero(cells == cell), space.vicinity(space.centres[cell], SEARCHED)
        cosines = vectors[owners] @ space.codes.take(others, axis=0).astype(np.float32).T
        cosines *= space.scales[others]
        taken = min(count, len(others))
        best = np.argpartition(cosines, -taken)[:, -taken:]
        found.append((pack(owners[:, None], others[best]).ravel(), np.take_along_axis(cosines, best, 1).ravel()))
    pairs, cosines = map(np.concatenate, zip(*found, strict=True))
    return pairs, cosines
