"""Graph algorithms on numbered (parent, child) edges."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from ..learning.matrices import summed


def adjacency(edges: np.ndarray, size: int) -> sparse.csr_array:
    """Return a matrix with a row for each parent and a column for each child."""
    return summed(edges[:, 0], edges[:, 1], 1, (size, size))


def depths(children: sparse.csr_array) -> np.ndarray:
    """Return how many steps lead to each concept from the nearest root; infinity if none does."""
    roots = np.flatnonzero(children.sum(axis=0) == 0)
    return np.asarray(csgraph.dijkstra(children, indices=roots, unweighted=True, min_only=True))


def closing_edges(edges: np.ndarray, size: int) -> set[tuple[int, int]]:
    """Walk down each tangle of cycles from its most general concept. Return the edges that lead back up."""
    matrix = adjacency(edges, size)
    tangles = csgraph.connected_components(matrix, connection="strong")[1]
    inside = edges[tangles[edges[:, 0]] == tangles[edges[:, 1]]]
    if not len(inside):
        return set()
    generality = np.lexsort((-matrix.sum(axis=1), depths(matrix))).argsort()
    inside = inside[np.lexsort(generality[inside].T[::-1])]
    children = grouped(inside.tolist())
    closing, on_path, path = set(), {}, [(-1, iter(children))]
    while path:
        parent, unvisited = path[-1]
        child = next(unvisited, None)
        if child is None:
            on_path[path.pop()[0]] = False
        elif child not in on_path:
            on_path[child] = True
            path.append((child, iter(children[child])))
        elif on_path[child]:
            closing.add((parent, child))
    return closing


def grouped(pairs: Iterable[Any]) -> dict[Any, Any]:
    """Collect the second item of each pair in a list under the first."""
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return dict(groups)
