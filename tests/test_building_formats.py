"""The same text gives the same knowledge base, however it was saved."""

import bz2
import csv
import gzip
import io
import json
import lzma
import textwrap
import unicodedata

import pytest

from corpus_store import CorpusStore, Workers
from spacy_okgraph import Document, OKGraph
from spacy_okgraph.building import update

TEXT = (
    "Le café de Zürich est très célèbre, et les élèves y déjeunent après l'école. À Genève, on préfère le "
    "thé à la crème, même en été. Où êtes-vous allé cette année? La forêt du château a déjà brûlé."
)


def as_table(text, delimiter):
    csv.writer(file := io.StringIO(), delimiter=delimiter).writerows([["id", "text"], ["1", text]])
    return file.getvalue().encode()


def as_docbin(text):
    import spacy
    from spacy.tokens import DocBin

    return DocBin(docs=[spacy.blank("xx")(text)]).to_bytes()


def as_parquet(text):
    import pyarrow
    from pyarrow import parquet

    parquet.write_table(pyarrow.table({"text": [text]}), file := io.BytesIO())
    return file.getvalue()


def as_dump(text):
    page = f"<page><title>A</title><ns>0</ns><id>1</id><revision><text>{text}</text></revision></page>"
    return f"<mediawiki>{page}</mediawiki>".replace("Zürich", "[[Zürich (ville)|Zürich]]").encode()


WAYS = {
    "plain.txt": str.encode,
    "bom.txt": lambda text: text.encode("utf-8-sig"),
    "utf16.txt": lambda text: text.encode("utf-16"),
    "windows.txt": lambda text: text.encode("cp1252"),
    "decomposed.txt": lambda text: unicodedata.normalize("NFD", text).encode(),
    "nbsp.txt": lambda text: text.replace(" de ", "\u00a0de\u00a0").encode(),
    "wrapped.txt": lambda text: "\r\n".join(textwrap.wrap(text, 60)).encode(),
    "a.txt.gz": lambda text: gzip.compress(text.encode()),
    "a.txt.bz2": lambda text: bz2.compress(text.encode()),
    "a.txt.xz": lambda text: lzma.compress(text.encode()),
    "a.md": lambda text: text.replace("café", "**café**").encode(),
    "a.html": lambda text: f"<html><body><p>{text}</p></body></html>".encode("ascii", "xmlcharrefreplace"),
    "a.jsonl": lambda text: json.dumps({"text": text}).encode(),
    "a.json": lambda text: json.dumps([{"text": text}], indent=2).encode(),
    "a.csv": lambda text: as_table(text, ","),
    "semicolons.csv": lambda text: as_table(text, ";"),
    "a.tsv": lambda text: as_table(text, "\t"),
    "a.xml": as_dump,
    "wiki_00": lambda text: f'<doc id="1" url="u" title="A">\nA\n\n{text}\n</doc>\n'.encode(),
    "a.spacy": as_docbin,
}


def ingested(kb, source):
    """Return all that training reads of the text: its tokens, their spacing and its sentence ends."""
    update(kb, source, lang="xx", train=False)
    store = CorpusStore.open(kb)
    return store.forms(), [block.tokens.tolist() for block in store.blocks()]


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    return ingested(tmp_path_factory.mktemp("kb"), Document(TEXT))


@pytest.mark.parametrize(
    ("name", "save"),
    [*WAYS.items(), pytest.param("a.parquet", as_parquet, marks=pytest.mark.integration)],
    ids=[*WAYS, "a.parquet"],
)
def test_file_gives_the_same_tokens(tmp_path, expected, name, save):
    (tmp_path / name).write_bytes(save(TEXT))
    assert ingested(tmp_path / "kb", tmp_path / name) == expected


def test_standard_input_gives_the_same_tokens(tmp_path, expected, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(TEXT.encode("utf-16")))))
    assert ingested(tmp_path / "kb", "-") == expected


@pytest.mark.integration
def test_folder_of_mixed_files_gives_the_same_answers(tmp_path, world, kb, answers):
    names = ["utf16.txt", "decomposed.txt", "a.txt.gz", "a.md", "a.html", "a.jsonl", "a.csv"]
    (tmp_path / "texts").mkdir()
    for number, document in enumerate(world.documents):
        name = names[number % len(names)]
        (tmp_path / "texts" / f"{number:03}{name}").write_bytes(WAYS[name](document.text))
    update(tmp_path / "kb", tmp_path / "texts", workers=Workers(1))
    assert answers(OKGraph.open(tmp_path / "kb")) == answers(kb)
