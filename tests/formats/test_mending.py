"""`train` and `build` mend what release 0.1.0 did wrong. Each test writes such damage into its knowledge base."""

import sqlite3
import tarfile
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from corpus_store import CorpusStore, ReadOptions, schema
from corpus_store.blocks import encode_tokens
from corpus_store.readers import read_file
from corpus_store.reading import _fingerprint

KB = "world.okg"


@pytest.fixture(autouse=True)
def format_1(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with tarfile.open(Path(__file__).with_name("format-1.tar.xz")) as archive:
        archive.extractall(tmp_path, filter="data")


def execute(sql, *parameters):
    with closing(sqlite3.connect(f"{KB}/corpus.sqlite")) as db, db:
        db.execute("pragma secure_delete = off")
        cursor = db.execute(sql, parameters)
        return cursor.fetchall() if sql.startswith("select") else cursor.lastrowid


def store_as_format_1(name, content, sentences, **options):
    """Write a file of one document, and store `sentences` by their offsets, each as one token that is garbage."""
    (file := Path(name)).parent.mkdir(exist_ok=True)
    file.write_text(content, "utf-8")
    (read,) = read_file(file, ReadOptions(**options))
    source = execute("insert into sources (path) values (?)", str(file.resolve()))
    document = execute("insert into documents (name, hash) values (?, ?)", read.id, _fingerprint(read)[0])
    execute("insert into source_documents values (?, ?)", source, document)
    blob, _ = encode_tokens(np.array([2 * execute("insert into tokens (text) values (?)", f"garbage{document}")]))
    for start, text in sentences.items():
        execute("insert into sentences values (null, ?, ?, ?, ?, ?)", document, start, start + len(text), text, blob)


def added(column="text"):
    query = f"select {column} from sentences join documents on documents.id = document where document > 45"
    return [value for (value,) in execute(f"{query} order by document, start")]


def files_holding(text):
    return [path.name for path in Path(KB).rglob("*") if path.is_file() and text.encode() in path.read_bytes()]


def test_reading_does_not_migrate(okgraph):
    before = Path(KB, "corpus.sqlite").read_bytes()
    assert okgraph("info", KB).status == okgraph("export-vectors", KB, "vectors.txt").status == 0
    assert next(CorpusStore.open(KB).blocks()).opens_line.sum() == 45
    assert Path(KB, "corpus.sqlite").read_bytes() == before


def test_failed_migration_leaves_format_1(okgraph, monkeypatch):
    tables = execute("select * from sqlite_master")
    monkeypatch.setattr(schema, "_STEPS", (*schema._STEPS, "drop table nothing_at_all;"))
    assert okgraph("train", KB).status == 1
    assert execute("select * from sqlite_master") == tables and CorpusStore.open(KB).metadata()["format"] == 1


def test_train_cuts_anew_without_the_source_and_drops_removed_words(okgraph):
    store_as_format_1("a.txt", "Gone.", {0: "Menu", 5: "Quinces are yel", 20: "low.", 25: "Eat them.", 36: "Bye."})
    Path("a.txt").unlink()
    for year in "2023", "2024":
        store_as_format_1(f"{year}/report.txt", f"In {year}.", {0: f"In {year}."})
    execute("insert into ngrams values ('vexley', 'Vexley', 1, 9, 0)")
    assert okgraph("train", KB, "--workers", 1).status == 0
    assert CorpusStore.open(KB).metadata()["format"] == schema.FORMAT_VERSION
    assert added()[:4] == ["Menu", "Quinces are yellow.", "Eat them.", "Bye."]
    assert added("opens_line")[:4] == [1, 1, None, 1]
    assert added("name")[4:] == ["report.txt", "2024/report.txt"]
    assert files_holding("garbage") == files_holding("Vexley") == []
    assert "Quinces are yellow." in okgraph("evidence", KB, "yellow").out
    assert "country" in okgraph("describe", KB, "Spain").out


def test_train_clears_what_the_last_source_left(okgraph):
    for table in "sentences", "source_documents", "documents", "sources":
        execute(f"delete from {table}")
    assert files_holding("Lisbon")
    assert "empty" in okgraph("train", KB).err
    assert files_holding("Lisbon") == []


def test_page_that_was_cut_short_is_read_again_also_after_training(okgraph):
    store_as_format_1("a.html", "<p>Before it.</p><nav><div>Menu</nav><p>The main text.</p>", {0: "Before it."})
    okgraph("train", KB, "--workers", 1)
    assert "anew" in okgraph("ingest", KB, "a.html").out
    assert added() == ["Before it.", "The main text."]
    assert "anew" not in okgraph("ingest", KB, "a.html").out


def test_table_whose_text_column_was_not_recorded_keeps_its_text(okgraph):
    store_as_format_1("a.csv", "content,review\nvideo,It is good.\n", {0: "It is good."}, text_column="review")
    for _ in range(2):
        assert "--text-column" in okgraph("ingest", KB, "a.csv").err and added() == ["It is good."]
    for options in ["--text-column", "review"], []:
        assert "Warning" not in okgraph("ingest", KB, "a.csv", *options).err and added() == ["It is good."]


def test_edited_text_file_replaces_its_old_text(okgraph):
    store_as_format_1("a.txt", "Old.", {0: "Old."})
    Path("a.txt").write_text("New.")
    assert "Warning" not in okgraph("ingest", KB, "a.txt").err and added() == ["New."]
