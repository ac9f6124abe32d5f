"""Write access to a corpus store: one writer at a time, each change a transaction."""

import json
import shutil
import sqlite3
import uuid
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cached_property
from itertools import repeat
from os import PathLike
from pathlib import Path

import numpy as np
from filelock import FileLock, Timeout

from .errors import InputError, StoreError, StoreNotFoundError
from .links import Names, SourceLinks
from .schema import CUTTING_VERSION, FILE_NAME, READING_VERSION, migrate
from .shards import Entry, SentenceRow, TokenizedShard
from .sources import SourceFile
from .store import CorpusStore, connect
from .tokenizers import TokenizerSpec, check_script

LOCK_NAME = "writer.lock"
HELD_PAGES = 32_768
"""A change of up to this many pages (128 MB) stays in memory, so readers wait only while it is committed."""
SCRIPT_SAMPLE_BYTES = 4_000_000

_ROW_COLUMNS = 'start, "end", text, tokens, opens_line'
_DOCUMENT_ID = "select id from documents where hash = ?"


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
                migrate(connection, 0)
            connection.execute("pragma secure_delete = on")
            connection.execute(f"pragma cache_spill = {HELD_PAGES}")
            store = CorpusStore.open(path)
            migrate(connection, store.metadata()["format"])
            writer = StoreWriter(store, connection)
            yield writer
    finally:
        if is_new and writer and not writer.store.document_count():
            shutil.rmtree(folder)


def _is_vacant(folder: Path) -> bool:
    return folder.is_dir() and all(entry.name == LOCK_NAME for entry in folder.iterdir())


def _check_same_but_for_dictionary(store: CorpusStore, spec: TokenizerSpec) -> None:
    used, blank = store.tokenizer(), {"user_dictionary": None}
    is_same_kind = (used.lang, used.name) == (spec.lang, spec.name)
    if not is_same_kind or used.settings | blank != spec.settings | blank:
        other = "other settings" if is_same_kind else f"{spec.lang} with {spec.name}"
        remedy = "Build a new knowledge base for this text."
        if used.lang != spec.lang:
            remedy += f" If the stored text is {spec.lang} too, run: okgraph train {store.folder} --lang {spec.lang}"
        raise InputError(
            f"{store.folder} holds language {used.lang} cut by the {used.name} tokenizer, and cannot take {other}. "
            f"{remedy}"
        )


