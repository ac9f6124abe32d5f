"""Bring a store up to date with files and documents."""

import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from os import PathLike
from pathlib import Path

from .documents import Document, Skipped
from .errors import InputError
from .progress import Progress, silent
from .readers import ReadOptions, find_files, read_file
from .shards import Entry, make_shards, tokenize_shard
from .tokenizers import TokenizerSpec
from .workers import Workers
from .writer import StoreWriter

Source = str | PathLike[str] | Document
"""A file, a folder, "-" for standard input, or a text."""

Seen = dict[str, dict[str, str | None]]
"""The id of each document met in this run, by source and content hash."""

STANDARD_INPUT = "-"
IN_MEMORY = "<python>"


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
    report = IngestReport()
    seen: Seen = defaultdict(dict)
    records = _read(sources, options or ReadOptions(), seen)
    shards = make_shards(_new_entries(records, writer.hashes(), seen, report))
    for shard in (workers or Workers()).map(partial(tokenize_shard, spec=tokenizer), shards):
        writer.add(shard)
        cut = shard.tokenized
        added = len(set(cut.sentence_texts.tolist()))
        report.added += added
        report.empty += len(shard.entries) - added
        report.sentences += len(cut.sentence_ends)
        report.tokens += len(cut.tokens)
        report.long_tokens += cut.long_tokens
        progress("Reading documents", report.added + report.unchanged, None)
    report.removed = writer.settle(seen, replace=seen.keys() - {STANDARD_INPUT, IN_MEMORY})
    return report


def remove_sources(writer: StoreWriter, sources: Iterable[str | PathLike[str]]) -> int:
    """Forget files, or all files below folders, even if they are gone. Return how many documents went."""
    stored, doomed = writer.store.sources(), set()
    for source in sources:
        name = IN_MEMORY if source == IN_MEMORY else _source_name(Path(source))
        matches = {path for path in stored if source and Path(path).is_relative_to(name)}
        if not matches:
            raise InputError(
                f"The knowledge base holds no text from {str(source)!r}. `okgraph info` lists its sources."
            )
        doomed |= matches
    return writer.settle({}, doomed)


def _source_name(path: Path) -> str:
    """Return the absolute path, with any bytes that are no text spelt out so that SQLite can hold it."""
    name = STANDARD_INPUT if str(path) == STANDARD_INPUT else str(path.expanduser().resolve())
    return name.encode(errors="backslashreplace").decode()


def _check_paths(sources: Iterable[Source]) -> None:
    """Refuse a mistyped path now, rather than after reading all that stands before it."""
    for source in sources:
        if not source:
            raise InputError('A source\'s name is empty. Write "." for the working folder.')
        if not isinstance(source, Document):
            next(find_files([source]), None)


def _read(sources: Iterable[Source], options: ReadOptions, seen: Seen) -> Iterator[tuple[str, Document | Skipped]]:
    """Yield each record with its source's name, reading a file once however often it is named."""
    for source in sources:
        if isinstance(source, Document):
            yield IN_MEMORY, source
            continue
        for file in find_files([source], options):
            if isinstance(file, Skipped):
                yield file.source, file
            elif (name := _source_name(file)) not in seen:
                seen[name] = {}
                yield from ((name, record) for record in read_file(file, options))


def _new_entries(
    records: Iterable[tuple[str, Document | Skipped]],
    stored: set[str],
    seen: Seen,
    report: IngestReport,
) -> Iterator[Entry]:
    repeats: Counter[tuple[str, str]] = Counter()
    for source, record in records:
        if isinstance(record, Skipped):
            report.skipped.append(record)
            continue
        hash_, size = _fingerprint(record)
        if hash_ in seen[source]:  # A text that one source repeats counts each time.
            repeats[source, hash_] += 1
            hash_ = f"{hash_}-{repeats[source, hash_]}"
        seen[source][hash_] = record.id
        if hash_ in stored:
            report.unchanged += 1
        else:
            stored.add(hash_)
            yield Entry(record, source, hash_, size)


def _fingerprint(document: Document) -> tuple[str, int]:
    """Return a hash of the title and text, and the text's size. Not of the id, often just a line number."""
    try:
        text = document.text.encode()
    except UnicodeEncodeError as error:
        raise InputError(f"Document {document.id or document.text[:30]!r} is not valid Unicode: {error}") from None
    digest = hashlib.sha256(json.dumps([document.title, document.markup]).encode())
    digest.update(text)
    return digest.hexdigest()[:32], len(text)
