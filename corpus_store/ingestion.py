"""Bring a store up to date with files and documents."""

import os
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from os import PathLike

from . import shards
from .documents import Document, Skipped
from .errors import InputError
from .progress import Progress, silent
from .readers import ReadOptions, find_files
from .reading import Reading, Source
from .recutting import recut
from .settling import Kept, settle
from .shards import Entry, TokenizedShard, make_shards, tokenize_shard
from .sources import STREAMS, SourceIndex, no_such_source
from .store import CorpusStore
from .tokenizers import TokenizerSpec, check_script
from .tokenizers.identification import check_language
from .workers import Workers
from .writer import StoreWriter


@dataclass
class IngestReport:
    """What became of every record. Unless named otherwise, the counts are of documents."""

    added: int = 0
    unchanged: int = 0
    removed: int = 0
    empty: int = 0
    sentences: int = 0
    tokens: int = 0
    long_tokens: int = 0
    skipped: list[Skipped] = field(default_factory=list)
    renewed: int = 0
    """Stored documents that were read or cut anew, because the rules for that have changed."""
    kept: list[Kept] = field(default_factory=list)


def ingest(
    writer: StoreWriter,
    sources: Iterable[Source],
    tokenizer: TokenizerSpec,
    *,
    options: ReadOptions | None = None,
    workers: Workers | None = None,
    progress: Progress = silent,
) -> IngestReport:
    """Tokenize and store the documents that are new, then drop those that their files no longer hold.

    Each shard is committed as it arrives, so a run that is cut short loses only the shards in flight.
    """
    if isinstance(sources, Collection):
        _check_paths(sources)
    writer.use_tokenizer(tokenizer)
    workers, index, outdated = workers or Workers(), SourceIndex(writer.store), writer.outdated_hashes()
    stored = writer.hashes()
    reading = Reading(index, options or ReadOptions(), stored)
    report = IngestReport(skipped=reading.skipped)
    entries = _due_entries(reading.entries(sources), stored, outdated, report)
    words: Counter[str] = Counter()
    for shard in workers.map(partial(tokenize_shard, spec=tokenizer), make_shards(entries)):
        if not all(entry.stored for entry in shard.entries):
            _check_script(shard, writer.store, tokenizer)
        writer.add(shard)
        _count(shard, report)
        words.update(shard.sample_words())
        progress("Reading documents", report.added + report.unchanged, None)
    report.removed, report.kept = settle(writer, index, reading.contents)
    report.renewed += recut(writer, workers, progress)
    check_language(words, tokenizer.lang)
    return report


def remove_sources(writer: StoreWriter, sources: Iterable[str | PathLike[str]]) -> int:
    """Forget files, or all files below folders, even if they are gone. Return how many documents went."""
    names = [os.fspath(source) for source in sources]
    streams = STREAMS.intersection(names)
    if streams and (unknown := streams.difference(writer.store.sources())):
        raise no_such_source(min(unknown))
    files = SourceIndex(writer.store).below(name for name in names if name not in STREAMS)
    removed = writer.settle({}, streams | files)
    writer.purge()
    return removed


def _check_paths(sources: Iterable[Source]) -> None:
    """Refuse a mistyped path now, rather than after reading all that stands before it."""
    for source in sources:
        if not source:
            raise InputError('A source\'s name is empty. Write "." for the working folder.')
        if not isinstance(source, Document):
            next(find_files([source], ReadOptions(format="text")), None)


def _due_entries(
    entries: Iterable[Entry], stored: set[str], outdated: set[str], report: IngestReport
) -> Iterator[Entry]:
    """Keep the documents that the store lacks, or holds as an older release read or cut them."""
    for entry in entries:
        if entry.hash not in stored:
            stored.add(entry.hash)
            yield entry
            continue
        report.unchanged += 1
        if entry.hash in outdated:
            outdated.remove(entry.hash)
            yield replace(entry, stored=True)


def _check_script(shard: TokenizedShard, store: CorpusStore, tokenizer: TokenizerSpec) -> None:
    """Refuse text that the tokenizer cannot cut. A short shard is judged together with the text before it."""
    text = "\n".join(entry.document.text for entry in shard.entries)
    try:
        check_script(text, tokenizer)
    except InputError:
        room = shards.SHARD_BYTES - sum(entry.size for entry in shard.entries)
        check_script(store.latest_text(room) + text, tokenizer)


def _count(shard: TokenizedShard, report: IngestReport) -> None:
    cut = shard.tokenized
    for entry, sentences in zip(shard.entries, shard.sentence_ranges(), strict=True):
        if entry.stored:
            report.renewed += 1
        elif sentences:
            report.added += 1
            report.sentences += len(sentences)
            first = cut.sentence_ends[sentences[0] - 1] if sentences[0] else 0
            report.tokens += int(cut.sentence_ends[sentences[-1]] - first)
        else:
            report.empty += 1
    report.long_tokens += cut.long_tokens
