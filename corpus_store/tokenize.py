"""Turns a shard of texts into arrays of tokens and sentences: the hot path of a build.

Each distinct whitespace-delimited chunk is segmented once, and NumPy lays the pieces out.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, count, pairwise
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .sentences import TokenMarks, find_sentence_ends
from .tokenizers.characters import BLANK, form_of, kinds_of
from .tokenizers.chunks import MAX_TOKEN_CHARS
from .tokenizers.tokenizer import Tokenizer


@dataclass(frozen=True)
class TokenizedTexts:
    """The tokens and sentences of some texts. No sentence is empty."""

    forms: list[str]
    """The distinct tokens, as `form_of` spells them, in their original case, in order of first use."""
    tokens: NDArray[np.uint32]
    """[n_tokens] `index_in_forms * 2 + glued`; glued is 1 if it touches the sentence's previous token."""
    sentence_ends: NDArray[np.int64]
    """[n_sentences] The exclusive end of each sentence in `tokens`."""
    sentence_texts: NDArray[np.int32]
    """[n_sentences] Which text each sentence is from."""
    sentence_chars: NDArray[np.int64]
    """[n_sentences, 2] Its start and end in that text."""
    opens_line: NDArray[np.bool_]
    """[n_sentences] Whether it is the first of its line, a hard-wrapped paragraph being one line."""
    long_tokens: int
    """How many absurdly long tokens were left out."""


class LocatedTokens(NamedTuple):
    """The same tokens with their places, and no sentences. Every array has an entry for each token."""

    forms: list[str]
    form_ids: NDArray[np.int64]
    texts: NDArray[np.int64]
    """Which text it is from."""
    chars: NDArray[np.int64]
    """[n_tokens, 2] Its start and end in that text."""
    glued: NDArray[np.bool_]
    """Whether it touches the token before it, once wrapped lines are rejoined."""
    line_feeds: NDArray[np.int64]
    """How many line feeds stand between it and the token before it."""


class _Tokens(NamedTuple):
    """Tokens in text order. Their offsets count only ink: the characters that are not blank."""

    forms: list[str]
    form_ids: NDArray[np.int64]
    glued: NDArray[np.bool_]
    ink_starts: NDArray[np.int64]
    ink_ends: NDArray[np.int64]
    line_ends: NDArray[np.int64]
    left_out: int = 0


def tokenize_texts(texts: Sequence[str], tokenizer: Tokenizer, layouts: Sequence[str] = ()) -> TokenizedTexts:
    """Tokenize `texts` and split them into sentences. A few megabytes at a time is fastest.

    `layouts` are the same texts with other whitespace, which then decides where tokens and lines end.
    """
    tokens = _find_tokens(layouts or texts, tokenizer)
    ends = _sentence_ends(tokens, tokenizer.lang)
    starts = np.append(0, ends)[:-1]
    chars = _char_spans("".join(texts), tokens.ink_starts[starts], tokens.ink_ends[ends - 1])
    sentence_texts, sentence_chars = _within_texts(texts, chars)
    tokens.glued[starts] = False
    return TokenizedTexts(
        forms=tokens.forms,
        tokens=(tokens.form_ids * 2 + tokens.glued).astype(np.uint32),
        sentence_ends=ends,
        sentence_texts=sentence_texts.astype(np.int32),
        sentence_chars=sentence_chars,
        opens_line=np.isin(starts, np.append(0, tokens.line_ends)),
        long_tokens=tokens.left_out,
    )


def locate_tokens(text: str, tokenizer: Tokenizer) -> list[list[tuple[int, int]]]:
    """Return the character spans of the same tokens, in a list for each sentence."""
    tokens = _find_tokens([text], tokenizer)
    spans = list(map(tuple, _char_spans(text, tokens.ink_starts, tokens.ink_ends).tolist()))
    return [spans[start:end] for start, end in pairwise([0, *_sentence_ends(tokens, tokenizer.lang)])]


