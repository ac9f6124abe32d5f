"""Cut stored documents anew, from their sentences alone, when the tokenizer or its rules have changed.

The store lacks the whitespace between sentences, but knows where lines begin. Within a line, new rules may join two.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

import numpy as np
import regex

from .blocks import last_forms
from .documents import Document
from .progress import Progress, silent
from .shards import Entry, SentenceRow, TokenizedShard, make_shards, tokenize_shard
from .tokenizers.characters import STOPS
from .tokenizers.lines import unwrap
from .workers import Workers
from .writer import StoreWriter

_ENDS_WITH_STOP = regex.compile(rf"(?rV1)[{STOPS}][\s\p{{Pe}}\p{{Quotation_Mark}}]*").match


def recut(writer: StoreWriter, workers: Workers, progress: Progress = silent) -> int:
    """Cut the documents that `use_tokenizer` has marked, committing shard by shard. Return their number."""
    documents = writer.documents_to_cut()
    if not documents:
        return 0
    done, tokenize = 0, partial(tokenize_shard, spec=writer.store.tokenizer())
    for shard in workers.map(tokenize, make_shards(_entries(writer, documents))):
        if shard.tokenized.long_tokens:
            _keep_all_text(shard)
        writer.add(shard)
        done += len(shard.entries)
        progress("Cutting the text anew", done, len(documents))
    return done


def _entries(writer: StoreWriter, hashes: list[str]) -> Iterator[Entry]:
    is_mark = np.array([not any(map(str.isalnum, form)) for form in writer.store.forms()])
    for hash_ in hashes:
        rows = list(writer.sentences_of(hash_).values())
        opens_line = _guess_lines(rows, is_mark) if rows[0].opens_line is None else [row.opens_line for row in rows]
        text, layout, end = [], [], 0
        for row, opens in zip(rows, opens_line, strict=True):
            gap, end = " " * (row.start - end), row.end
            text += [gap, row.text]
            layout += ["\n\n" if opens else gap, unwrap(row.text)]
        whole = "".join(text)
        yield Entry(Document(whole), None, hash_, len(whole.encode()), stored=True, layout="".join(layout))


def _guess_lines(rows: Sequence[SentenceRow], is_mark: np.ndarray) -> list[bool]:
    """Tell which sentences of a document of format 1 open a line. `is_mark` tells stops from words such as "etc.".

    A sentence goes on in its line if it touches the last one, or begins one character after a stop that ended that.
    """
    opens_line = [True]
    ends_with_mark = is_mark[last_forms(row.tokens for row in rows[:-1])].tolist()
    for (before, row), after_mark in zip(pairwise(rows), ends_with_mark, strict=True):
        follows_stop = after_mark and _ENDS_WITH_STOP(before.text) and not row.text[0].islower()
        gap = row.start - before.end
        opens_line.append(gap > 1 or (gap == 1 and not follows_stop))
    return opens_line


def _keep_all_text(shard: TokenizedShard) -> None:
    """Stretch sentences over the overlong tokens between them, since the store may hold the only copy."""
    spans = shard.tokenized.sentence_chars
    for entry, sentences in zip(shard.entries, shard.sentence_ranges(), strict=True):
        if not sentences:
            continue
        text = entry.document.text
        spans[sentences[0], 0] = len(text) - len(text.lstrip())
        limits = [*spans[sentences[1:], 0].tolist(), len(text)]
        for sentence, limit in zip(sentences, limits, strict=True):
            spans[sentence, 1] += len(text[spans[sentence, 1] : limit].rstrip())
