"""Segments each distinct whitespace-delimited chunk of some texts once, and lays the pieces out with NumPy."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .characters import form_of
from .chunks import MAX_TOKEN_CHARS
from .tokenizer import Tokenizer


class InkTokens(NamedTuple):
    """Tokens in text order. Their offsets count only ink: the characters that are not blank."""

    forms: list[str]
    form_ids: NDArray[np.int64]
    glued: NDArray[np.bool_]
    ink_starts: NDArray[np.int64]
    ink_ends: NDArray[np.int64]
    line_ends: NDArray[np.int64]
    left_out: int = 0


def lay_out_tokens(texts: Sequence[str], tokenizer: Tokenizer) -> InkTokens:
    chunks, chunk_ids, line_ends = _find_chunks(chain.from_iterable(map(tokenizer.lines, texts)))
    cuts, counts = tokenizer.cut(chunks)
    pieces, piece_ids = _number(cuts)
    forms, form_ids = _compose(pieces)

    # Put the pieces of each distinct chunk in the place of each of its uses.
    sizes = np.array(counts, np.int64)
    used_sizes = sizes[chunk_ids]
    chunk_starts = offsets_of(used_sizes)
    shifts = np.repeat(offsets_of(sizes)[chunk_ids] - chunk_starts[:-1], used_sizes)
    used = piece_ids[np.arange(len(shifts)) + shifts]
    glued = np.ones(len(used), bool)
    glued[chunk_starts[:-1]] = False
    ink = offsets_of(lengths_of(pieces)[used])
    return _without_long(InkTokens(forms, form_ids[used], glued, ink[:-1], ink[1:], chunk_starts[line_ends]))


def _find_chunks(lines: Iterable[str]) -> tuple[list[str], NDArray[np.int64], NDArray[np.int64]]:
    """Return the distinct chunks, the index of each use [n_chunks], and each line's end in the uses."""
    line_sizes = []

    def split(line: str) -> list[str]:
        chunks = line.split()
        line_sizes.append(len(chunks))
        return chunks

    chunks, chunk_ids = _number(chain.from_iterable(map(split, lines)))
    return chunks, chunk_ids, np.cumsum(line_sizes, dtype=np.int64)


def _compose(pieces: list[str]) -> tuple[list[str], NDArray[np.int64]]:
    """Return the distinct forms of distinct `pieces`, and the index of each piece's form."""
    composed = [piece if piece.isascii() else form_of(piece) for piece in pieces]
    return (pieces, np.arange(len(pieces))) if composed == pieces else _number(composed)


def _without_long(tokens: InkTokens) -> InkTokens:
    fits = lengths_of(tokens.forms) <= MAX_TOKEN_CHARS
    if fits.all():
        return tokens
    kept = fits[tokens.form_ids]
    return InkTokens(
        forms=[form for form in tokens.forms if len(form) <= MAX_TOKEN_CHARS],
        form_ids=offsets_of(fits)[tokens.form_ids[kept]],
        glued=(tokens.glued & np.roll(kept, 1))[kept],
        ink_starts=tokens.ink_starts[kept],
        ink_ends=tokens.ink_ends[kept],
        line_ends=offsets_of(kept)[tokens.line_ends],
        left_out=int((~kept).sum()),
    )


def _number(strings: Iterable[str]) -> tuple[list[str], NDArray[np.int64]]:
    """Return the distinct strings in order of first use, and the index of each of `strings` among them."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    ids = np.fromiter(map(numbers.__getitem__, strings), np.int64)
    return list(numbers), ids


def lengths_of(items: Sequence[str]) -> NDArray[np.int64]:
    return np.fromiter(map(len, items), np.int64, len(items))


def offsets_of(sizes: NDArray[np.int64] | NDArray[np.bool_]) -> NDArray[np.int64]:
    """Return where items of these sizes start when laid end to end, and where the last ends, [n + 1]."""
    offsets = np.zeros(len(sizes) + 1, np.int64)
    np.cumsum(sizes, out=offsets[1:])
    return offsets