def find_tokens(texts: Sequence[str], tokenizer: Tokenizer) -> LocatedTokens:
    """Tokenize `texts` as `tokenize_texts` does, and tell where each token stands."""
    tokens, joined = _find_tokens(texts, tokenizer), "".join(texts)
    chars = _char_spans(joined, tokens.ink_starts, tokens.ink_ends)
    feeds = np.array([feed.start() for feed in re.finditer("\n", joined)], np.int64)
    feeds_before = np.searchsorted(feeds, chars)
    line_feeds = feeds_before[:, 0] - np.append(0, feeds_before[:, 1])[:-1]
    return LocatedTokens(tokens.forms, tokens.form_ids, *_within_texts(texts, chars), tokens.glued, line_feeds)


def _within_texts(texts: Sequence[str], chars: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Given spans of the joined texts, return which text each is in, and its span there."""
    text_starts = _offsets(_lengths(texts))
    owners = np.searchsorted(text_starts, chars[:, 0], side="right") - 1
    return owners, chars - text_starts[owners, None]


def _find_tokens(texts: Sequence[str], tokenizer: Tokenizer) -> _Tokens:
    chunks, chunk_ids, line_ends = _find_chunks(chain.from_iterable(map(tokenizer.lines, texts)))
    cuts, counts = tokenizer.cut(chunks)
    pieces, piece_ids = _number(cuts)
    forms, form_ids = _compose(pieces)

    # Put the pieces of each distinct chunk in the place of each of its uses.
    sizes = np.array(counts, np.int64)
    used_sizes = sizes[chunk_ids]
    chunk_starts = _offsets(used_sizes)
    shifts = np.repeat(_offsets(sizes)[chunk_ids] - chunk_starts[:-1], used_sizes)
    used = piece_ids[np.arange(len(shifts)) + shifts]
    glued = np.ones(len(used), bool)
    glued[chunk_starts[:-1]] = False
    ink = _offsets(_lengths(pieces)[used])
    return _without_long(_Tokens(forms, form_ids[used], glued, ink[:-1], ink[1:], chunk_starts[line_ends]))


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


def _without_long(tokens: _Tokens) -> _Tokens:
    fits = _lengths(tokens.forms) <= MAX_TOKEN_CHARS
    if fits.all():
        return tokens
    kept = fits[tokens.form_ids]
    return _Tokens(
        forms=[form for form in tokens.forms if len(form) <= MAX_TOKEN_CHARS],
        form_ids=_offsets(fits)[tokens.form_ids[kept]],
        glued=(tokens.glued & np.roll(kept, 1))[kept],
        ink_starts=tokens.ink_starts[kept],
        ink_ends=tokens.ink_ends[kept],
        line_ends=_offsets(kept)[tokens.line_ends],
        left_out=int((~kept).sum()),
    )


def _sentence_ends(tokens: _Tokens, lang: str) -> NDArray[np.int64]:
    first, last = (kinds_of("".join(map(itemgetter(side), tokens.forms))) for side in (0, -1))
    marks = TokenMarks(first[tokens.form_ids], last[tokens.form_ids], tokens.glued)
    return find_sentence_ends(marks, np.unique(tokens.line_ends[tokens.line_ends > 0]), lang)


def _char_spans(text: str, ink_starts: NDArray[np.int64], ink_ends: NDArray[np.int64]) -> NDArray[np.int64]:
    """Turn spans that count only ink into spans of `text`, [n, 2]."""
    blanks = np.flatnonzero(kinds_of(text) & BLANK > 0)
    ink_before_blanks = blanks - np.arange(len(blanks))
    ink = np.stack([ink_starts, ink_ends - 1], axis=1)
    return ink + np.searchsorted(ink_before_blanks, ink, side="right") + [0, 1]


def _number(strings: Iterable[str]) -> tuple[list[str], NDArray[np.int64]]:
    """Return the distinct strings in order of first use, and the index of each of `strings` among them."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    ids = np.fromiter(map(numbers.__getitem__, strings), np.int64)
    return list(numbers), ids


def _lengths(items: Sequence[str]) -> NDArray[np.int64]:
    return np.fromiter(map(len, items), np.int64, len(items))


def _offsets(sizes: NDArray[np.int64] | NDArray[np.bool_]) -> NDArray[np.int64]:
    """Return where items of these sizes start when laid end to end, and where the last ends, [n + 1]."""
    offsets = np.zeros(len(sizes) + 1, np.int64)
    np.cumsum(sizes, out=offsets[1:])
    return offsets
