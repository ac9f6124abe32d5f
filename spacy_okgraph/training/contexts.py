"""Count-based vectors: PPMI of each term's contexts, reduced by SVD."""


import numpy as np
from scipy import sparse

from ..model.patterns import mix
from .weighting import count_cells

MENTIONS = 400
BATCH = 500_000
WINDOW = 5
CONTEXT_TERMS = 30_000
SLOT_BUCKETS = 1 << 20
BASIS_TERMS = 20_000


def topic_features(lexicon, concordance, positions):
    window = concordance.around(positions, WINDOW)
    mentions, columns = np.nonzero((window < CONTEXT_TERMS) & lexicon.content[window])
    return mentions, window[mentions, columns]


def slot_features(lexicon, concordance, positions):
    far_left, left, right, far_right = (
        concordance.sequence[positions + step].astype(np.int64) for step in (-2, -1, 1, 2)
    )
    slots = [
        mix(left, 1 << 40),
        mix(right, 2 << 40),
        mix(mix(left, 3 << 40), right),
        mix(mix(left, 4 << 40), far_left * (left > 0)),
        mix(mix(right, 5 << 40), far_right * (right > 0)),
    ]
    return np.tile(np.arange(len(positions)), len(slots)), np.concatenate(slots) & (SLOT_BUCKETS - 1)


def count_contexts(lexicon, concordance, size, features, width):
    parts = []
    for batch in concordance.batches(np.arange(size), MENTIONS, BATCH):
        owners, positions = concordance.mentions(batch, MENTIONS)
        mentions, columns = features(lexicon, concordance, positions)
        parts.append(count_cells(owners[mentions], columns, (len(batch), width)))
    return sparse.vstack(parts, format="csr")


def reduce(matrix, dimensions):
    from sklearn.utils.extmath import randomized_svd

    _, values, basis = randomized_svd(
        matrix[:BASIS_TERMS], min(dimensions, *matrix.shape), n_iter=2, random_state=0
    )
    return matrix @ (basis.T / np.sqrt(values.clip(min=1e-6)))
