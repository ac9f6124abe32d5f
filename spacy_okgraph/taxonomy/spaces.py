"""Names as vectors in several spaces, in which they are compared with a taxonomy's concepts."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from scipy import sparse

from ..learning.matrices import summed
from ..learning.spelling import split_words
from ..model import Model
from ..model.space import unit
from . import spelling
from .usage import Usage
from .words import Words

Encoder = Callable[[Sequence[str]], np.ndarray]
Matrix = Any
"""A NumPy array or a sparse one."""

BATCH_SIZE = 64
"""How many names are compared with all concepts at once."""
ANALYZERS = spelling.characters, spelling.stems, spelling.endings, spelling.beginnings
SHARES = {"endings": 0.3, "beginnings": 0.3, "last word": 0.3, "passages": 0.3, "encoder": 3.0}
"""The weight of a space in the blend of all cosines, if not 1."""
FOLDED = 251
"""How many dimensions sparse vectors are folded into. A prime keeps the same hash in two spaces apart."""
DAMPING = 0.1
"""Keeps whitening from blowing up the weakest directions, as a share of the mean variance."""


@dataclass(frozen=True)
class Described:
    """All that is known of some names, with a row for each."""

    vectors: dict[str, Matrix]
    """Unit vectors in each space, or zeros where it knows nothing of the name."""
    links: dict[str, sparse.csr_array]
    """Ties to the taxonomy's concepts, by kind: (names, concepts)."""
    traits: dict[str, np.ndarray]
    """Single numbers, such as a name's length."""
    embedding: np.ndarray
    """The encoder's vectors, else the corpus's, else none. Unlike `vectors`, the same in any taxonomy."""

    def __len__(self) -> int:
        return len(self.traits["words"])

    def __getitem__(self, rows: np.ndarray | slice) -> Self:
        parts: tuple[dict[str, Matrix], ...] = self.vectors, self.links, self.traits
        vectors, links, traits = ({name: matrix[rows] for name, matrix in part.items()} for part in parts)
        return type(self)(vectors, links, traits, self.embedding[rows])

    def batches(self) -> Iterator[Self]:
        return (self[start : start + BATCH_SIZE] for start in range(0, len(self), BATCH_SIZE))


class Whitening:
    """Centres vectors and evens out their directions, so that what all concepts share makes no two alike."""

    def __init__(self, vectors: np.ndarray, evenly: bool) -> None:
        known = vectors[vectors.any(axis=1)]
        self._mean = known.sum(axis=0) / (len(known) + 1)
        centred = known - self._mean
        variances, axes = np.linalg.eigh(centred.T @ centred)
        # Few concepts say little about the variance, so they are damped more.
        damping = (DAMPING + vectors.shape[1] / (len(known) + 1)) * variances.mean() + 1e-6
        self._matrix = axes / np.sqrt(variances + damping) if evenly else axes

    def __call__(self, vectors: np.ndarray) -> np.ndarray:
        return unit((vectors - self._mean) @ self._matrix) * vectors.any(axis=1, keepdims=True)


class Spaces:
    """Fitted to the names of one taxonomy's concepts. The corpus and the encoder each add spaces."""

    def __init__(self, names: Sequence[str], model: Model | None, encoder: Encoder | None) -> None:
        self.model, self.encoder = model, encoder
        words = [split_words(name) for name in names]
        self._spellings = {each.__name__: spelling.SpellingSpace(each, words) for each in ANALYZERS}
        self._containment = spelling.Containment(words)
        self._whitenings: dict[str, Whitening] = {}
        self._words = Words(model) if model else None
        usage = Usage(self._words, names) if self._words else None
        if usage:
            self._terms, self._topic_axes = usage.terms, usage.topic_axes()
        self.concepts = self._describe(names, words, {n: space.concepts for n, space in self._spellings.items()}, usage)
        vectors = self.concepts.vectors
        total = sum(SHARES.get(space, 1) for space in vectors)
        self.shares = {space: SHARES.get(space, 1) / total for space in vectors}
        self._columns = {space: rows.T.tocsr() for space, rows in vectors.items() if sparse.issparse(rows)}
        self._folded = folded(sparse.hstack([vectors[space] * self.shares[space] ** 0.5 for space in self._columns]))

    def describe(self, names: Sequence[str]) -> Described:
        """Describe new names in the same terms as `concepts`."""
        words = [split_words(name) for name in names]
        spelt = {name: space(words) for name, space in self._spellings.items()}
        return self._describe(names, words, spelt, Usage(self._words, names) if self._words else None)

    def cosines(self, space: str, names: Described) -> np.ndarray:
        """Compare every name with every concept: (names, concepts)."""
        if space in self._columns:
            return np.asarray((names.vectors[space] @ self._columns[space]).toarray())
        return np.asarray(names.vectors[space] @ self.concepts.vectors[space].T)

    def mutual_cosines(self, groups: np.ndarray) -> np.ndarray:
        """Estimate the blended cosines within (groups, size) concepts: (groups, size, size)."""
        rows = self._folded[groups.ravel()].toarray().reshape(*groups.shape, -1)
        blend = rows @ rows.swapaxes(1, 2)
        for space, vectors in self.concepts.vectors.items():
            if space not in self._columns:
                rows = vectors[groups]
                blend += self.shares[space] * (rows @ rows.swapaxes(1, 2))
        return np.asarray(blend)

    def _describe(
        self, names: Sequence[str], words: list[tuple[str, ...]], spelt: dict[str, Matrix], usage: Usage | None
    ) -> Described:
        vectors, links = dict(spelt), {"contains": self._containment(words)}
        traits = {"words": np.log1p([len(row) for row in words]), "letters": np.log1p([*map(len, names)])}
        embedding = np.zeros((len(names), 0), np.float32)
        if usage:
            embedding = usage.meaning()
            vectors["meaning"] = self._whiten("meaning", embedding)
            vectors["last word"] = self._whiten("last word", usage.last_word())
            vectors["contexts"] = self._whiten("contexts", usage.contexts())
            vectors["topics"] = self._whiten("topics", usage.topics(self._topic_axes), evenly=False)
            vectors["passages"] = usage.passages()
            links |= usage.links(self._terms)
            traits["frequency"] = np.log1p(usage.frequencies())
        if self.encoder:
            embedding = np.asarray(self.encoder(names), np.float32)
            vectors["encoder"] = self._whiten("encoder", embedding)
        return Described(vectors, links, traits, embedding)

    def _whiten(self, space: str, vectors: np.ndarray, evenly: bool = True) -> np.ndarray:
        """The first vectors of a space are the concepts', and set its whitening. If not `evenly`, only centre."""
        if space not in self._whitenings:
            self._whitenings[space] = Whitening(vectors, evenly)
        return self._whitenings[space](vectors)


def folded(vectors: sparse.csr_array) -> sparse.csr_array:
    """Fold hashed features into a few dimensions with alternating signs, which about keeps their cosines."""
    cells = vectors.tocoo()
    signs = 1 - 2 * (cells.col // FOLDED % 2)
    return summed(cells.row, cells.col % FOLDED, cells.data * signs, (vectors.shape[0], FOLDED))
