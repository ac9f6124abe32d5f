"""One pass over the sources of an ingestion: their documents, and what each source turned out to hold."""

import codecs
import hashlib
import json
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path

from .documents import Document, Skipped
from .errors import InputError
from .readers import ReadOptions, find_files, read_file
from .readers.source import STDIN, open_source
from .shards import Entry
from .sources import IN_MEMORY, STANDARD_INPUT, SourceFile, SourceIndex, real_path

Source = str | PathLike[str] | Document
"""A file, a folder, "-" for standard input, or a text."""


@dataclass
class Contents:
    """What a source gave."""

    file: SourceFile | None = None
    """None for a stream."""
    names: dict[str, str | None] = field(default_factory=dict)
    """The id of each document, by its hash."""
    damaged: bool = False
    """Whether it may hold more, which could not be read."""


class Reading:
    """Reads each file once, however often it is named, with the options that it was last read with."""

    def __init__(self, index: SourceIndex, options: ReadOptions, stored: Container[str]) -> None:
        self.contents: dict[str, Contents] = {}
        self.skipped: list[Skipped] = []
        self._index, self._given, self._stored = index, options, stored
        self._repeats: Counter[tuple[str, str]] = Counter()

    def entries(self, sources: Iterable[Source]) -> Iterator[Entry]:
        """Yield every document of the sources."""
        for source in sources:
            if isinstance(source, Document):
                yield from self._note(IN_MEMORY, [source])
                continue
            for found in find_files([source], self._options_for):
                if isinstance(found, Skipped):
                    self._pass_over(found)
                elif found == STDIN:
                    yield from self._note(STANDARD_INPUT, read_file(found, self._given))
                elif real_path(found) not in self.contents:
                    yield from self._read(found, Path(source))

    def _read(self, path: Path, root: Path) -> Iterator[Entry]:
        options, known = self._options_for(path), self._index.find(path)
        if known and (reason := self._misreading(path, options, known)):
            self._pass_over(Skipped(str(path), None, reason))
            return
        file = self._index.describe(path, root, options)
        self.contents[file.path] = Contents(file)
        yield from self._note(file.path, read_file(path, options, file.name))

    def _misreading(self, path: Path, options: ReadOptions, known: SourceFile) -> str | None:
        """Say why `options` seem wrong for a file that has given text before."""
        if options.encoding != known.options.encoding and _garbles(options.encoding, path):
            return f"is UTF-8, not {options.encoding}; leave out --encoding"
        # Format 1 did not record a file's options.
        if not known.name and options == ReadOptions() and self._has_only_new_records(path):
            return "gives none of the records that an older release stored from it; give its --text-column"
        return None

    def _has_only_new_records(self, path: Path) -> bool:
        """Whether a file holds plain records, as a table does, and the store has none of them."""
        if not path.is_file():
            return False
        has_records = False
        with closing(read_file(path, ReadOptions())) as records:
            for record in records:
                if isinstance(record, Document):
                    if record.markup or record.id == path.name or _fingerprint(record)[0] in self._stored:
                        return False
                    has_records = True
        return has_records

    def _options_for(self, path: Path) -> ReadOptions:
        if not (known := self._index.find(path)):
            return self._given
        given, last = self._given, known.options
        encoding = given.encoding or (None if _garbles(last.encoding, path) else last.encoding)
        return ReadOptions(given.format or last.format, encoding, given.text_column or last.text_column)

    def _pass_over(self, skipped: Skipped) -> None:
        """Report a whole file that is not read. If it gave text before, the user is to hear that this stays."""
        self.skipped.append(skipped)
        if file := self._index.files.get(real_path(skipped.source)):
            self.contents.setdefault(file.path, Contents(file, damaged=True))

    def _note(self, source: str, records: Iterable[Document | Skipped]) -> Iterator[Entry]:
        contents = self.contents.setdefault(source, Contents())
        for record in records:
            if isinstance(record, Skipped):
                self.skipped.append(record)
                contents.damaged |= record.damaged
                continue
            hash_, size = _fingerprint(record)
            if hash_ in contents.names:  # A text that one source repeats counts each time.
                self._repeats[source, hash_] += 1
                hash_ = f"{hash_}-{self._repeats[source, hash_]}"
            contents.names[hash_] = record.id
            yield Entry(record, source, hash_, size)


def _garbles(encoding: str | None, path: Path) -> bool:
    """Whether `encoding` would misread the file, because its start is UTF-8 that goes beyond ASCII."""
    if encoding is None or not path.is_file():
        return False
    with open_source(path, ReadOptions()) as source, suppress(UnicodeError, LookupError):
        text = codecs.getincrementaldecoder("utf-8")().decode(source.sample)
        return not text.isascii() and not codecs.lookup(encoding).name.startswith("utf-8")
    return False


def _fingerprint(document: Document) -> tuple[str, int]:
    """Return a hash of the title and text, and the text's size. Not of the id, often just a line number."""
    try:
        text = document.text.encode()
    except UnicodeEncodeError as error:
        raise InputError(f"Document {document.id or document.text[:30]!r} is not valid Unicode: {error}") from None
    digest = hashlib.sha256(json.dumps([document.title, document.markup]).encode())
    digest.update(text)
    return digest.hexdigest()[:32], len(text)
