"""Decide which stored documents a file still holds, once it has been read, and what they are called."""

from collections import deque
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from .errors import UserError
from .readers import ReadOptions
from .reading import Contents, Reading
from .sources import SourceIndex
from .writer import StoreWriter


@dataclass(frozen=True, slots=True)
class Kept:
    """Stored documents that their source did not give this time, and that stay because it is in doubt."""

    source: str
    documents: int
    reason: str

    def __str__(self) -> str:
        return f"{self.source} {self.reason}, so its old text stays ({self.documents:,} of its documents)"


def settle(writer: StoreWriter, index: SourceIndex, read: dict[str, Contents]) -> tuple[int, list[Kept]]:
    """Make each file's documents those that it gave, unless it is in doubt whether it gave them all.

    Return how many documents went, and which stay in doubt.
    """
    kept = []
    files = {path: contents.file for path, contents in read.items() if contents.file}
    earlier = {path: [path] for path in files}
    for file, path, is_same in index.predecessors({path: read[path].names for path in files}, writer.names_from):
        if is_same:
            earlier[path].append(file.path)
        else:
            kept.append(Kept(file.path, len(writer.names_from(file.path)), f"may or may not now be {path}"))
    names, stored = {source: contents.names for source, contents in read.items()}, writer.hashes()
    for path, file in files.items():
        before = {hash_: name for source in earlier[path] for hash_, name in writer.names_from(source).items()}
        missing = len(before.keys() - names[path].keys())
        if missing and (reason := _doubt(read[path], stored)):
            kept.append(Kept(path, missing, reason))
            names[path] = before | names[path]
            known = index.find(path)
            files[path] = replace(file, options=known.options if known else ReadOptions())
    replaced = [source for sources in earlier.values() for source in sources]
    return writer.settle(names, replaced, files.values()), kept


def _doubt(contents: Contents, stored: set[str]) -> str | None:
    """Say why a file may hold more than it gave."""
    if stored.isdisjoint(contents.names):
        return "gave no text"
    return "could not be read in full" if contents.damaged else None


def check_names(writer: StoreWriter) -> None:
    """Take the ids of documents from those files that were last read in format 1, and are still there.

    Format 1 let a document keep the id of a removed record that had the same text, and left no trace of that.
    """
    index = SourceIndex(writer.store)
    paths = [path for path, file in index.files.items() if not file.name and Path(path).is_file()]
    names, files, hashes = {}, [], writer.hashes() if paths else set()
    for path in paths:
        reading = Reading(index, ReadOptions(), hashes)
        with suppress(UserError):
            deque(reading.entries([path]), maxlen=0)
        if (contents := reading.contents.get(path)) and contents.file:
            stored = writer.names_from(path)
            names[path] = {hash_: contents.names.get(hash_, name) for hash_, name in stored.items()}
            files.append(contents.file)
    if files:
        writer.settle(names, (), files)
