"""The terms that are most like each term, found for the whole vocabulary at once."""

import numpy as np

from ..model import Model
from ..model.rows import Rows

NEIGHBOURS = 30
SEARCHED = 4000
"""A term's neighbours are sought among about this many terms, those of the cells nearest to its own."""


def nearest_terms(model: Model, wanted: np.ndarray) -> Rows:
    """Return the nearest neighbours of the terms that the mask `wanted` marks, among those terms."""
    space = model.space
    cells = [terms[wanted[terms]] for terms in np.split(space.cell_terms, space.cell_offsets[1:-1])]
    sizes = np.array([len(terms) for terms in cells])
    found = [(np.zeros(0, int), np.zeros(0, int), np.zeros(0))]
    for terms, centre in zip(cells, space.centres, strict=True):
        near = np.argsort(-(space.centres @ centre), kind="stable")
        others = np.concatenate([cells[cell] for cell in near[: np.cumsum(sizes[near]).searchsorted(SEARCHED) + 1]])
        if (count := min(NEIGHBOURS, len(others) - 1)) > 0:
            cosines = space[terms] @ space[others].T
            cosines[terms[:, None] == others] = -1
            best = np.argpartition(cosines, -count)[:, -count:]
            found.append((np.repeat(terms, count), others[best].ravel(), np.take_along_axis(cosines, best, 1).ravel()))
    terms, neighbours, cosines = map(np.concatenate, zip(*found, strict=True))
    return Rows.build(len(model.lexicon), terms, neighbours, cosines.clip(min=0))
