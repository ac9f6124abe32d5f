"""A stretch of the corpus as arrays."""

from dataclasses import dataclass

import numpy as np

TOKEN_TYPE = np.dtype("<u4")
"""A stored token is twice its id, plus one if no space stands before it."""

BOUNDARY = 0
"""The id that stands between sentences."""


@dataclass(frozen=True, slots=True)
class Block:
    """Consecutive sentences, with `BOUNDARY` before, between and after them."""

    tokens: np.ndarray
    sentences: np.ndarray
    """The row id of each sentence."""
    documents: np.ndarray
    """The row id of each sentence's document."""

    @property
    def forms(self) -> np.ndarray:
        """The id of each token's text."""
        return (self.tokens >> 1).view(np.int32)

    @property
    def glued(self) -> np.ndarray:
        """Whether each token touches the one before it."""
        return (self.tokens & 1).astype(bool)
