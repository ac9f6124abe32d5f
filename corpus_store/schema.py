"""The tables of `corpus.sqlite` and the version of their format."""

import sqlite3

FILE_NAME = "corpus.sqlite"
FORMAT_VERSION = 1

# AUTOINCREMENT, which `Table.create` cannot express, keeps an old model's sentence ids from naming new text.
_SENTENCES = """
create table sentences (
    id integer primary key autoincrement,
    document integer not null references documents(id),
    start integer not null,
    "end" integer not null,
    text text not null,
    tokens blob not null
)
"""


def create_tables(connection: sqlite3.Connection) -> None:
    """Lay out an empty database, all at once or not at all."""
    from sqlite_utils import Database

    db = Database(connection, execute_plugins=False)
    with db.atomic():
        db.table("metadata").create({"key": str, "value": str}, pk="key")
        db.table("sources").create({"id": int, "path": str}, pk="id")
        db.table("sources").create_index(["path"], unique=True)
        db.table("documents").create({"id": int, "name": str, "title": str, "hash": str}, pk="id")
        db.table("documents").create_index(["hash"], unique=True)
        db.table("source_documents").create(
            {"source": int, "document": int},
            pk=("source", "document"),
            foreign_keys=[("source", "sources", "id"), ("document", "documents", "id")],
        )
        db.execute(_SENTENCES)
        db.table("sentences").create_index(["document"])
        db.table("tokens").create({"id": int, "text": str}, pk="id")
        db.table("ngrams").create({"key": str, "text": str, "length": int, "count": int, "phrase": int})
        db.execute("insert into metadata values ('format', ?)", [str(FORMAT_VERSION)])
