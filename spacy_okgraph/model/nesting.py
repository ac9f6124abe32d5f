"""The words inside phrases and compounds."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from .rows import spread


@dataclass(frozen=True)
class Nesting:
    """The tokens of each term's usual spelling, as terms. A term of one token has none."""

    offsets: np.ndarray
    parts: np.ndarray

    @classmethod
    def build(cls, size: int, owners: np.ndarray, parts: np.ndarray) -> Self:
        """Take the `parts` of `size` terms, in order, with the term that `owners` says each belongs to."""
        offsets = np.append(0, np.cumsum(np.bincount(owners, minlength=size)))
        return cls(offsets.astype(np.uint32), parts.astype(np.int32))

    def holders(self, words: np.ndarray) -> np.ndarray:
        """Return the terms that hold any of a few `words`."""
        places = np.concatenate([np.flatnonzero(self.parts == word) for word in words.tolist()]).astype(np.uint32)
        return np.unique(self.offsets.searchsorted(places, "right") - 1)

    def flatten(self, terms: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Replace each phrase among `terms` by its tokens. Return each token's index in `terms`, and the token."""
        starts = self.offsets[terms].astype(np.int64)
        sizes = self.offsets[terms + 1] - starts
        owners, cells = spread(starts, sizes.clip(min=1))
        tokens, is_part = terms[owners], sizes[owners] > 0
        tokens[is_part] = self.parts[cells[is_part]]
        return owners, tokens