class StoreWriter:
    """Adds and removes text. Made by `open_writer`."""

    def __init__(self, store: CorpusStore, connection: sqlite3.Connection) -> None:
        self.store = store
        self._db = connection
        self._links = SourceLinks(connection)

    def use_tokenizer(self, spec: TokenizerSpec, *, replace: bool = False) -> None:
        """Make `spec` the store's tokenizer, and mark the documents that were cut or read by other rules.

        A store that holds text takes another user dictionary, but another language or tokenizer only with `replace`.
        """
        facts = self.store.metadata()
        changed = "tokenizer" not in facts or self.store.tokenizer() != spec
        if changed and self.store.document_count():
            if replace:
                check_script(self.store.latest_text(SCRIPT_SAMPLE_BYTES), spec)
            else:
                _check_same_but_for_dictionary(self.store, spec)
        with self._db:
            if changed or facts.get("cutting_version") != CUTTING_VERSION:
                self._db.execute("update documents set recut = 1")
                self._set(tokenizer=spec.to_dict(), tokenizer_version=spec.version, cutting_version=CUTTING_VERSION)
                if "revision" in facts:
                    self._note_removal()
            if facts.get("reading_version") != READING_VERSION:
                self._db.execute("update documents set reread = 1")
                self._set(reading_version=READING_VERSION)

    def hashes(self) -> set[str]:
        """Return the content hash of every stored document."""
        return {hash_ for (hash_,) in self._db.execute("select hash from documents")}

    def outdated_hashes(self) -> set[str]:
        """Return the hashes of the documents that would be stored otherwise if they were new."""
        return {hash_ for (hash_,) in self._db.execute("select hash from documents where recut or reread")}

    def names_from(self, source: str) -> dict[str, str | None]:
        """Return the id that a source gave each of its documents, by hash."""
        return self._links.names_from(source)

    def documents_to_cut(self) -> list[str]:
        """Return the hashes of the documents that were cut by other rules than the present ones."""
        return [hash_ for (hash_,) in self._db.execute("select hash from documents where recut order by id")]

    def sentences_of(self, document: str) -> dict[int, SentenceRow]:
        """Return the sentences of the document with this hash, in order, by row id."""
        query = f"select id, {_ROW_COLUMNS} from sentences where document = ({_DOCUMENT_ID}) order by start"
        return {id_: SentenceRow(*row) for id_, *row in self._db.execute(query, (document,))}

    def add(self, shard: TokenizedShard) -> None:
        """Store the shard's new documents, leaving out those with no sentence, and renew its stored ones."""
        cut = shard.tokenized
        with self._db:
            ids = self._intern(cut.forms, cut.tokens >> 1)
            rows = shard.sentence_rows(ids)
            for entry, sentences in zip(shard.entries, shard.sentence_ranges(), strict=True):
                if entry.stored:
                    self._renew(entry, rows[sentences.start : sentences.stop])
                elif sentences:
                    self._insert(entry, rows[sentences.start : sentences.stop])
            if any(not shard.entries[index].stored for index in np.unique(cut.sentence_texts).tolist()):
                self._set(revision=uuid.uuid4().hex)

    def settle(self, keep: Mapping[str, Names], replace: Iterable[str], files: Iterable[SourceFile] = ()) -> int:
        """Credit each source with the documents that `keep` lists, and the `replace` sources with no others.

        `keep` maps a source to the hash and current id of each of its documents, and `files` says how files were
        read. Return how many documents were deleted because no source holds them any more.
        """
        with self._db:
            if self._links.update(keep, replace):
                self._set(purge=True)
            self._links.describe(files)
            if removed := self._links.delete_orphans():
                self._note_removal()
        return removed

    def purge(self) -> None:
        """Forget the tokens that no sentence has, and rewrite the file, if anything has left since the last time.

        SQLite overwrites a deleted row, but not the copies that it left behind while moving the row between pages.
        """
        if not self.store.metadata().get("purge"):
            return
        is_used = np.zeros(len(self.store.forms()), bool)
        for block in self.store.blocks():
            is_used[block.forms] = True
        with self._db:
            self._forget_tokens(np.flatnonzero(~is_used).tolist())
        self._db.execute("vacuum")
        with self._db:
            self._db.execute("delete from metadata where key = 'purge'")

    def save_counts(self, ngrams: Iterable[tuple[str, str, int, int, bool]]) -> None:
        """Replace the (key, text, length, count, phrase) rows."""
        with self._db:
            self._db.execute("delete from ngrams")
            self._db.executemany("insert into ngrams values (?, ?, ?, ?, ?)", ngrams)

    def _insert(self, entry: Entry, rows: list[SentenceRow]) -> None:
        document = self._db.execute(
            "insert into documents (name, title, hash) values (?, ?, ?)",
            (entry.document.id, entry.document.title, entry.hash),
        ).lastrowid
        if entry.source:
            self._links.add(entry.source, {entry.hash: entry.document.id})
        self._insert_sentences((None, document, *row) for row in rows)

    def _insert_sentences(self, rows: Iterable[tuple[object, ...]]) -> None:
        self._db.executemany(f"insert into sentences (id, document, {_ROW_COLUMNS}) values (?, ?, ?, ?, ?, ?, ?)", rows)

    def _renew(self, entry: Entry, rows: list[SentenceRow]) -> None:
        """Replace a document's sentences. One whose text stays keeps its id, by which models and graphs quote it."""
        (document,) = self._db.execute(_DOCUMENT_ID, (entry.hash,)).fetchone()
        old = self.sentences_of(entry.hash)
        self._db.execute("update documents set recut = 0 where id = ?", (document,))
        if entry.source:
            self._db.execute("update documents set reread = 0 where id = ?", (document,))
            retitle = "update documents set title = ?1 where id = ?2 and title is not ?1"
            if self._db.execute(retitle, (entry.document.title, document)).rowcount:
                self._note_removal()
        if rows == list(old.values()) or not (rows or entry.source):
            return
        ids: dict[str, list[int]] = {}
        for id_, row in reversed(old.items()):
            ids.setdefault(row.text, []).append(id_)
        self._db.execute("delete from sentences where document = ?", (document,))
        self._insert_sentences((ids[row.text].pop() if ids.get(row.text) else None, document, *row) for row in rows)
        if not rows:
            self._db.execute("delete from source_documents where document = ?", (document,))
            self._db.execute("delete from documents where id = ?", (document,))
        self._note_removal()

    def _note_removal(self) -> None:
        """Record that text has left. The counts go at once, since any of them may be of that text."""
        self._db.execute("delete from ngrams")
        self._set(revision=uuid.uuid4().hex, purge=True)

    def _forget_tokens(self, ids: Iterable[int]) -> None:
        self._db.executemany("delete from tokens where id = ?", zip(ids))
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

    def _set(self, **values: object) -> None:
        rows = [(key, json.dumps(value)) for key, value in values.items()]
        self._db.executemany("insert or replace into metadata values (?, ?)", rows)
