"""The tables that say which source holds which document, and under what id."""

import sqlite3
from collections.abc import Iterable, Mapping

from .sources import SourceFile

Names = Mapping[str, str | None]
"""The id of each of a source's documents, by hash."""

_SOURCE_ID = "select id from sources where path = ?"


class SourceLinks:
    """Works within its caller's transaction."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._db = connection

    def names_from(self, source: str) -> dict[str, str | None]:
        query = f"""
            select hash, source_documents.name from source_documents join documents on documents.id = document
            where source = ({_SOURCE_ID})
        """
        return dict(self._db.execute(query, (source,)))

    def add(self, source: str, names: Names) -> None:
        self._db.execute("insert or ignore into sources (path) values (?)", (source,))
        self._db.executemany(
            """
            insert or replace into source_documents
            select sources.id, documents.id, ?3 from sources, documents where path = ?1 and hash = ?2
            """,
            ((source, hash_, name) for hash_, name in names.items()),
        )

    def update(self, keep: Mapping[str, Names], replace: Iterable[str]) -> bool:
        """Unlink all documents of the `replace` sources, and link those of `keep`. Return whether any name has gone."""
        unlinked: set[tuple[str, str | None]] = set()
        for source in replace:
            unlinked.update(self.names_from(source).items())
            self._db.execute(f"delete from source_documents where source = ({_SOURCE_ID})", (source,))
        touched = {hash_ for hash_, _ in unlinked}
        for source, names in keep.items():
            self.add(source, names)
            touched.update(names)
            unlinked.difference_update(names.items())
        return self._rename(touched) or bool(unlinked)

    def describe(self, files: Iterable[SourceFile]) -> None:
        """Record where these sources are, and how they were read."""
        self._db.executemany(
            "insert or replace into source_files select id, ?2, ?3, ?4, ?5 from sources where path = ?1",
            (file.to_row() for file in files),
        )

    def delete_orphans(self) -> int:
        """Delete the documents without a source and the sources without a document, and count the former."""
        orphans = "select id from documents except select document from source_documents"
        self._db.execute(f"delete from sentences where document in ({orphans})")
        removed = self._db.execute(f"delete from documents where id in ({orphans})").rowcount
        self._db.execute("delete from source_files where source not in (select source from source_documents)")
        self._db.execute("delete from sources where id not in (select source from source_documents)")
        return removed

    def _rename(self, hashes: Iterable[str]) -> bool:
        """Name each of these documents as the first of its sources does. Return whether any changed."""
        name = """(
            select name from source_documents where document = documents.id and name is not null order by source
        )"""
        update = f"update documents set name = {name} where hash = ? and name is not {name}"
        return self._db.executemany(update, zip(hashes)).rowcount > 0
