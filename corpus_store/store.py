"""Read access to a corpus store."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from os import PathLike
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from .blocks import UNIT, Block, decode_tokens
from .errors import StoreError, StoreNotFoundError
from .schema import FILE_NAME, FORMAT_VERSION

if TYPE_CHECKING:
    from .tokenizers import TokenizerSpec

BLOCK_SENTENCES = 50_000
BUSY_SECONDS = 120


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence, the id of its document, and its character offsets in that document."""

    text: str
    document: str
    start: int
    end: int


def sqlite_uri(file: PurePath) -> str:
    """Return the URI of an absolute path. SQLite takes no host, so a network share's server goes into the path."""
    uri = file.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


@contextmanager
def connect(folder: Path, *, create: bool = False) -> Iterator[sqlite3.Connection]:
    """Open the database of `folder`, and turn SQLite's failures into `StoreError`.

    Readers ask for mode `rw` too: only that can undo the last transaction of a killed writer, and SQLite
    settles for reading where the file is write-protected.
    """
    file = folder / FILE_NAME
    uri = f"{sqlite_uri(file.absolute())}?mode={'rwc' if create else 'rw'}"
    try:
        with closing(sqlite3.connect(uri, uri=True, timeout=BUSY_SECONDS)) as connection:
            yield connection
    except sqlite3.DatabaseError as error:
        raise StoreError(f"Cannot use {file}: {error}.") from error


class CorpusStore:
    """The documents, sentences and n-grams of one folder. Safe to share among threads and processes."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @classmethod
    def open(cls, folder: str | PathLike[str]) -> Self:
        """Open an existing store. Nothing is created."""
        store = cls(Path(folder).expanduser().absolute())
        if not (store.folder / FILE_NAME).is_file() or not store._query("select 1 from sqlite_master"):
            name = "KB" if store.folder.exists() else folder
            raise StoreNotFoundError(f"No knowledge base at {folder}. Make one with: okgraph build {name} TEXT")
        version = store._format_version()
        if not version:
            raise StoreError(f"{folder} is not a knowledge base: another program made its {FILE_NAME}.")
        if version > FORMAT_VERSION:
            raise StoreError(
                f"{folder} has format {version}, and this release reads up to format {FORMAT_VERSION}. "
                "Upgrade spacy-okgraph."
            )
        return store

    def metadata(self) -> dict[str, Any]:
        """Return `format`, `tokenizer`, `tokenizer_version` and `revision`, which changes with the text."""
        return {key: json.loads(value) for key, value in self._query("select key, value from metadata")}

    def tokenizer(self) -> "TokenizerSpec":
        """Return the language and tokenizer that cut the stored sentences."""
        from .tokenizers import TokenizerSpec

        return TokenizerSpec.from_dict(self.metadata()["tokenizer"])

    def sources(self) -> dict[str, int]:
        """Return the number of documents of each source."""
        return dict(self._query("select path, count(*) from sources join source_documents on source = id group by id"))

    def source_files(self) -> list[tuple[Any, ...]]:
        """Return each source's path, and the four columns that `source_files` has about it."""
        if self._format_version() < 2:
            return self._query("select path, null, null, null, null from sources")
        return self._query(
            "select path, given_path, relative_path, name, options from sources left join source_files on source = id"
        )

    def document_count(self) -> int:
        return int(self._query("select count(*) from documents")[0][0])

    def token_count(self) -> int:
        """Count tokens and sentence ends without decoding them, so a rare token, with its wide id, counts twice."""
        return int(self._query("select total(length(tokens) / ? + 1) from sentences", UNIT.itemsize)[0][0])

    def titles(self) -> dict[int, str]:
        """Return the title of each document that has one, by row id."""
        return dict(self._query("select id, title from documents where title is not null"))

    def sentences(self, ids: Iterable[int]) -> dict[int, Sentence]:
        """Return those of the sentences that the store still holds, by row id."""
        rows = self._query(
            """
            select sentences.id, text, coalesce(name, title, cast(document as text)), start, "end"
            from sentences join documents on documents.id = document
            where sentences.id in (select value from json_each(?))
            """,
            json.dumps([int(id_) for id_ in ids]),
        )
        return {id_: Sentence(*fields) for id_, *fields in rows}

    def sentences_with(self, characters: str) -> Iterator[tuple[int, str]]:
        """Yield the row id and text of each sentence that holds any of the characters, in order."""
        condition = " or ".join(["instr(text, ?)"] * len(characters))
        with connect(self.folder) as connection:
            yield from connection.execute(
                f"select id, text from sentences where {condition} order by id", [*characters]
            )

    def latest_text(self, size: int) -> str:
        """Return about `size` bytes of the sentences that were stored last, one a line."""
        lines = []
        with connect(self.folder) as connection:
            for (text,) in connection.execute("select text from sentences order by id desc"):
                if size <= 0:
                    break
                lines.append(f"{text}\n")
                size -= len(text.encode())
        return "".join(lines)

    def forms(self) -> list[str]:
        """Return the text of each token id. Id 0, the sentence boundary, and unused ids are empty."""
        texts = dict(self._query("select id, text from tokens"))
        return [texts.get(id_, "") for id_ in range(max(texts, default=0) + 1)]

    def blocks(self) -> Iterator[Block]:
        """Yield all tokens in order, some thousands of sentences at a time."""
        boundary = bytes(UNIT.itemsize)
        opens_line = "coalesce(opens_line, start = 0)" if self._format_version() > 1 else "start = 0"
        query = f"select id, document, {opens_line}, tokens from sentences order by document, start"
        with connect(self.folder) as connection:
            cursor = connection.execute(query)
            while rows := cursor.fetchmany(BLOCK_SENTENCES):
                ids, documents, opens, blobs = zip(*rows, strict=True)
                tokens = decode_tokens(boundary.join((b"", *blobs, b"")))
                yield Block(tokens, np.array(ids), np.array(documents), np.array(opens, bool))

    def phrases(self) -> dict[str, int]:
        """Return the count of each mined phrase, most frequent first."""
        return dict(self._query("select text, count from ngrams where phrase order by count desc, text"))

    def _format_version(self) -> int:
        """Return 0 for a database that is no store."""
        if not self._query("select 1 from sqlite_master where name = 'metadata'"):
            return 0
        rows = self._query("select cast(value as integer) from metadata where key = 'format'")
        return int(rows[0][0] or 0) if rows else 0

    def _query(self, sql: str, *parameters: object) -> list[Any]:
        with connect(self.folder) as connection:
            connection.execute("pragma query_only = on")
            return connection.execute(sql, parameters).fetchall()
