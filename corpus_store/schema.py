"""The tables of `corpus.sqlite`, the version of their format, and the way up from older ones."""

import sqlite3

FILE_NAME = "corpus.sqlite"
FORMAT_VERSION = 2

CUTTING_VERSION = 2
"""Raise this when the same text gets other tokens or sentences. Stores are then cut anew from their own text."""
READING_VERSION = 2
"""Raise this when the same markup gives other plain text. Documents are then replaced as their sources are read."""

# AUTOINCREMENT keeps an old model's sentence ids from naming new text.
_FIRST_FORMAT = """
create table metadata (key text primary key, value text);
create table sources (id integer primary key, path text);
create unique index idx_sources_path on sources (path);
create table documents (id integer primary key, name text, title text, hash text);
create unique index idx_documents_hash on documents (hash);
create table source_documents (
    source integer references sources(id),
    document integer references documents(id),
    primary key (source, document)
);
create table sentences (
    id integer primary key autoincrement,
    document integer not null references documents(id),
    start integer not null,
    "end" integer not null,
    text text not null,
    tokens blob not null
);
create index idx_sentences_document on sentences (document);
create table tokens (id integer primary key, text text);
create table ngrams (key text, text text, length integer, count integer, phrase integer);
"""

# Format 1 does not say which source gave a shared document its name, so none is credited with it.
_TO_FORMAT_2 = """
create table source_files (
    source integer primary key references sources(id),
    given_path text,
    relative_path text,
    name text,
    options text
);
alter table documents add column recut integer not null default 0;
alter table documents add column reread integer not null default 0;
alter table sentences add column opens_line integer;
alter table source_documents add column name text;
create index idx_source_documents_document on source_documents (document, source);
update source_documents set name = (select name from documents where id = document)
    where document in (select document from source_documents group by document having count(*) = 1);
drop index idx_sentences_document;
create index idx_sentences_document_start on sentences (document, start);
"""

_STEPS = (_FIRST_FORMAT, _TO_FORMAT_2)
"""Step n leads from format n to the next."""


def migrate(connection: sqlite3.Connection, version: int) -> None:
    """Bring a database from format `version` to the present one, all at once or not at all. An empty one has 0."""
    if steps := "".join(_STEPS[version:]):
        with connection:
            connection.executescript(f"begin; {steps}")
            connection.execute("insert or replace into metadata values ('format', ?)", [str(FORMAT_VERSION)])
