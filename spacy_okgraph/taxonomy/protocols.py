"""What an algorithm for taxonomy expansion has to do."""

from collections.abc import Iterator, Mapping
from typing import Protocol

import numpy as np

from corpus_store.progress import Progress

from ..tasks.ranking import Ranking
from .spaces import Described, Spaces

Weights = Mapping[str, np.ndarray]
"""All that an algorithm learns. It must hold for other taxonomies too."""


class Attacher(Protocol):
    """`edges` are (parent, child) rows of indices into `spaces.concepts`.

    To be saved, an algorithm is a registered dataclass whose fields JSON can hold.
    """

    def fit(self, edges: np.ndarray, spaces: Spaces, progress: Progress) -> Weights:
        """Learn from a taxonomy how its concepts find their parents."""

    def rank(self, weights: Weights, edges: np.ndarray, spaces: Spaces, names: Described, k: int) -> Iterator[Ranking]:
        """Yield at least the `k` best parents of each name."""
