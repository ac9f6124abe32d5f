"""What a taxonomy says about each of its concepts as a parent, before any name is asked about."""

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize

from .spaces import Matrix, Spaces
from .structure import adjacency, depths

RECORDED = "stems", "endings"
"""The spaces for whose single features, such as a head word, a record of parents is kept."""
GENERATIONS, FADING = 4, 0.6
"""How far up a concept counts for its ancestors, and the share that is left after each step."""


class Neighbourhoods:
    """A taxonomy as its learner sees it, perhaps with some leaves `hidden` so that they can be put back."""

    def __init__(self, edges: np.ndarray, spaces: Spaces, hidden: np.ndarray | None = None) -> None:
        self.spaces = spaces
        self.visible = np.ones(len(spaces.concepts), bool)
        self.visible[[] if hidden is None else hidden] = False
        self.children = adjacency(edges[self.visible[edges[:, 1]]], len(self.visible))
        self.sizes = self.children.sum(axis=1)
        self.parents = normalize(self.children.T.tocsr(), "l1")
        """Each child's row sums to 1."""
        self.co_parents = normalize(self.children @ self.parents, "l1")
        """The other parents of each concept's children."""
        self.traits = spaces.concepts.traits | self._places() | self._namesakes()
        self.records = {space: self._record(space) for space in RECORDED}
        """Of the concepts with a feature, the share that each parent has: (features, concepts)."""
        inner = np.flatnonzero(self.sizes)
        self._families = np.where(self.sizes > 0, np.cumsum(self.sizes > 0) - 1, len(inner))
        self.centres = {
            space: np.pad(self.children[inner] @ vectors / (self.sizes[inner, None] + 2), ((0, 1), (0, 0)))
            for space, vectors in spaces.concepts.vectors.items()
            if not sparse.issparse(vectors)
        }

    def mean_children(self, space: str, concepts: np.ndarray) -> np.ndarray:
        """Return the mean vector of each concept's children, drawn towards zero if they are few."""
        return np.asarray(self.centres[space][self._families[concepts]])

    def with_descendants(self, values: Matrix) -> Matrix:
        """Add to each concept's value those below it, the distant ones fading: (..., concepts)."""
        total = values
        for _ in range(GENERATIONS):
            total = values + FADING * (total @ self.parents)
        return total

    def _places(self) -> dict[str, np.ndarray]:
        return {
            "children": np.log1p(self.sizes),
            "being a leaf": self.sizes == 0,
            "leaves": np.log1p(self.children @ (self.sizes == 0)),
            "grandchildren": np.log1p(self.children @ self.sizes),
            "descendants": np.log1p(self.with_descendants(self.visible.astype(np.float32))),
            "parents": np.log1p(np.diff(self.parents.indptr)),
            "siblings": np.log1p(self.parents @ self.sizes),
            "depth": np.log1p(depths(self.children)),
            "hold on its children": (self.parents.sum(axis=0) + 0.5) / (self.sizes + 1),
        }

    def _namesakes(self) -> dict[str, np.ndarray]:
        """Count the concepts whose names contain each one's, and how many of them are its children."""
        contains = self.spaces.concepts.links["contains"].sign()
        namesakes = (self.visible @ contains - 1).clip(min=0)
        adopted = (self.children * contains.T).sum(axis=1) + 0.2
        return {
            "namesakes": np.log1p(namesakes),
            "namesakes that are children": adopted / (namesakes + 1),
            "children that are namesakes": adopted / (self.sizes + 1),
        }

    def _record(self, space: str) -> sparse.csr_array:
        has = self.spaces.concepts.vectors[space].sign()
        counts = self.children @ has
        counts.data /= (self.visible @ has)[counts.indices] + 1
        return counts.T.tocsr()
