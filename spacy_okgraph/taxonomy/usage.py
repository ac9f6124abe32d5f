"""What a corpus says about names: their vectors, their topics, and what is said to be what."""

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from ..model import Model
from ..model.space import unit
from ..model.rows import Rows
from ..names import Names

MENTIONS = 300
"""How many mentions of a term are read."""
TOPIC_SPAN, PASSAGE_SPAN = 1000, 60
"""The lengths, in terms, of the stretches of text over which topics and joint mentions are counted."""
TOPICS = 256
TOPIC_TERMS = 30_000
"""Topics are learnt from at most this many of the concepts' terms."""
DAMPING = 0.1
"""Keeps whitening from blowing up the weakest directions, as a share of the mean variance."""


class Whitening:
    """Centres vectors and evens out their directions, so that what all concepts share makes no two alike."""

    def __init__(self, vectors: np.ndarray) -> None:
        known = vectors[vectors.any(axis=1)]
        self._mean = known.sum(axis=0) / (len(known) + 1)
        centred = known - self._mean
        variances, axes = np.linalg.eigh(centred.T @ centred)
        # Few concepts say little about the variance, so they are damped more.
        damping = (DAMPING + vectors.shape[1] / (len(known) + 1)) * variances.mean() + 1e-6
        self._matrix = axes / np.sqrt(variances + damping)

    def __call__(self, vectors: np.ndarray) -> np.ndarray:
        return unit((vectors - self._mean) @ self._matrix) * vectors.any(axis=1, keepdims=True)


class Topics:
    """Latent semantic analysis of the stretches of text in which the concepts' words occur."""

    def __init__(self, concepts: Names) -> None:
        terms = np.unique(np.concatenate([[0], concepts.terms, concepts.parts]))
        mentions = _mentions(concepts.model, terms[:: 1 + len(terms) // TOPIC_TERMS], TOPIC_SPAN)
        self._axes = randomized_svd(mentions, min(TOPICS, *mentions.shape), n_iter=2, random_state=0)[2].T

    def __call__(self, names: Names) -> np.ndarray:
        """Sum the topics of each name's words and of its own term, the rarer ones weighing more."""
        found = np.concatenate([names.terms, names.parts])
        terms, columns = np.unique(found, return_inverse=True)
        rows = np.concatenate([np.arange(len(names.terms)), names.owners])
        weights = sparse.csr_array((np.log1p(found, dtype=np.float32), (rows, columns)))
        return unit(weights @ unit(_mentions(names.model, terms, TOPIC_SPAN) @ self._axes))


def meaning(names: Names) -> np.ndarray:
    """Blend each name's own vector with that of its words."""
    return unit(names.own_vectors() + names.composed_vectors())


def passages(names: Names) -> sparse.csr_array:
    """Return a unit row of the short passages that mention each name as a whole."""
    return _mentions(names.model, names.terms, PASSAGE_SPAN)


def links(table: Rows, names: Names, concepts: Names) -> sparse.csr_array:
    """Return the weight that a table of the model gives each concept in each name's row: (names, concepts)."""
    size = len(names.model.lexicon)
    owners, terms, weights = table.gather(names.terms)
    rows = sparse.csr_array((np.log1p(weights), (owners, terms)), (len(names.terms), size))
    known = np.flatnonzero(concepts.terms)
    spelt = (np.ones(len(known), np.float32), (concepts.terms[known], known))
    return normalize(rows) @ sparse.csr_array(spelt, (size, len(concepts.terms)))


def _mentions(model: Model, terms: np.ndarray, span: int) -> sparse.csr_array:
    known = np.flatnonzero(terms)
    owners, positions = model.concordance.mentions(terms[known], MENTIONS)
    shape = len(terms), len(model.concordance.sequence) // span + 1
    counts = sparse.csr_array((np.ones(len(owners), np.float32), (known[owners], positions // span)), shape)
    return normalize(counts.log1p())
