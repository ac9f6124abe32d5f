"""The saved graph: `graph.sqlite`, a file of its own in the knowledge base, replaced whole.

It holds no sentence, only row ids of the corpus store, so what leaves the corpus is no longer shown. Training then
takes its terms out of the file.
"""

import json
import sqlite3
import warnings
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager

from corpus_store import CorpusStore
from corpus_store.errors import StoreError
from corpus_store.store import sqlite_uri

from ..drafts import drafting, patiently, remove_abandoned_drafts
from ..errors import GraphError, StaleGraphWarning
from ..model import Model
from .triples import IS_A, Claim, Description, Graph, Triple

FILE_NAME = "graph.sqlite"
FORMAT_VERSION = 1


def save_graph(claims: Iterable[Claim], store: CorpusStore, model: Model) -> None:
    """Replace the saved graph. Readers of the old one go on reading it."""
    _write(claims, store, _fingerprint(model))


def prune_graph(store: CorpusStore, is_lost: Callable[[str], bool]) -> None:
    """Rewrite the saved graph without the triples that have no sentence left, or that name a lost term."""
    remove_abandoned_drafts(store.folder / FILE_NAME)
    try:
        with _reading(store) as (connection, fingerprint):
            claims = list(_claims(connection.execute("select * from triples order by rowid")))
    except GraphError:
        remove_graph(store)  # What cannot be read cannot be cleared of removed text.
        return
    stored = store.sentences({id_ for claim in claims for id_ in claim.sentences})
    lost = set(filter(is_lost, {name for claim in claims for name in (claim.subject, claim.predicate, claim.object)}))
    kept = [
        claim
        for claim in claims
        if any(id_ in stored for id_ in claim.sentences)
        and lost.isdisjoint((claim.subject, claim.predicate, claim.object))
    ]
    if len(kept) < len(claims):
        _write(kept, store, fingerprint)


def remove_graph(store: CorpusStore) -> None:
    file = store.folder / FILE_NAME
    remove_abandoned_drafts(file)
    patiently(lambda: file.unlink(missing_ok=True))


def _write(claims: Iterable[Claim], store: CorpusStore, fingerprint: int) -> None:
    from sqlite_utils import Database

    with closing(sqlite3.connect(":memory:")) as connection:
        db = Database(connection, execute_plugins=False)
        with db.atomic():
            metadata = {"format": FORMAT_VERSION, "model": fingerprint}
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
        with drafting(store.folder / FILE_NAME) as draft:
            draft.write_bytes(connection.serialize())


def _claims(rows: Iterable[tuple]) -> Iterator[Claim]:
    return (Claim._make([*row[:-1], json.loads(row[-1])]) for row in rows)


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
        return Graph.from_claims(_claims(rows), self._store)


def _has_label(triple: Triple) -> bool:
    """Whether a member's name holds its class's, as "developing countries" does and "Spain" does not."""
    return (triple.object[:-1] or triple.object).casefold() in triple.subject.casefold()


@contextmanager
def open_graph(store: CorpusStore, model: Model) -> Iterator[SavedGraph]:
    """Open the saved graph, with a warning if it was not extracted from `model`."""
    with _reading(store) as (connection, fingerprint):
        if fingerprint != _fingerprint(model):
            message = f"The graph of {store.folder} is older than its model. Update it with: {_remedy(store)}"
            warnings.warn(message, StaleGraphWarning, stacklevel=4)
        yield SavedGraph(connection, store)


@contextmanager
def _reading(store: CorpusStore) -> Iterator[tuple[sqlite3.Connection, int]]:
    """Yield the saved graph's database, and the fingerprint of the model that it came from."""
    file = store.folder / FILE_NAME
    if not file.is_file():
        raise GraphError(f"{store.folder} has no graph yet. Make it with: {_remedy(store)}")
    patiently(lambda: file.open("rb").close())
    try:
        with closing(sqlite3.connect(f"{sqlite_uri(file)}?immutable=1", uri=True)) as connection:
            metadata = dict(connection.execute("select key, value from metadata"))
            if metadata["format"] > FORMAT_VERSION:
                raise StoreError(
                    f"The graph of {store.folder} has format {metadata['format']}, and this release reads up "
                    f"to format {FORMAT_VERSION}. Upgrade spacy-okgraph."
                )
            yield connection, metadata["model"]
    except sqlite3.DatabaseError as error:
        message = f"The graph of {store.folder} is damaged ({error}). Remake it with: {_remedy(store)}"
        raise GraphError(message) from error


def _remedy(store: CorpusStore) -> str:
    return f"okgraph graph {store.folder}"


def _fingerprint(model: Model) -> int:
    """Return a number that changes with a model's text or its training."""
    return zlib.crc32(model.space.codes[:1000].tobytes(), zlib.crc32(model.concordance.sentence_ids.tobytes()))
