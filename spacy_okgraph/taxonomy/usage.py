"""What a corpus says about names: their vectors, their topics, and what is said to be what."""

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from ..model import Model
from ..model.rows import Rows
from ..model.space import unit
from ..names import Names

MENTIONS, LINKED_MENTIONS = 300, 50
"""How many mentions of a term are counted, and how many are read for the terms around them."""
WINDOW = 12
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
        weights = _matrix(rows, columns, np.log1p(found), (len(names.terms), len(terms)))
        return unit(weights @ unit(_mentions(names.model, terms, TOPIC_SPAN) @ self._axes))


def meaning(names: Names) -> np.ndarray:
    """Blend each name's own vector with that of its words."""
    return unit(names.own_vectors() + names.composed_vectors())


def passages(names: Names) -> sparse.csr_array:
    """Return a unit row of the short passages that mention each name as a whole."""
    return _mentions(names.model, names.terms, PASSAGE_SPAN)


def links(names: Names, concepts: Names) -> dict[str, sparse.csr_array]:
    """Return, by kind, how strongly the corpus ties each name to each concept: (names, concepts)."""
    model, concordance = names.model, names.model.concordance
    known = np.flatnonzero(concepts.terms)
    spelt = _matrix(concepts.terms[known], known, 1, (len(model.lexicon), len(concepts.terms)))
    shape = len(names.terms), len(model.lexicon)

    def stated(table: Rows) -> sparse.csr_array:
        owners, terms, weights = table.gather(names.terms)
        return normalize(_matrix(owners, terms, np.log1p(weights), shape)) @ spelt

    owners, positions = _sample(model, names.terms, LINKED_MENTIONS)
    shares = 1 / (np.bincount(owners)[owners] + 1)
    near, topics = (
        concordance.around(positions, WINDOW),
        concordance.topics[concordance.documents_at(positions)],
    )
    return {
        "is a": stated(model.hypernyms),
        "is listed with": stated(model.partners),
        "stands near": _matrix(owners[:, None], near, shares[:, None], shape) @ spelt,
        "is in a document on": _matrix(owners, topics, shares, shape) @ spelt,
    }


def _mentions(model: Model, terms: np.ndarray, span: int) -> sparse.csr_array:
    """Return for each term a unit row of its mentions in each stretch of `span` terms."""
    owners, positions = _sample(model, terms, MENTIONS)
    shape = len(terms), len(model.concordance.sequence) // span + 1
    return normalize(_matrix(owners, positions // span, 1, shape).log1p())


def _sample(model: Model, terms: np.ndarray, limit: int) -> tuple[np.ndarray, np.ndarray]:
    known = np.flatnonzero(terms)
    owners, positions = model.concordance.mentions(terms[known], limit)
    return known[owners], positions


def _matrix(
    rows: np.ndarray, columns: np.ndarray, values: np.ndarray | int, shape: tuple[int, int]
) -> sparse.csr_array:
    rows, columns, cells = (array.ravel() for array in np.broadcast_arrays(rows, columns, np.float32(values)))
    return sparse.csr_array((cells, (rows.astype(np.int32), columns.astype(np.int32))), shape)
