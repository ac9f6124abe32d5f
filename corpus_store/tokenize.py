"""Turns a shard of texts into arrays of tokens and sentences: the hot path of a build."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .sentences import TokenMarks, find_sentence_ends
from .tokenizers.characters import BLANK, kinds_of
from .tokenizers.layout import InkTokens, lay_out_tokens, lengths_of, offsets_of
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


def tokenize_texts(texts: Sequence[str], tokenizer: Tokenizer, layouts: Sequence[str] = ()) -> TokenizedTexts:
    """Tokenize `texts` and split them into sentences. A few megabytes at a time is fastest.

    `layouts` are the same texts with other whitespace, which then decides where tokens and lines end.
    """
    tokens = lay_out_tokens(layouts or texts, tokenizer)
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
    tokens = lay_out_tokens([text], tokenizer)
    spans = list(map(tuple, _char_spans(text, tokens.ink_starts, tokens.ink_ends).tolist()))
    return [spans[start:end] for start, end in pairwise([0, *_sentence_ends(tokens, tokenizer.lang)])]


def find_tokens(texts: Sequence[str], tokenizer: Tokenizer) -> LocatedTokens:
    """Tokenize `texts` as `tokenize_texts` does, and tell where each token stands."""
    tokens, joined = lay_out_tokens(texts, tokenizer), "".join(texts)
    chars = _char_spans(joined, tokens.ink_starts, tokens.ink_ends)
    feeds = np.array([feed.start() for feed in re.finditer("\n", joined)], np.int64)
    feeds_before = np.searchsorted(feeds, chars)
    line_feeds = feeds_before[:, 0] - np.append(0, feeds_before[:, 1])[:-1]
    return LocatedTokens(tokens.forms, tokens.form_ids, *_within_texts(texts, chars), tokens.glued, line_feeds)


def _within_texts(texts: Sequence[str], chars: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Given spans of the joined texts, return which text each is in, and its span there."""
    text_starts = offsets_of(lengths_of(texts))
    owners = np.searchsorted(text_starts, chars[:, 0], side="right") - 1
    return owners, chars - text_starts[owners, None]


def _sentence_ends(tokens: InkTokens, lang: str) -> NDArray[np.int64]:
    first, last = (kinds_of("".join(map(itemgetter(side), tokens.forms))) for side in (0, -1))
    marks = TokenMarks(first[tokens.form_ids], last[tokens.form_ids], tokens.glued)
    return find_sentence_ends(marks, np.unique(tokens.line_ends[tokens.line_ends > 0]), lang)


def _char_spans(text: str, ink_starts: NDArray[np.int64], ink_ends: NDArray[np.int64]) -> NDArray[np.int64]:
    """Turn spans that count only ink into spans of `text`, [n, 2]."""
    blanks = np.flatnonzero(kinds_of(text) & BLANK > 0)
    ink_before_blanks = blanks - np.arange(len(blanks))
    ink = np.stack([ink_starts, ink_ends - 1], axis=1)
    return ink + np.searchsorted(ink_before_blanks, ink, side="right") + [0, 1]
