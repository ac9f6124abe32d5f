"""The saved graph: `graph.sqlite`, a file of its own in the knowledge base, replaced whole.

It holds no sentence, only row ids of the corpus store, so what leaves the corpus leaves the graph at once.
"""

import json
import sqlite3
import warnings
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from corpus_store import CorpusStore
from corpus_store.errors import StoreError

from ..archive import replacing
from ..errors import GraphError, StaleGraphWarning
from ..model import Model
from .triples import IS_A, Claim, Description, Graph, Triple

FILE_NAME = "graph.sqlite"
FORMAT_VERSION = 1


def save_graph(claims: Iterable[Claim], store: CorpusStore, model: Model) -> None:
    """Replace the saved graph. Readers of the old one go on reading it."""
    from sqlite_utils import Database

    with replacing(store.folder / FILE_NAME) as draft, _writing(draft) as connection:
        db = Database(connection, execute_plugins=False)
        with db.atomic():
            metadata = {"format": FORMAT_VERSION, "model": _fingerprint(model)}
            db.table("metadata").insert_all({"key": key, "value": value} for key, value in metadata.items())
            triples = db.table("triples").create(
                {"subject": str, "predicate": str, "object": str, "score": float, "sentences": str}
            )
            connection.executemany(
                "insert into triples values (?, ?, ?, ?, ?)",
                ((*claim[:-1], json.dumps(claim.sentences)) for claim in claims),
            )
            triples.create_index(["subject"])
            triples.create_index(["object"])


@contextmanager
def _writing(draft: Path) -> Iterator[sqlite3.Connection]:
    """Open a new database. A read-only folder or a full disk raises `OSError`, as for any other file."""
    draft.touch()
    try:
        with closing(sqlite3.connect(draft)) as connection:
            connection.execute("pragma journal_mode = memory")
            yield connection
    except sqlite3.OperationalError as error:
        raise OSError(str(error)) from error


class SavedGraph:
    """Reads the saved graph. Made by `open_graph`."""

    def __init__(self, connection: sqlite3.Connection, store: CorpusStore) -> None:
        self._db, self._store = connection, store

    def __contains__(self, term: object) -> bool:
        query = "select 1 from triples where subject = :term or object = :term"
        return isinstance(term, str) and term.isprintable() and bool(self._db.execute(query, {"term": term}).fetchone())

    def triples(self) -> Graph:
        return self._where("true")

    def describe(self, term: str) -> Description:
        """Gather the triples around a term, which is spelt as in the graph."""
        classes = parents = self._classes(term)
        siblings = self._members(classes[0].object) if classes else Graph()
        while parents:
            classes = Graph([*classes, *(parents := Graph(self._classes(parents[0].object)[:1]))])
        return Description(
            term,
            classes=list(classes),
            siblings=sorted(
                (triple for triple in siblings if triple.subject != term),
                key=lambda triple: _has_label(triple) != _has_label(classes[0]),
            ),
            members=list(self._members(term)),
            relations=list(self._where("(subject = ? or object = ?) and predicate != ?", term, term, IS_A)),
        )

    def _classes(self, term: str) -> Graph:
        return self._where("subject = ? and predicate = ?", term, IS_A)

    def _members(self, term: str) -> Graph:
        return self._where("object = ? and predicate = ?", term, IS_A)

    def _where(self, condition: str, *parameters: str) -> Graph:
        rows = self._db.execute(f"select * from triples where {condition} order by rowid", parameters)
        return Graph.from_claims((Claim._make([*row[:-1], json.loads(row[-1])]) for row in rows), self._store)


def _has_label(triple: Triple) -> bool:
    """Whether a member's name holds its class's, as "developing countries" does and "Spain" does not."""
    return (triple.object[:-1] or triple.object).casefold() in triple.subject.casefold()


@contextmanager
def open_graph(store: CorpusStore, model: Model) -> Iterator[SavedGraph]:
    """Open the saved graph, with a warning if it was not extracted from `model`."""
    file, remedy = store.folder / FILE_NAME, f"okgraph graph {store.folder}"
    if not file.is_file():
        raise GraphError(f"{store.folder} has no graph yet. Make it with: {remedy}")
    try:
        with closing(sqlite3.connect(f"{file.as_uri()}?immutable=1", uri=True)) as connection:
            metadata = dict(connection.execute("select key, value from metadata"))
            if metadata["format"] > FORMAT_VERSION:
                raise StoreError(
                    f"The graph of {store.folder} has format {metadata['format']}, and this release reads up "
                    f"to format {FORMAT_VERSION}. Upgrade spacy-okgraph."
                )
            if metadata["model"] != _fingerprint(model):
                message = f"The graph of {store.folder} is older than its model. Update it with: {remedy}"
                warnings.warn(message, StaleGraphWarning, stacklevel=4)
            yield SavedGraph(connection, store)
    except sqlite3.DatabaseError as error:
        raise GraphError(f"The graph of {store.folder} is damaged ({error}). Remake it with: {remedy}") from error


def _fingerprint(model: Model) -> int:
    """Return a number that changes with a model's text or its training."""
    return zlib.crc32(model.space.codes[:1000].tobytes(), zlib.crc32(model.concordance.sentence_ids.tobytes()))
