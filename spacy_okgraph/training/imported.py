"""A user's own vectors, in place of Word2Vec's."""

from collections import defaultdict

import numpy as np

from corpus_store.errors import InputError
from corpus_store.normalize import term_key

from ..model.lexicon import Lexicon
from ..model.space import unit
from ..settings import VectorSettings
from ..vectors.keys import vector_key
from ..vectors.reading import read_vectors

PCA_TERMS = 20_000
"""The principal components are those of this many most frequent terms."""


def import_vectors(lexicon: Lexicon, size: int, settings: VectorSettings) -> tuple[np.ndarray, dict[str, float]]:
    """Return a row for each of the first `size` terms, of zeros if the source lacks it, and the coverage.

    The coverage has the shares of those `terms`, and of all the corpus's `tokens`, that got a vector.
    """
    found = _match(lexicon, size, str(settings.source))
    if not found:
        raise InputError(f"{settings.source} has a vector for no term of the corpus. Is it in another language?")
    terms = np.array(sorted(found))
    rows = _reduce([found[term] for term in terms.tolist()], settings.dimensions)
    vectors = np.zeros((size, rows.shape[1]), np.float32)
    vectors[terms] = rows
    coverage = {
        "terms": np.count_nonzero(lexicon.counts[terms]) / np.count_nonzero(lexicon.counts[1:size]),
        "tokens": lexicon.counts[terms].sum() / lexicon.counts[1:].sum(),
    }
    return vectors, {name: round(float(share), 4) for name, share in coverage.items()}


def _match(lexicon: Lexicon, size: int, source: str) -> dict[int, np.ndarray]:
    """Give each term the vector of its usual spelling, or else of another, or else of any letter case."""
    spellings = lexicon.spellings.head(int(lexicon.spelling_terms.searchsorted(size)))
    exact: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
    folded: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
    for index, (text, term) in enumerate(zip(spellings, lexicon.spelling_terms.tolist(), strict=False)):
        if term:
            rank = 0 if text == lexicon.texts[term] else 1 + index
            exact[vector_key(text)].append((term, rank))
            folded[_fold(text)].append((term, rank + len(spellings) + 1))
    ranks: dict[int, int] = {}
    vectors: dict[int, np.ndarray] = {}

    def improved(key: str) -> list[tuple[int, int]]:
        matches = *exact.get(key, ()), *folded.get(_fold(key), ())
        return [(term, rank) for term, rank in matches if rank < ranks.get(term, np.inf)]

    words = (text for text in spellings if text and " " not in text)
    for key, vector in read_vectors(source, lambda key: bool(improved(key)), words):
        if vector.any() and np.isfinite(vector).all():
            for term, rank in sorted(improved(key), reverse=True):
                ranks[term], vectors[term] = rank, vector
    return vectors


def _fold(key: str) -> str:
    return term_key(key.replace("_", " ")) or key


def _reduce(rows: list[np.ndarray], dimensions: int) -> np.ndarray:
    """Scale vectors to length 1, and project those wider than `dimensions` on their principal components."""
    sample = unit(np.array(rows[:PCA_TERMS]))
    if sample.shape[1] <= dimensions:
        return unit(np.array(rows))
    mean = sample.mean(axis=0)
    basis = np.linalg.svd(sample - mean, full_matrices=False).Vh[:dimensions].T
    batches = (np.array(rows[start : start + PCA_TERMS]) for start in range(0, len(rows), PCA_TERMS))
    return np.vstack([(unit(batch) - mean) @ basis for batch in batches])
