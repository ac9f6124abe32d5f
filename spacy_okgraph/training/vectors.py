"""The vectors that a model keeps, and the map that induces one for a rare term."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from corpus_store.workers import Workers

from ..model.concordance import Concordance
from ..model.induction import surroundings
from ..model.lexicon import Lexicon
from ..model.rows import Rows
from ..model.space import Space, unit
from .similarity import cosines

WORD2VEC_WEIGHT = 0.35
"""Beside count-based vectors of length 1."""
PARTNER_PULL = 1.7
"""How far a term moves towards the terms that it is listed with, if they are many."""
PARTNER_PRIOR = 0.4
CELL_SIZE = 300
INDUCTION_TERMS = 5_000
INDUCTION_MENTIONS = 6
RIDGE = 1.0
BATCH = 10_000


def standardise(vectors: np.ndarray) -> np.ndarray:
    """In place, remove what all vectors share and scale them to length 1. Zero vectors stay zero."""
    blocks = np.array_split(vectors, 1 + len(vectors) // BATCH)
    for block in blocks:
        block[:] = unit(block)
    mean = vectors.sum(axis=0) / max(10, np.count_nonzero(vectors[:, 0]))
    for block in blocks:
        block[:] = unit(block - mean) * block.any(axis=1, keepdims=True)
    return vectors


def build_space(
    lexicon: Lexicon,
    counted: np.ndarray,
    trained: np.ndarray,
    weight: float,
    partners: Rows,
    workers: Workers,
) -> Space:
    """Join count-based vectors with `trained` ones, draw each towards its list partners, and index the result."""
    batches = np.array_split(np.arange(len(counted)), 1 + len(counted) // BATCH)

    def encode(vectors: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Hold the floats, four times the size of their codes, no longer than this takes."""
        return workers.threaded(lambda terms: _encode(_smooth(vectors, terms, partners)), batches)

    encoded = encode(standardise(np.hstack([counted, weight * standardise(trained)])))
    codes, scales = map(np.concatenate, zip(*encoded, strict=True))
    content = np.flatnonzero(lexicon.content[: len(codes)] & (scales > 0)).astype(np.int32)
    sample = content[:: 1 + len(content) // (2 * BATCH)]
    centres = _k_means(codes[sample] * scales[sample, None], 1 + len(content) // CELL_SIZE)
    nearest = workers.threaded(lambda terms: (codes[terms].astype(np.float32) @ centres.T).argmax(axis=1), batches)
    cells = np.concatenate(list(nearest))[content]
    offsets = np.append(0, np.cumsum(np.bincount(cells, minlength=len(centres))))
    return Space(codes, scales, centres, offsets, content[np.argsort(cells, kind="stable")])


def _smooth(vectors: np.ndarray, terms: np.ndarray, partners: Rows) -> np.ndarray:
    """Return some terms' vectors, moved towards their list partners as far as those are many and alike."""
    owners, listed, weights = partners.gather(terms)
    weights *= cosines(vectors, terms[owners], listed)
    kept = weights > 0
    pull = sparse.csr_array((weights[kept], (owners[kept], listed[kept])), (len(terms), len(vectors))) @ vectors
    return unit(vectors[terms] + PARTNER_PULL * pull / (np.linalg.norm(pull, axis=1, keepdims=True) + PARTNER_PRIOR))


def _encode(vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    scales = abs(vectors).max(axis=1) / 127
    return np.rint(vectors / scales.clip(min=1e-9)[:, None]).astype(np.int8), scales


def _k_means(sample: np.ndarray, count: int) -> np.ndarray:
    """Spherical k-means. The cells only narrow a search, so three rounds will do."""
    if count == 1:
        return np.zeros((1, sample.shape[1]), np.float32)
    centres = sample[:: len(sample) // count][:count]
    for _ in range(3):
        cells = (sample @ centres.T).argmax(axis=1)
        members = sparse.csr_array(
            (np.ones(len(cells), np.float32), (cells, np.arange(len(cells)))), (count, len(cells))
        )
        centres = unit(members @ sample)
    return centres


def learn_induction(concordance: Concordance, space: Space) -> np.ndarray:
    """Fit a ridge regression from a few mentions' surroundings to a term's vector: (3 * dimensions, dimensions)."""
    terms = np.sort(space.cell_terms)[: 6 * INDUCTION_TERMS]
    terms = terms[:: 1 + len(terms) // INDUCTION_TERMS]
    owners, positions = concordance.mentions(terms, INDUCTION_MENTIONS)
    around = surroundings(concordance, space, owners, positions, positions)
    gram = around.T @ around + RIDGE * np.eye(around.shape[1])
    return np.linalg.solve(gram, around.T @ space[terms[np.unique(owners)]]).astype(np.float32)
