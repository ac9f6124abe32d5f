"""All that the tasks may see of a corpus."""

from dataclasses import dataclass

import numpy as np

from .concordance import Concordance
from .cues import Cues
from .lexicon import Lexicon
from .rows import Rows


@dataclass(frozen=True)
class Model:
    """Read-only arrays, indexed by term id."""

    lexicon: Lexicon
    concordance: Concordance
    vectors: np.ndarray
    """Unit vectors of the most frequent terms: (known terms, dimensions). Rarer terms have higher ids."""
    induction: np.ndarray
    """Maps the vectors around a term's mentions to a vector for the term."""
    partners: Rows
    """The terms that each is listed with, and log(1 + how often)."""
    hypernyms: Rows
    """The class names that is-a cues give each term, and the weight of that evidence."""
    variants: Rows
    """Other names of each term: "Lovelace" and "Ada Lovelace"."""
    edges: np.ndarray
    """The terms that each phrase begins and ends with, or `BOUNDARY` for a word: (terms, 2)."""
    cues: Cues

    def neighbours(self, vector: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
        """Return the `count` content terms nearest to `vector`, nearest first, and their dot products with it."""
        similarity = self.vectors @ vector.astype(np.float32)
        similarity[~self.lexicon.content[: len(similarity)]] = -np.inf
        nearest = top_indices(similarity, count)
        nearest = nearest[np.isfinite(similarity[nearest])]
        return nearest, similarity[nearest]

    def vectors_of(self, terms: np.ndarray) -> np.ndarray:
        """Return a row for each term, of zeros if it is too rare to have a vector."""
        return np.asarray(self.vectors[np.where(terms < len(self.vectors), terms, 0)])


def top_indices(values: np.ndarray, count: int) -> np.ndarray:
    """Return the indices of the `count` largest values, largest first."""
    best = np.sort(np.argpartition(-values, count)[:count]) if count < len(values) else np.arange(len(values))
    return np.asarray(best[np.argsort(-values[best], kind="stable")])
