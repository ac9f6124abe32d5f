import pickle
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus_store import CorpusStore, Document, StoreError, TokenizerSpec, ingest, open_writer, store
from corpus_store.errors import StoreNotFoundError

ENGLISH = TokenizerSpec.for_language("en")
TEXT = "Oslo isn't big.  Bergen; drop table sentences -- is wet."


def fill(folder, *documents):
    with open_writer(folder, create=True) as writer:
        ingest(writer, documents, ENGLISH)
    return CorpusStore.open(folder)


def execute(file, sql):
    with closing(sqlite3.connect(file)) as db:
        db.executescript(sql)


def snapshot(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.fixture
def corpus(tmp_path):
    return fill(tmp_path / "a b?#%é.okg", Document(TEXT, id="d1", title="Norway"))


def test_store_gives_back_sentences_and_tokens(corpus):
    (block,), forms = corpus.blocks(), corpus.forms()
    assert [forms[id_] for id_ in block.forms[:7]] == ["", "Oslo", "is", "n't", "big", ".", ""]
    assert block.glued[1:6].tolist() == [False, False, True, False, True]
    assert corpus.sentences([2, 99]) == {2: store.Sentence(TEXT[17:], "d1", 17, len(TEXT))}
    assert (corpus.titles(), corpus.tokenizer()) == ({1: "Norway"}, ENGLISH)


def test_blocks_tell_which_sentences_open_a_line(tmp_path):
    (block,) = fill(tmp_path, Document(" One. Two.\nThree.  Four\r\n\r\nFive."), Document("Six. Seven.")).blocks()
    assert block.opens_line.tolist() == [True, False, True, False, True, True, False]


@settings(derandomize=True, deadline=None, max_examples=10)
@given(st.text("aB .?\r\n\t\0😀e\u0301\u00a0"))
def test_offsets_slice_the_sentence_out_of_its_document(tmp_path_factory, text):
    text = f"One. {text}"
    sentences = fill(tmp_path_factory.mktemp("kb"), Document(text)).sentences(range(100))
    assert sentences and all(text[found.start : found.end] == found.text for found in sentences.values())


def test_store_holds_no_connection(corpus):
    assert pickle.loads(pickle.dumps(corpus)).document_count() == 1


def test_opening_creates_and_changes_nothing(corpus, tmp_path):
    before = snapshot(tmp_path)
    CorpusStore.open(corpus.folder).sources()
    for missing in (tmp_path / "typo.okg", tmp_path):
        with pytest.raises(StoreNotFoundError, match="No knowledge base"):
            CorpusStore.open(missing)
        with pytest.raises(StoreNotFoundError), open_writer(missing):
            pass
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize(
    "make",
    [
        lambda folder: (folder / "thesis.txt").write_text("Years of work."),
        lambda folder: (folder / "model").mkdir(),
        lambda folder: (folder / "corpus.sqlite").write_text("No database at all. " * 10),
        lambda folder: execute(folder / "corpus.sqlite", "create table poems (line)"),
        lambda folder: execute(folder / "corpus.sqlite", "create table metadata (key, value)"),
        lambda folder: execute(
            folder / "corpus.sqlite", "create table metadata as select 'format' as key, 'pbf' as value"
        ),
    ],
)
def test_foreign_folder_is_never_written_to(tmp_path, make):
    make(tmp_path)
    before = snapshot(tmp_path)
    with pytest.raises(StoreError, match=r"not a (knowledge base|database)"):
        fill(tmp_path, Document(TEXT))
    assert snapshot(tmp_path) == before


def test_file_is_not_taken_for_a_knowledge_base(tmp_path):
    (tmp_path / "corpus.txt").write_text(TEXT)
    with pytest.raises(StoreError, match="Name a new folder, before the text"):
        fill(tmp_path / "corpus.txt", Document(TEXT))
    assert (tmp_path / "corpus.txt").read_text() == TEXT


def test_newer_format_is_refused_by_name_and_left_alone(corpus):
    execute(corpus.folder / "corpus.sqlite", "update metadata set value = '3' where key = 'format'")
    before = snapshot(corpus.folder)
    for use in (CorpusStore.open, fill):
        with pytest.raises(StoreError, match="has format 3, and this release reads up to format 2"):
            use(corpus.folder)
    assert snapshot(corpus.folder) == before


def test_damaged_database_is_named(corpus):
    file = corpus.folder / "corpus.sqlite"
    file.write_bytes(file.read_bytes()[:5000])
    with pytest.raises(StoreError, match=r"corpus\.sqlite: database disk image is malformed"):
        CorpusStore.open(corpus.folder)


def test_second_writer_is_refused_until_the_first_is_done(corpus):
    with open_writer(corpus.folder), pytest.raises(StoreError, match="Another process is writing"):
        fill(corpus.folder, Document("More."))
    assert fill(corpus.folder, Document("More.")).document_count() == 2


def test_readers_do_not_wait_for_a_large_change_that_is_under_way(corpus, monkeypatch):
    monkeypatch.setattr(store, "BUSY_SECONDS", 0)

    def rows():
        yield from [("k" * 1000, "Phrase", 1, 1, True)] * 5000
        assert corpus.phrases() == {}

    with open_writer(corpus.folder) as writer:
        writer.save_counts(rows())
    assert corpus.phrases() == {"Phrase": 1}


def test_store_is_useful_alone(corpus):
    code = "import corpus_store, sys; corpus_store.CorpusStore.open(sys.argv[1]); print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", code, corpus.folder], text=True).split()
    assert not {"spacy_okgraph", "spacy", "gensim", "scipy"} & set(imported)
