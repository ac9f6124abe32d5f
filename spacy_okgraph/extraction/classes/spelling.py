"""How terms are spelt, as sparse matrices of hashed features with a row for each."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import regex
from scipy import sparse

from corpus_store.normalize import is_unspaced

BUCKETS = 1 << 16
PIECES, DENSE_PIECES = (3, 4, 5), (1, 2)
ENDINGS, DENSE_ENDINGS = (2, 3, 4, 5, 6), (1, 2, 3)
"""The lengths of the character n-grams. A script without spaces says more in each character."""

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_KINDS = {r"\p{Lu}": "A", r"\p{Ll}": "a", r"\d": "0", r"\p{Katakana}": "K", r"\p{Hiragana}": "H", r"[\p{L}\p{M}]": "x"}
_RUN = regex.compile("|".join(f"({kind}+)" for kind in _KINDS))
_MARKS = ["", *_KINDS.values()]


class Spelling(NamedTuple):
    pieces: sparse.csr_array
    endings: sparse.csr_array
    shapes: sparse.csr_array

    def joined(self) -> sparse.csr_array:
        """All features in rows of length 1. Endings and shapes are few, and count double."""
        matrix = self.pieces + 2 * (self.endings + self.shapes)
        matrix.data /= np.repeat(np.sqrt((matrix * matrix).sum(axis=1)), np.diff(matrix.indptr))
        return matrix


def spell(texts: Sequence[str]) -> Spelling:
    marked = [f"<{text.lower()}>".replace(" ", "><").replace("-", "><") for text in texts]
    lengths = np.fromiter(map(len, marked), np.int64, len(texts))
    codes = np.frombuffer("".join(marked).encode("utf-32-le", "surrogatepass"), np.uint32).astype(np.uint64)
    owners = np.repeat(np.arange(len(texts)), lengths)
    remaining = np.cumsum(lengths)[owners] - np.arange(len(codes))
    is_dense = np.fromiter(map(is_unspaced, texts), bool, len(texts))[owners]
    pieces, endings, hashes = [], [], np.zeros(len(codes), np.uint64)
    for size in range(1, max(ENDINGS) + 1):
        hashes = (hashes + np.roll(codes, 1 - size)) * _MULTIPLIER
        is_piece = np.where(is_dense, size in DENSE_PIECES, size in PIECES) & (remaining >= size)
        is_ending = np.where(is_dense, size in DENSE_ENDINGS, size in ENDINGS) & (remaining == size + 1)
        pieces.append((owners[is_piece], hashes[is_piece] >> np.uint64(48)))
        endings.append((owners[is_ending], ~hashes[is_ending] >> np.uint64(48)))
    shapes = np.array([zlib.crc32(_shape(text).encode(errors="surrogatepass")) % BUCKETS for text in texts], np.int64)
    return Spelling(*(_matrix(len(texts), cells) for cells in (pieces, endings, [(np.arange(len(texts)), shapes)])))


def _shape(text: str) -> str:
    """Return "Aaa-00" for "Covid-19"."""
    return str(_RUN.sub(lambda run: _MARKS[run.lastindex] * min(2, len(run[0])), text))


def _matrix(size: int, cells: list[tuple[np.ndarray, np.ndarray]]) -> sparse.csr_array:
    rows, columns = (np.concatenate(part).astype(np.int32) for part in zip(*cells, strict=True))
    matrix = sparse.csr_array((np.ones(len(rows), np.float32), (rows, columns)), (size, BUCKETS))
    matrix.data[:] = 1
    return matrix
