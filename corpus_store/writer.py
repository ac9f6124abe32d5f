"""Write access to a corpus store: one writer at a time, each change a transaction."""

import json
import shutil
import sqlite3
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from itertools import pairwise, repeat
from os import PathLike
from pathlib import Path

import numpy as np
from filelock import FileLock, Timeout

from .blocks import encode_tokens
from .errors import InputError, StoreError, StoreNotFoundError
from .schema import FILE_NAME, create_tables
from .shards import TokenizedShard
from .store import CorpusStore, connect
from .tokenizers import TokenizerSpec

LOCK_NAME = "writer.lock"
HELD_PAGES = 32_768
"""A change of up to this many pages (128 MB) stays in memory, so readers wait only while it is committed."""


@contextmanager
def open_writer(path: str | PathLike[str], *, create: bool = False) -> Iterator["StoreWriter"]:
    """Lock the store at `path`. With `create`, a missing or empty folder becomes a store, if it gets text."""
    folder = Path(path).expanduser().absolute() if create else CorpusStore.open(path).folder
    is_new = not folder.exists()
    if not is_new and not (folder / FILE_NAME).is_file() and not _is_vacant(folder):
        raise StoreError(f"{path} exists and is not a knowledge base. Name a new folder, before the text to read.")
    with suppress(StoreNotFoundError):
        CorpusStore.open(path)  # Refuses a foreign or newer database before anything is written beside it.
    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / LOCK_NAME).acquire(blocking=False)
    except Timeout:
        raise StoreError(f"Another process is writing to {path}. Try again when it has finished.") from None
    writer = None
    try:
        with lock, connect(folder, create=create) as connection:
            if not connection.execute("select 1 from sqlite_master").fetchone():
                create_tables(connection)
            connection.execute("pragma secure_delete = on")
            connection.execute(f"pragma cache_spill = {HELD_PAGES}")
            writer = StoreWriter(CorpusStore.open(path), connection)
            yield writer
    finally:
        if is_new and writer and not writer.store.document_count():
            shutil.rmtree(folder)


def _is_vacant(folder: Path) -> bool:
    return folder.is_dir() and all(entry.name == LOCK_NAME for entry in folder.iterdir())


class StoreWriter:
    """Adds and removes text. Made by `open_writer`."""

    def __init__(self, store: CorpusStore, connection: sqlite3.Connection) -> None:
        self.store = store
        self._db = connection

    def use_tokenizer(self, spec: TokenizerSpec) -> None:
        """Record the tokenizer of an empty store, or check that it is the one in use."""
        if not self.store.document_count():
            with self._db:
                self._set(tokenizer=spec.to_dict(), tokenizer_version=spec.version)
        elif (used := self.store.tokenizer()) != spec:
            other = (
                "other settings"
                if (used.lang, used.name) == (spec.lang, spec.name)
                else f"{spec.lang} with {spec.name}"
            )
            raise InputError(
                f"{self.store.folder} holds language {used.lang} cut by the {used.name} tokenizer, "
                f"and cannot take {other}. Build a new knowledge base for this text."
            )

    def hashes(self) -> set[str]:
        """Return the content hash of every stored document."""
        return {hash_ for (hash_,) in self._db.execute("select hash from documents")}

    def add(self, shard: TokenizedShard) -> None:
        """Store the shard's documents, leaving out those with no sentence."""
        cut = shard.tokenized
        with self._db:
            documents = {}
            for index in np.unique(cut.sentence_texts).tolist():
                entry = shard.entries[index]
                documents[index] = self._db.execute(
                    "insert into documents (name, title, hash) values (?, ?, ?)",
                    (entry.document.id, entry.document.title, entry.hash),
                ).lastrowid
                self._link(entry.source, [entry.hash])
            ids = self._intern(cut.forms, cut.tokens >> 1)
            blob, token_ends = encode_tokens(ids[cut.tokens >> 1] * 2 + (cut.tokens & 1))
            bounds = pairwise([0, *token_ends[cut.sentence_ends - 1].tolist()])
            texts = [entry.document.text for entry in shard.entries]
            self._db.executemany(
                'insert into sentences (document, start, "end", text, tokens) values (?, ?, ?, ?, ?)',
                (
                    (documents[index], start, end, texts[index][start:end], blob[first:last])
                    for index, (start, end), (first, last) in zip(
                        cut.sentence_texts.tolist(), cut.sentence_chars.tolist(), bounds, strict=True
                    )
                ),
            )
            if len(cut.tokens):
                self._set(revision=uuid.uuid4().hex)

    def settle(self, keep: dict[str, dict[str, str | None]], replace: Iterable[str]) -> int:
        """Credit each source with the documents that `keep` lists, and the `replace` sources with no others.

        `keep` maps a source to the hash and current id of each of its documents. Return how many documents
        were deleted because no source holds them any more.
        """
        with self._db:
            self._db.executemany(
                "delete from source_documents where source = (select id from sources where path = ?)",
                zip(replace),
            )
            for source, names in keep.items():
                self._link(source, names)
                self._db.executemany(
                    "update documents set name = :name where hash = :hash and name is not :name",
                    ({"hash": hash_, "name": name} for hash_, name in names.items()),
                )
            orphans = "select id from documents except select document from source_documents"
            self._db.execute(f"delete from sentences where document in ({orphans})")
            removed = self._db.execute(f"delete from documents where id in ({orphans})").rowcount
            self._db.execute("delete from sources where id not in (select source from source_documents)")
            if removed:
                self._set(revision=uuid.uuid4().hex)
        return removed

    def save_counts(self, ngrams: Iterable[tuple[str, str, int, int, bool]], unused_tokens: Iterable[int]) -> None:
        """Replace the (key, text, length, count, phrase) rows, and forget tokens that no sentence has."""
        with self._db:
            self._db.execute("delete from ngrams")
            self._db.executemany("insert into ngrams values (?, ?, ?, ?, ?)", ngrams)
            self._db.executemany("delete from tokens where id = ?", zip(unused_tokens))
        self.__dict__.pop("_token_ids", None)

    @cached_property
    def _token_ids(self) -> dict[str, int]:
        return dict(self._db.execute("select text, id from tokens"))

    def _intern(self, forms: list[str], uses: np.ndarray) -> np.ndarray:
        """Return the id of each form. Ids follow first use, so they do not depend on where shards end."""
        ids = np.fromiter(map(self._token_ids.get, forms, repeat(0)), np.uint32, len(forms))
        (last,) = self._db.execute("select coalesce(max(id), 0) from tokens").fetchone()
        unseen, first_uses = np.unique(uses[ids[uses] == 0], return_index=True)
        unseen = unseen[np.argsort(first_uses)]
        ids[unseen] = last + 1 + np.arange(len(unseen))
        new = {forms[index]: id_ for id_, index in enumerate(unseen.tolist(), last + 1)}
        self._db.executemany("insert into tokens (text, id) values (?, ?)", new.items())
        self._token_ids.update(new)
        return ids

    def _link(self, source: str, hashes: Iterable[str]) -> None:
        self._db.execute("insert or ignore into sources (path) values (?)", (source,))
        self._db.executemany(
            """
            insert or ignore into source_documents
            select sources.id, documents.id from sources, documents where path = ? and hash = ?
            """,
            ((source, hash_) for hash_ in hashes),
        )

    def _set(self, **values: object) -> None:
        rows = [(key, json.dumps(value)) for key, value in values.items()]
        self._db.executemany("insert or replace into metadata values (?, ?)", rows)
