"""Evidence that a candidate is a name's parent: from itself, its ancestors and its descendants."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from ..learning.matrices import summed
from .neighbourhoods import Neighbourhoods
from .shortlist import FLOOR, Shortlist, scattered
from .spaces import Described

ELECTORATE = 300
"""Shares of the vote are multiplied by this before `log1p`, so that small ones still tell."""
EXPLAINERS, RIDGE = 50, 0.5
"""A name is regressed on this many of its nearest concepts, with this penalty."""

Signals = Iterator[tuple[str, np.ndarray]]
"""Named arrays of the shape (names, candidates)."""


def gather_signals(
    taxonomy: Neighbourhoods, names: Described, shortlist: Shortlist, count: int
) -> dict[str, np.ndarray]:
    """Describe each name's `count` first candidates. Each match also comes as a lag behind the best one."""
    candidates = _Candidates(taxonomy, names, shortlist, shortlist.concepts[:, :count])
    matches = {"guess": shortlist.guesses[:, :count]}
    for part in candidates.likeness, candidates.siblings, candidates.relatives, candidates.explainers, candidates.ties:
        matches.update(part())
    lags = {f"{name}, lag": values.max(axis=1, keepdims=True) - values for name, values in matches.items()}
    return matches | lags | dict(candidates.traits())


class _Candidates:
    def __init__(self, taxonomy: Neighbourhoods, names: Described, shortlist: Shortlist, concepts: np.ndarray) -> None:
        self.taxonomy, self.names, self.shortlist, self.concepts = taxonomy, names, shortlist, concepts
        self.rows = np.arange(len(concepts))[:, None]
        self.upwards = taxonomy.parents[concepts.ravel()]
        """A row of parents for each cell of `concepts`."""
        self.near_cosines = {
            space: cosines[self.rows, shortlist.near].clip(min=FLOOR) for space, cosines in shortlist.cosines.items()
        }

    def likeness(self) -> Signals:
        """Compare the name with the candidate, with its parents and with its grandparents."""
        parents = self.upwards.tocoo()
        for space, cosines in self.shortlist.cosines.items():
            yield f"{space}: own", cosines[self.rows, self.concepts]
            yield f"{space}: parents", self._mean(cosines, parents)
        grandparents = (self.upwards @ self.taxonomy.parents).tocoo()
        yield "grandparents", self._mean(self.shortlist.cosines["blend"], grandparents)

    def siblings(self) -> Signals:
        """Hear the candidate's children: all alike, and then ever more those that are most like the name."""
        for space in self.taxonomy.centres:
            centres = self.taxonomy.mean_children(space, self.concepts)
            yield f"{space}: mean sibling", (centres @ self.names.vectors[space][..., None])[..., 0]
        ballots = self._ballots()
        for space, cosines in self.near_cosines.items():
            weights = np.square(cosines)
            for power in 4, 8:
                weights = np.square(weights)
                votes = (ballots @ _shares(weights).ravel()).reshape(self.concepts.shape)
                yield f"{space}: votes {power}", np.log1p(votes)
            sharpest = (ballots @ np.square(weights).ravel()).reshape(self.concepts.shape)
            yield f"{space}: nearest sibling", sharpest ** (1 / 16)

    def relatives(self) -> Signals:
        """Pass the votes of the name's neighbours on along the edges."""
        parents, near, likeness = self.taxonomy.parents, self.shortlist.near, self.shortlist.likeness
        votes = scattered(near, _shares(likeness**6), parents.shape[0]) @ parents
        yield "votes of children", np.log1p(self._at(votes))
        yield "votes of grandchildren", np.log1p(self._at(votes @ parents))
        yield "votes for co-parents", np.log1p(self._at(votes @ self.taxonomy.co_parents))
        yield "votes of siblings", np.log1p(self._at_parents(votes))
        votes = self.taxonomy.with_descendants(scattered(near, _shares(likeness**4), parents.shape[0]))
        yield "votes of the branch", np.log1p(self._at(votes))
        yield "votes of the parent's branch", np.log1p(self._at_parents(votes))

    def explainers(self) -> Signals:
        """Write the name as a sum of its nearest concepts. Unlike votes, several that say the same count once."""
        parents, near = self.taxonomy.parents, self.shortlist.near[:, :EXPLAINERS]
        mutual = self.taxonomy.spaces.mutual_cosines(near) + RIDGE * np.eye(near.shape[1], dtype=np.float32)
        factors = np.linalg.solve(mutual, self.shortlist.cosines["blend"][self.rows, near, None])
        own = scattered(near, factors[..., 0], parents.shape[0])
        children = own @ parents
        yield "explained by itself", self._at(own)
        yield "explained by parents", self._at_parents(own)
        yield "explained by children", self._at(own @ parents.sign())
        yield "explained by grandchildren", self._at(children @ parents)
        yield "explained by siblings", self._at_parents(children)

    def ties(self) -> Signals:
        """Look for the candidate, or a child of it, in the name and in what the corpus says of the name."""
        for kind, links in self.names.links.items():
            yield kind, np.sqrt(self._at(links))
            yield f"{kind}: a child", np.sqrt(self._at(links @ self.taxonomy.parents))
        contains = self.names.links["contains"]
        yield "contains: at all", np.sign(self._at(contains))
        yield "contains: a parent", self._at_parents(contains)
        for space, record in self.taxonomy.records.items():
            yield f"{space}: record", np.sqrt(self._at(self.names.vectors[space].power(2) @ record))

    def traits(self) -> Signals:
        """Describe the candidate alone, and the name alone."""
        for trait, values in self.taxonomy.traits.items():
            yield f"candidate's {trait}", values[self.concepts]
        nearest = {f"best {space}": cosines.max(axis=1) for space, cosines in self.near_cosines.items()}
        for trait, values in (self.names.traits | nearest).items():
            yield f"name's {trait}", np.broadcast_to(values[:, None], self.concepts.shape)

    def _at(self, matrix: sparse.csr_array) -> np.ndarray:
        """Read a (names, all concepts) matrix at the candidates."""
        rows = self.rows.repeat(self.concepts.shape[1])
        return np.reshape(matrix.sorted_indices()[rows, self.concepts.ravel()], self.concepts.shape)

    def _at_parents(self, matrix: sparse.csr_array) -> np.ndarray:
        return self._mean(matrix.sorted_indices(), self.upwards.tocoo())

    def _mean(self, matrix: np.ndarray | sparse.csr_array, kin: sparse.coo_array) -> np.ndarray:
        """Average a (names, all concepts) matrix over each candidate's `kin`."""
        values = matrix[kin.row // self.concepts.shape[1], kin.col] * kin.data if kin.nnz else None
        return np.bincount(kin.row, values, self.concepts.size).reshape(self.concepts.shape)

    def _ballots(self) -> sparse.csr_array:
        """Return a matrix that sums each name's neighbours under those candidates that are their parents."""
        near, size = self.shortlist.near, len(self.taxonomy.sizes)
        cells = np.zeros((len(near), size), np.int32)
        cells[self.rows, self.concepts] = 1 + np.arange(self.concepts.size).reshape(self.concepts.shape)
        voters, parents = self.taxonomy.parents[near.ravel()].tocoo().coords
        chosen = cells[voters // near.shape[1], parents]
        return summed(chosen[chosen > 0] - 1, voters[chosen > 0], 1, (self.concepts.size, near.size))


def _shares(weights: np.ndarray) -> np.ndarray:
    return np.asarray(ELECTORATE * weights / weights.sum(axis=1, keepdims=True))
