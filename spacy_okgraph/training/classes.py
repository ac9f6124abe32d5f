"""Sum up the members that is-a cues give each class name."""

import numpy as np
from scipy import sparse

from ..model.classes import Classes
from ..model.rows import Rows
from ..model.space import Space, top_indices

MAX_CLASSES = 12_000
MAX_MEMBERS = 60_000
"""Only so many of the most frequent terms count as members, since the vectors of the rest say little."""
PRIOR = 1.5
"""A class needs about this many sure members for its centre to reach half its length."""


def describe_classes(space: Space, hypernyms: Rows, heads: np.ndarray) -> Classes:
    """A member of "programming language" also counts for "language", the phrase's head."""
    terms = np.arange(min(len(space), MAX_MEMBERS))
    members, labels, weights = hypernyms.gather(terms)
    phrases = np.flatnonzero(heads[labels])
    rows, cells = np.append(labels, heads[labels[phrases]]), np.append(np.arange(len(labels)), phrases)
    matrix = sparse.csr_array((weights[cells].clip(max=1), (rows, members[cells])), (len(heads), len(terms)))
    sizes = matrix.sum(axis=1)
    names = np.sort(top_indices(sizes, min(MAX_CLASSES, int(np.count_nonzero(sizes)))))
    sums = matrix[names] @ space[terms]
    centres = 127 * sums / (np.linalg.norm(sums, axis=1, keepdims=True) + PRIOR)
    return Classes(names, np.rint(centres).astype(np.int8))
