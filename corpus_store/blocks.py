"""A stretch of the corpus as arrays."""

from dataclasses import dataclass, field

import numpy as np

BOUNDARY = 0
"""The id that stands between sentences."""

UNIT = np.dtype("<u2")
_WIDE = 0x8000


def encode_tokens(tokens: np.ndarray) -> tuple[bytes, np.ndarray]:
    """Return the stored form of some tokens, and the byte at which each ends.

    A token is twice its id, plus one if no space stands before it. One below 2**15 takes a 16-bit unit. A larger
    one takes two: its high 15 bits with the top bit set, then its low 15 bits.
    """
    wide = tokens >= _WIDE
    units = np.insert(tokens % _WIDE, np.flatnonzero(wide), _WIDE + tokens[wide] // _WIDE)
    return units.astype(UNIT).tobytes(), np.cumsum(1 + wide) * UNIT.itemsize


def decode_tokens(data: bytes) -> np.ndarray:
    """Undo `encode_tokens`."""
    units = np.frombuffer(data, UNIT).astype(np.uint32)
    high = np.flatnonzero(units >= _WIDE)
    units[high + 1] += (units[high] - _WIDE) * _WIDE
    return np.delete(units, high)


@dataclass(frozen=True, slots=True)
class Block:
    """Consecutive sentences, with `BOUNDARY` before, between and after them."""

    tokens: np.ndarray
    sentences: np.ndarray
    """The row id of each sentence."""
    documents: np.ndarray
    """The row id of each sentence's document."""
    opens_line: np.ndarray = field(default_factory=lambda: np.zeros(0, bool))
    """Whether each sentence is the first of a line of its document. A hard-wrapped paragraph is one line."""

    @property
    def forms(self) -> np.ndarray:
        """The id of each token's text."""
        return (self.tokens >> 1).view(np.int32)

    @property
    def glued(self) -> np.ndarray:
        """Whether each token touches the one before it."""
        return (self.tokens & 1).astype(bool)
