"""The unit of ingestion work, the same on a laptop and on a cluster."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from .blocks import encode_tokens
from .documents import Document
from .markup import strip_markup
from .tokenize import TokenizedTexts, tokenize_texts
from .tokenizers import TokenizerSpec

SHARD_BYTES = 4_000_000
RAMP = 8
"""Shards grow to their full size in this many steps, so that a small corpus is spread over workers too."""
SAMPLE_TOKENS = 2000
"""About how many tokens of a shard are looked at to tell its language."""


@dataclass(frozen=True, slots=True)
class Entry:
    """A document to be tokenized."""

    document: Document
    source: str | None
    """None for one that was put together from its stored sentences."""
    hash: str
    size: int
    """Bytes of text."""
    stored: bool = False
    """Whether it is to replace the stored document of this hash."""
    layout: str | None = None
    """The text with the whitespace by which to cut it, if that is not its own."""
    unsure: Container[int] = ()
    """The offsets at which `layout` begins a line, though the document may not have."""


class SentenceRow(NamedTuple):
    """A sentence as it is stored."""

    start: int
    end: int
    text: str
    tokens: bytes
    opens_line: int | None
    """1 or 0, or None where text of format 1 does not tell. SQLite's driver is slow with a `bool`."""


@dataclass(frozen=True, slots=True)
class TokenizedShard:
    entries: list[Entry]
    """The documents, free of markup."""
    tokenized: TokenizedTexts

    def sentence_ranges(self) -> list[range]:
        """Return the numbers of each entry's sentences."""
        starts = np.searchsorted(self.tokenized.sentence_texts, np.arange(len(self.entries) + 1))
        return [range(start, end) for start, end in pairwise(starts.tolist())]

    def sample_words(self) -> list[str]:
        """Return some words in lower case, spread evenly over the shard."""
        tokens, forms = self.tokenized.tokens, self.tokenized.forms
        sample = (forms[token >> 1] for token in tokens[:: 1 + len(tokens) // SAMPLE_TOKENS].tolist())
        return [form.lower() for form in sample if form[0].isalpha()]

    def sentence_rows(self, token_ids: np.ndarray) -> list[SentenceRow]:
        """Return all the sentences, given the store's id for each of the shard's forms."""
        cut, rows = self.tokenized, []
        blob, token_ends = encode_tokens(token_ids[cut.tokens >> 1] * 2 + (cut.tokens & 1))
        bounds = pairwise([0, *token_ends[cut.sentence_ends - 1].tolist()])
        columns = cut.sentence_texts.tolist(), cut.sentence_chars.tolist(), bounds, cut.opens_line.tolist()
        for index, (start, end), (first, last), opens in zip(*columns, strict=True):
            entry = self.entries[index]
            opens_line = None if start in entry.unsure else int(opens)
            rows.append(SentenceRow(start, end, entry.document.text[start:end], blob[first:last], opens_line))
        return rows


def make_shards(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    """Group entries into shards. The cuts depend on the text alone, not on the number of workers."""
    shard, size, steps = [], 0, 1
    for entry in entries:
        shard.append(entry)
        size += entry.size
        if size * RAMP >= SHARD_BYTES * steps:
            yield shard
            shard, size, steps = [], 0, min(RAMP, steps + 1)
    if shard:
        yield shard


def tokenize_shard(entries: list[Entry], spec: TokenizerSpec) -> TokenizedShard:
    """Strip the markup of a shard and cut it into sentences and tokens."""
    entries = [replace(e, document=strip_markup(e.document)) if e.document.markup else e for e in entries]
    texts = [entry.document.text for entry in entries]
    layouts = [entry.layout or entry.document.text for entry in entries]
    return TokenizedShard(entries, tokenize_texts(texts, spec.load(), layouts))
