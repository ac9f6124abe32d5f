"""Count-based vectors: the PPMI of each term's contexts, reduced by SVD.

Three kinds of context are joined. Nearby words tell a term's topic, the slots that it fills ("bordered by _")
its type, and its documents its domain. The basis is fitted on frequent terms, and the rest are projected on it
in batches, so memory does not grow with the corpus.
"""

import numpy as np
from scipy import sparse

from corpus_store.workers import Workers

from ..model.concordance import Concordance
from ..model.lexicon import Lexicon
from ..model.patterns import mix
from .roles import habits
from .vectors import standardise
from .weighting import count_cells, ppmi

DIMENSIONS = 168
MENTIONS = 400
"""How many mentions of a term are read."""
WINDOW = 5
FEATURES = (16_000, 24_000, 6_000)
"""The most contexts of each kind: words, slots, runs of documents."""
WEIGHTS = (1.0, 0.9, 0.35)
BASIS_TERMS = 20_000
MIN_CELL = 0.035
"""Smaller cells of a unit row are dropped: they cost most of the time and carry little."""
ARTICLE_SHARE = 0.55
"""A function word that stands before more of a name's mentions is its article."""
SLOT_BUCKETS = 1 << 21
BATCH = 150_000


def context_vectors(lexicon: Lexicon, concordance: Concordance, size: int, workers: Workers) -> np.ndarray:
    """Return unit vectors for the first `size` terms: (size, at most `DIMENSIONS`)."""
    frequent, others = np.split(np.arange(size), [BASIS_TERMS])
    counter = _ContextCounter(lexicon, concordance, frequent)
    counts = list(workers.threaded(counter.count, concordance.batches(frequent, MENTIONS, BATCH)))
    totals = [np.sum([part.sum(axis=0) for part in kind], axis=0) for kind in zip(*counts, strict=True)]
    profiles = sparse.vstack(list(workers.threaded(lambda batch: _profiles(batch, totals), counts)), format="csr")
    del counts
    basis = _basis(profiles, workers)
    vectors = np.empty((size, basis.shape[1]), np.float32)
    vectors[frequent] = _product(profiles, basis, workers)

    def project(batch: np.ndarray) -> None:
        vectors[batch] = _profiles(counter.count(batch), totals) @ basis

    list(workers.threaded(project, concordance.batches(others, MENTIONS, BATCH)))
    return standardise(vectors)


class _ContextCounter:
    def __init__(self, lexicon: Lexicon, concordance: Concordance, frequent: np.ndarray) -> None:
        self.lexicon, self.concordance = lexicon, concordance
        self.is_topical = lexicon.content & (np.arange(len(lexicon)) < FEATURES[0])
        slots = _slots(concordance.around(concordance.mentions(frequent, MENTIONS // 12)[1], WINDOW))
        uses = np.bincount(slots.ravel(), minlength=SLOT_BUCKETS)
        seen = np.flatnonzero(uses > 1)
        common = seen[np.argsort(-uses[seen], kind="stable")[: FEATURES[1]]]
        self.slot_columns = np.full(SLOT_BUCKETS, -1, np.int16)
        self.slot_columns[common] = np.arange(len(common))
        self.widths = (
            min(len(lexicon), FEATURES[0]),
            len(common) + 1,
            min(len(concordance.topics), FEATURES[2]),
        )

    def count(self, terms: np.ndarray) -> list[sparse.csr_array]:
        """Return a (terms, contexts) matrix for each kind of context."""
        concordance = self.concordance
        owners, positions = concordance.mentions(terms, MENTIONS)
        words = concordance.around(positions, WINDOW)
        self._skip_articles(words, terms, owners)
        documents = concordance.documents_at(positions) * self.widths[2] // len(concordance.topics)
        kinds = (
            np.where(self.is_topical[words], words, -1),
            self.slot_columns[_slots(words)],
            documents[:, None],
        )
        return [
            count_cells(
                np.broadcast_to(owners[:, None], columns.shape)[columns >= 0],
                columns[columns >= 0],
                (len(terms), width),
            )
            for columns, width in zip(kinds, self.widths, strict=True)
        ]

    def _skip_articles(self, words: np.ndarray, terms: np.ndarray, owners: np.ndarray) -> None:
        """Read half the mentions of "the Netherlands" without the article, so that it fills the slots of "France"."""
        names = np.flatnonzero(self.lexicon.names[terms][owners])
        skipping = names[habits(self.lexicon, owners[names], words[names, 0]) > ARTICLE_SHARE][::2]
        words[skipping, : WINDOW - 1] = words[skipping, 1:WINDOW]


def _slots(words: np.ndarray) -> np.ndarray:
    """From the terms around some mentions, hash one or two to the left, to the right, and one on each side."""
    left, right = (mix(words[:, side * WINDOW].astype(np.int64), (side + 1) << 40) for side in (0, 1))
    slots = left, right, mix(left, right), mix(left, words[:, 1]), mix(right, words[:, WINDOW + 1])
    return np.column_stack(slots) & SLOT_BUCKETS - 1


def _profiles(counts: list[sparse.csr_array], totals: list[np.ndarray]) -> sparse.csr_array:
    parts = []
    for matrix, context_totals, weight in zip(counts, totals, WEIGHTS, strict=True):
        part = ppmi(matrix, context_totals)
        part.data *= (part.data >= MIN_CELL) * np.float32(weight)
        part.eliminate_zeros()
        parts.append(part)
    return sparse.hstack(parts, format="csr")


def _basis(profiles: sparse.csr_array, workers: Workers) -> np.ndarray:
    """Return right singular vectors over the roots of their values, by randomised SVD: (contexts, dimensions)."""
    sketch = np.random.default_rng(0).standard_normal((profiles.shape[1], DIMENSIONS + 8), np.float32)
    for power in (0, -0.5):
        terms = _principal(_product(profiles, sketch, workers), 0)
        sketch = _principal(_product(profiles.T, terms, workers), power)
    return sketch[:, :DIMENSIONS].copy()


def _product(matrix: sparse.sparray, dense: np.ndarray, workers: Workers) -> np.ndarray:
    """Multiply in strips of columns, which fit the cache and share out the work."""
    strips = np.array_split(dense, min(4, dense.shape[1]), axis=1)
    return np.hstack(list(workers.threaded(lambda strip: matrix @ np.ascontiguousarray(strip), strips)))


def _principal(matrix: np.ndarray, power: float) -> np.ndarray:
    """Return a tall matrix's left singular vectors, largest first, times their values to a `power`."""
    squares, rotation = np.linalg.eigh((matrix.T @ matrix).astype(np.float64))
    kept = np.flatnonzero(squares > 1e-5 * squares[-1])[::-1]
    if not len(kept):
        return matrix[:, :1]
    return matrix @ (rotation[:, kept] * squares[kept] ** ((power - 1) / 2)).astype(np.float32)
