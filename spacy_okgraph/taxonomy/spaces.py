"""Names as vectors in several spaces, in which they are compared with a taxonomy's concepts."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from scipy import sparse

from ..model import Model
from ..names import Names
from . import spelling, usage

Encoder = Callable[[Sequence[str]], np.ndarray]
Matrix = Any
"""A NumPy array or a sparse one."""

BATCH_SIZE = 64
"""How many names are compared with all concepts at once."""
ANALYZERS = spelling.characters, spelling.stems, spelling.endings, spelling.beginnings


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


class Spaces:
    """Fitted to the names of one taxonomy's concepts. The corpus and the encoder each add spaces."""

    def __init__(self, names: Sequence[str], model: Model | None, encoder: Encoder | None) -> None:
        self.model, self.encoder = model, encoder
        words = [spelling.split(name) for name in names]
        self._spellings = {each.__name__: spelling.SpellingSpace(each, words) for each in ANALYZERS}
        self._containment = spelling.Containment(words)
        self._whitenings: dict[str, usage.Whitening] = {}
        found = None
        if model:
            found = self._terms = Names.find(model, names)
            self._topics = usage.Topics(found)
        spelt = {name: space.concepts for name, space in self._spellings.items()}
        self.concepts = self._describe(names, words, spelt, found)
        self._columns = {name: rows.T.tocsr() for name, rows in self.concepts.vectors.items() if sparse.issparse(rows)}

    def describe(self, names: Sequence[str]) -> Described:
        """Describe new names in the same terms as `concepts`."""
        words = [spelling.split(name) for name in names]
        spelt = {name: space(words) for name, space in self._spellings.items()}
        return self._describe(names, words, spelt, Names.find(self.model, names) if self.model else None)

    def cosines(self, space: str, names: Described) -> np.ndarray:
        """Compare every name with every concept: (names, concepts)."""
        if space in self._columns:
            return np.asarray((names.vectors[space] @ self._columns[space]).toarray())
        return np.asarray(names.vectors[space] @ self.concepts.vectors[space].T)

    def _describe(
        self, names: Sequence[str], words: list[list[str]], spelt: dict[str, Matrix], found: Names | None
    ) -> Described:
        vectors, links = dict(spelt), {"contains": self._containment(words)}
        traits = {"words": np.log1p([len(row) for row in words]), "letters": np.log1p([*map(len, names)])}
        embedding = np.zeros((len(names), 0), np.float32)
        if found:
            embedding = usage.meaning(found)
            vectors["meaning"] = self._whiten("meaning", embedding)
            vectors["topics"] = self._whiten("topics", self._topics(found))
            vectors["passages"] = usage.passages(found)
            links |= usage.links(found, self._terms)
            traits["frequency"] = np.log1p(found.model.lexicon.counts[found.terms] * (found.terms > 0))
        if self.encoder:
            embedding = np.asarray(self.encoder(names), np.float32)
            vectors["encoder"] = self._whiten("encoder", embedding)
        return Described(vectors, links, traits, embedding)

    def _whiten(self, space: str, vectors: np.ndarray) -> np.ndarray:
        """The first vectors of a space are the concepts', and set its whitening."""
        if space not in self._whitenings:
            self._whitenings[space] = usage.Whitening(vectors)
        return self._whitenings[space](vectors)
