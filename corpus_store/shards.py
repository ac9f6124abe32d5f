"""The unit of ingestion work, the same on a laptop and on a cluster."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from .documents import Document
from .markup import strip_markup
from .tokenize import TokenizedTexts, tokenize_texts
from .tokenizers import TokenizerSpec, check_script

SHARD_BYTES = 4_000_000
RAMP = 8
"""Shards grow to their full size in this many steps, so that a small corpus is spread over workers too."""
SCRIPT_SAMPLES = 20
"""How many documents of a shard lend their start to the check that the tokenizer suits the script."""


@dataclass(frozen=True, slots=True)
class Entry:
    """A document that the store does not hold yet."""

    document: Document
    source: str
    hash: str
    size: int
    """Bytes of text."""


@dataclass(frozen=True, slots=True)
class TokenizedShard:
    entries: list[Entry]
    """The documents, free of markup."""
    tokenized: TokenizedTexts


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
    check_script("\n".join(text[:2000] for text in texts[:: 1 + len(texts) // SCRIPT_SAMPLES]), spec)
    return TokenizedShard(entries, tokenize_texts(texts, spec.load()))
