"""Evidence that a concept is a name's parent: from the concept, its children, ancestors and descendants."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.linalg.blas import saxpy
from sklearn.preprocessing import normalize

from .spaces import Described, Spaces
from .structure import adjacency, depths

FLOOR = 0.02
"""Cosines are raised to this, which keeps their powers within the range of float32."""
LEVELS = 3
"""How many generations of ancestors and descendants are heard."""
SHARES = {"endings": 0.3, "beginnings": 0.3, "passages": 0.3, "encoder": 2.0, "whitened encoder": 2.0}
"""The weight of a space in the blend of all cosines, if not 1."""
NEIGHBOURS = 400
SIZE_WEIGHT = 0.6
OWN_WEIGHT = 4.0
"""What a concept's own likeness to the name counts in the first guess, beside the log of its children's votes."""

Signals = dict[str, np.ndarray]


@dataclass(frozen=True)
class Shortlist:
    """The likeliest parents of some names."""

    concepts: np.ndarray
    """By falling first guess: (names, ranked)."""
    guesses: np.ndarray
    signals: Signals
    """For the first of those concepts: (names, judged)."""


class Neighbourhoods:
    """A taxonomy as its learner sees it, perhaps with some concepts `hidden` so that they can be put back."""

    def __init__(self, edges: np.ndarray, spaces: Spaces, hidden: np.ndarray | None = None) -> None:
        self.spaces, size = spaces, len(spaces.concepts)
        self.hidden = np.zeros(0, int) if hidden is None else hidden
        self.children = adjacency(edges[~np.isin(edges, self.hidden).any(axis=1)], size)
        self.parents = normalize(self.children.T.tocsr(), "l1")
        self.sizes = self.children.sum(axis=1)
        self.visible = np.isin(np.arange(size), self.hidden, invert=True).astype(np.float32)
        self.traits = spaces.concepts.traits | self._positions()
        self.word_votes = self._word_votes()
        self.count = size - len(self.hidden)
        self.co_parents = normalize(self.children @ self.parents, "l1")
        self.grandparents = self.parents @ self.parents
        inner = np.flatnonzero(self.sizes)
        self.family = np.where(self.sizes > 0, np.cumsum(self.sizes > 0) - 1, len(inner))
        self.centres = {
            space: np.pad(self.children[inner] @ vectors / (self.sizes[inner, None] + 2), ((0, 1), (0, 0)))
            for space, vectors in spaces.concepts.vectors.items()
            if not sparse.issparse(vectors)
        }

    def shortlist(self, names: Described, judged: int, ranked: int) -> Shortlist:
        """Guess the `ranked` best parents among all concepts, and gather signals for the `judged` best."""
        cosines = {space: self.spaces.cosines(space, names) for space in names.vectors}
        blend = cosines["blend"] = self._blend(cosines)
        near = _largest(blend, min(NEIGHBOURS, self.count))
        likeness = np.take_along_axis(blend, near, 1).clip(min=FLOOR)
        likeness /= likeness[:, :1]
        guesses = self._guess(blend, near, likeness)
        concepts = _largest(guesses, min(ranked, self.count))
        top = concepts[:, :judged]
        cells = np.arange(len(top))[:, None], top
        signals = {"guess": guesses[cells]}
        siblings, parents = self._siblings(near, top), _Reach(self.parents, top)
        for space, matrix in cosines.items():
            signals[f"{space}: own"] = matrix[cells]
            signals[f"{space}: parents"] = parents.sum(matrix)
            powers = np.take_along_axis(matrix, near, 1).clip(min=FLOOR)
            for power in 2, 4, 8, 16:
                powers = np.square(powers)
                votes = (siblings @ powers.ravel()).reshape(top.shape)
                if power < 16:
                    signals[f"{space}: votes {power}"] = (
                        np.log1p(300 * votes / powers.sum(1, keepdims=True)) / 5
                    )
            signals[f"{space}: nearest sibling"] = votes ** (1 / 16)
        for space, centres in self.centres.items():
            signals[f"{space}: mean sibling"] = (centres[self.family[top]] @ names.vectors[space][..., None])[
                ..., 0
            ]
        votes = (
            _spread(near, 300 * likeness**6 / (likeness**6).sum(1, keepdims=True), blend.shape[1])
            @ self.parents
        )
        ties = {"votes": votes, "co-parents": votes @ self.co_parents, "descendants 2": votes @ self.parents}
        ties["descendants 3"] = ties["descendants 2"] @ self.parents
        signals |= {name: np.log1p(_at(matrix, top)) for name, matrix in ties.items()}
        signals["uncles"] = np.log1p(parents.sum(votes.toarray()))
        signals["grandparents"] = _Reach(self.grandparents, top).sum(blend)
        signals |= {name: np.sqrt(_at(matrix, top)) for name, matrix in self._ties(names)}
        signals["contains: a parent"] = parents.sum(names.links["contains"].toarray())
        signals |= {f"parent's {name}": values[top] for name, values in self.traits.items()}
        traits = names.traits | {
            f"best {s}": np.take_along_axis(m, near, 1).max(1) for s, m in cosines.items()
        }
        signals |= {f"name's {n}": np.broadcast_to(v[:, None], top.shape) for n, v in traits.items()}
        return Shortlist(concepts, np.take_along_axis(guesses, concepts, 1), signals)

    def _blend(self, cosines: Signals) -> np.ndarray:
        blend = np.zeros_like(cosines["stems"])
        total = sum(SHARES.get(space, 1) for space in cosines)
        for space, matrix in cosines.items():
            saxpy(matrix.ravel(), blend.ravel(), a=SHARES.get(space, 1) / total)
        blend[:, self.hidden] = -np.inf
        return blend

    def _guess(self, blend: np.ndarray, near: np.ndarray, likeness: np.ndarray) -> np.ndarray:
        best = np.take_along_axis(blend, near[:, :1], 1).clip(min=FLOOR)
        guesses = blend * (OWN_WEIGHT / best)
        guesses += SIZE_WEIGHT * self.traits["children"]
        votes = (_spread(near, likeness**4, blend.shape[1]) @ self.parents.sign()).tocoo()
        guesses[votes.coords] += np.log1p(votes.data / 0.02)
        return guesses

    def _siblings(self, near, top):
        """Return a matrix from the cells of `near` to those of `top` that are their parents."""
        reach = _Reach(self.parents, near)
        slots = np.zeros((len(top), len(self.sizes)), np.int32)
        np.put_along_axis(slots, top, np.arange(top.size).reshape(top.shape) + 1, 1)
        rows = slots[reach.names, reach.edges.col]
        found = rows > 0
        return sparse.csr_array(
            (np.ones(found.sum(), np.float32), (rows[found] - 1, reach.edges.row[found])),
            (top.size, near.size),
        )

    def _ties(self, names: Described) -> Iterator[tuple[str, sparse.csr_array]]:
        for kind, links in names.links.items():
            yield kind, links
            yield f"{kind}: a child", links @ self.parents
        yield "contains: at all", names.links["contains"].sign()
        for space, (votes, cubes) in self.word_votes.items():
            yield f"{space}: record", names.vectors[space].power(2) @ votes
            yield f"{space}: best record", (names.vectors[space].sign() @ cubes).power(2 / 3)

    def _word_votes(self) -> dict[str, sparse.csr_array]:
        """For each stem or ending, the share of the concepts with it that each parent has: (features, parents)."""
        shares = {}
        for space in "stems", "endings":
            has = self.spaces.concepts.vectors[space].sign()
            counts = self.children @ has
            counts.data /= (self.visible @ has)[counts.indices] + 1
            shares[space] = counts.T.tocsr(), counts.T.tocsr().power(3)
        return shares

    def _positions(self) -> dict[str, np.ndarray]:
        """Describe each concept's place, and how often the names that contain its own are its children."""
        contains = self.spaces.concepts.links["contains"].sign()
        namesakes = (self.visible @ contains - 1).clip(min=0)
        adopted = (self.children * contains.T).sum(axis=1)
        return {
            "children": np.log1p(self.sizes),
            "being a leaf": self.sizes == 0,
            "leaves": np.log1p(self.children @ (self.sizes == 0)),
            "grandchildren": np.log1p(self.children @ self.sizes),
            "parents": np.log1p(np.diff(self.parents.indptr)),
            "siblings": np.log1p(self.parents @ self.sizes),
            "depth": np.log1p(depths(self.children)),
            "shared children": (self.parents.sum(axis=0) + 0.5) / (self.sizes + 1),
            "namesakes": np.log1p(namesakes),
            "adopted namesakes": (adopted + 0.2) / (namesakes + 1),
            "children named after it": (adopted + 0.2) / (self.sizes + 1),
        }


class _Reach:
    def __init__(self, matrix, concepts):
        self.shape = concepts.shape
        self.edges = matrix[concepts.ravel()].tocoo()
        self.names = self.edges.row // concepts.shape[1]

    def sum(self, values):
        weighed = values[self.names, self.edges.col] * self.edges.data
        return np.bincount(self.edges.row, weighed, self.edges.shape[0]).reshape(self.shape)


def _largest(values: np.ndarray, count: int) -> np.ndarray:
    best = np.sort(np.argpartition(values, -count)[:, -count:])
    return np.take_along_axis(best, np.argsort(-np.take_along_axis(values, best, 1), kind="stable"), 1)


def _spread(columns, values, size):
    return sparse.csr_array(
        (values.ravel(), columns.ravel(), np.arange(0, values.size + 1, values.shape[1])), (len(values), size)
    )


def _at(matrix, top):
    return np.take_along_axis(matrix.toarray(), top, 1)
