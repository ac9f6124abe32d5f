import sqlite3
from contextlib import closing
from dataclasses import asdict

import pytest

from corpus_store import open_writer
from corpus_store.errors import StoreError
from spacy_okgraph import Document, OKGraph, UnknownTermError
from spacy_okgraph.errors import GraphError, StaleGraphWarning, UnsavedGraphWarning
from spacy_okgraph.graph.storage import open_graph

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def execute(path, sql):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(sql)


def test_the_saved_graph_is_the_extracted_one(graphed, graph):
    assert list(map(asdict, graphed.saved_graph())) == list(map(asdict, graph))


def test_a_term_is_described_however_it_is_typed(graphed, world):
    found = graphed.describe(" new  zealand")
    assert found.term == "New Zealand"
    assert found.classes[0].object == "country"
    assert {triple.subject for triple in found.siblings} == set(world.capitals) - {"New Zealand"}
    assert {"New Zealand", "Wellington"} == {term for t in found.relations for term in (t.subject, t.object)}
    assert {triple.subject for triple in graphed.describe("metals").members} == set(world.classes["metal"])
    assert [graphed.describe(term).classes[0].object for term in ("Turkey", "turkey")] == ["country", "bird"]


def test_a_term_outside_the_graph(graphed):
    assert graphed.describe("Nobody").classes == []
    with pytest.raises(UnknownTermError, match="New Zealand"):
        graphed.describe("New Zeeland")


def test_removed_text_is_not_shown(graphed):
    before = graphed.saved_graph()
    gone = {sentence.document for sentence in before[0].evidence}
    for name in gone:
        delete = f"delete from sentences where document = (select id from documents where name = '{name}')"
        execute(graphed.store.folder / "corpus.sqlite", delete)
    after = graphed.saved_graph()
    assert after
    assert before[0] not in after
    assert not gone & {sentence.document for triple in after for sentence in triple.evidence}
    assert before[0].evidence[0].text.encode() not in (graphed.store.folder / "graph.sqlite").read_bytes()


def test_a_graph_older_than_the_model_warns(graphed):
    newer = OKGraph.build(Document("Gold is a metal."), graphed.store.folder, workers=1)
    with pytest.warns(StaleGraphWarning, match="older than its model"):
        assert newer.describe("zinc").classes[0].object == "metal"


def test_saving_waits_for_neither_a_reader_nor_a_writer(graphed, graph):
    with open_graph(graphed.store, graphed.model) as old, open_writer(graphed.store.folder):
        graphed.extract_graph(min_score=1)
        assert old.triples() == graph
    assert graphed.saved_graph() == []


def test_a_read_only_folder_still_gives_the_graph(graphed, graph, monkeypatch):
    def refuse(target):  # File modes would not stop the superuser.
        raise OSError(30, "Read-only file system")

    monkeypatch.setattr("spacy_okgraph.drafts._new_draft", refuse)
    with pytest.warns(UnsavedGraphWarning, match="Read-only"):
        assert graphed.extract_graph() == graph
    assert graphed.saved_graph() == graph


def test_a_missing_or_damaged_graph_says_how_to_make_it(graphed, graph):
    (file := graphed.store.folder / "graph.sqlite").unlink()
    with pytest.raises(GraphError, match=r"no graph yet.*okgraph graph"):
        graphed.describe("zinc")
    file.write_bytes(b"not a database" * 100)
    with pytest.raises(GraphError, match=r"damaged.*okgraph graph"):
        graphed.describe("zinc")
    graphed.extract_graph()
    assert graphed.saved_graph() == graph


def test_a_newer_format_is_refused(graphed):
    execute(graphed.store.folder / "graph.sqlite", "update metadata set value = 2 where key = 'format'")
    with pytest.raises(StoreError, match="format 2"):
        graphed.saved_graph()
