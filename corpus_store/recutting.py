"""Cut stored documents anew, from their sentences alone, when the tokenizer or its rules have changed.

The store lacks the whitespace between sentences, but knows where lines begin. Within a line, new rules may join two.
Where it is unknown whether a line began, the boundary stays.
"""

from functools import partial
from itertools import pairwise, starmap

import regex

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
    entries = (_assemble(hash_, list(writer.sentences_of(hash_).values())) for hash_ in documents)
    for shard in workers.map(tokenize, make_shards(entries)):
        if shard.tokenized.long_tokens:
            _keep_all_text(shard)
        writer.add(shard)
        done += len(shard.entries)
        progress("Cutting the text anew", done, len(documents))
    return done


def _assemble(hash_: str, rows: list[SentenceRow]) -> Entry:
    """Put a document together, with each sentence at its offset."""
    text, layout, unsure, end = [], [], set(), 0
    for row, opens_line in zip(rows, [True, *starmap(_opens_line, pairwise(rows))], strict=True):
        gap, end = " " * (row.start - end), row.end
        text += [gap, row.text]
        layout += [gap if opens_line is False else "\n\n", unwrap(row.text)]
        if opens_line is None:
            unsure.add(row.start)
    whole = "".join(text)
    return Entry(Document(whole), None, hash_, len(whole.encode()), True, "".join(layout), unsure)


def _opens_line(before: SentenceRow, row: SentenceRow) -> bool | None:
    """Tell whether a sentence opens a line. In format 1, one character after a stop may be a space or a line break."""
    if row.opens_line is not None:
        return bool(row.opens_line)
    gap = row.start - before.end
    return None if gap == 1 and _ENDS_WITH_STOP(before.text) else gap > 0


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
