"""An update loses no text by accident, and a file stays the same source through links and moves."""

import json
import os
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

from corpus_store import CorpusStore, ReadOptions, TokenizerSpec, Workers, ingest, open_writer, remove_sources
from corpus_store.store import sqlite_uri

RECORDS = '{"text": "Café one is open."}\n{"text": "Café two is shut."}\n'
TEXTS = ["Café one is open.", "Café two is shut."]
TABLE = "content;review\nvideo;It is good.\n"
needs_links = pytest.mark.skipif(os.name != "posix", reason="Symbolic links need a privilege.")


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, text, encoding="utf-8"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding)
    return name


def add(*sources, kb="kb", **options):
    with open_writer(kb, create=True) as writer:
        return ingest(
            writer, sources, TokenizerSpec.for_language("en"), options=ReadOptions(**options), workers=Workers(1)
        )


def remove(*sources, kb="kb"):
    with open_writer(kb) as writer:
        return remove_sources(writer, sources)


def stored(field="text", kb="kb"):
    return [getattr(sentence, field) for sentence in CorpusStore.open(kb).sentences(range(999)).values()]


@pytest.mark.parametrize("source", ["texts", "texts/a.jsonl"])
@pytest.mark.parametrize(
    ("text", "encoding"), [("", None), (RECORDS[:-5], None), (RECORDS, "ascii"), (RECORDS, "cp1251")]
)
def test_file_that_is_empty_cut_short_or_misread_keeps_its_text(source, text, encoding):
    add(write("texts/a.jsonl", RECORDS))
    write("texts/a.jsonl", text)
    (kept,) = add(source, encoding=encoding).kept
    assert kept.source.endswith("a.jsonl") and stored() == TEXTS
    write("texts/a.jsonl", RECORDS.splitlines()[0])
    report = add(source)
    assert (report.removed, report.kept, stored()) == (1, [], TEXTS[:1])


def test_record_without_text_does_not_put_a_file_in_doubt():
    add(write("a.jsonl", RECORDS))
    report = add(write("a.jsonl", RECORDS.replace(TEXTS[1], "")))
    assert (len(report.skipped), report.kept, stored()) == (1, [], TEXTS[:1])


@pytest.mark.parametrize(
    ("name", "text", "options"),
    [
        ("a.csv", TABLE, {"text_column": "review"}),
        ("a.dat", '{"text": "It is good."}', {"format": "jsonl"}),
        ("a.txt", "It is good.", {"encoding": "cp037"}),
    ],
)
def test_options_are_remembered_for_their_file(name, text, options):
    add(write(f"texts/{name}", text, options.get("encoding", "utf-8")), **options)
    write("texts/z.txt", "Other text.")
    assert not add("texts").skipped
    assert stored() == ["It is good.", "Other text."]


def test_new_option_replaces_the_remembered_one():
    add(write("a.csv", TABLE), text_column="review")
    add("a.csv", text_column="content")
    add("a.csv")
    assert stored() == ["video"]


def test_remembered_encoding_yields_once_the_file_is_utf8():
    add(write("a.txt", "Café one.", "cp1252"), encoding="cp1252")
    add(write("a.txt", "Café two."))
    assert stored() == ["Café two."]


def test_short_foreign_file_is_judged_with_the_stored_text():
    add(write("a.txt", "Some English words. " * 100))
    assert add(write("b.txt", "東京は日本の首都です。大阪は大きい都市です。京都は古い。")).added == 1


def test_files_of_one_name_give_different_names():
    for name in ("texts/2023/report.txt", "texts/2024/report.txt", "a/report.txt", "b/report.txt"):
        write(name, f"In {name}")
    for source in ("texts", "a", "b/report.txt", "."):
        add(source)
    assert stored("document") == ["2023/report.txt", "2024/report.txt", "report.txt", "b/report.txt"]


@pytest.mark.parametrize(("gone", "kept"), ["ab", "ba"])
def test_shared_text_takes_the_id_of_the_record_that_stays(gone, kept):
    add(*(write(f"{name}.jsonl", json.dumps({"id": f"secret-{name}", "text": "Shared."})) for name in "ab"))
    remove(f"{gone}.jsonl")
    assert stored("document") == [f"secret-{kept}"]
    assert f"secret-{gone}".encode() not in Path("kb/corpus.sqlite").read_bytes()


def test_removed_text_is_in_no_page_of_the_database():
    for name in ("Xanadu", "Other"):
        add(write(f"{name}.txt", "".join(f"The {name}{n} plan.\n\n" for n in range(3000))))
    remove("Xanadu.txt")
    assert b"anadu" not in Path("kb/corpus.sqlite").read_bytes()


@needs_links
@pytest.mark.parametrize("source", ["texts", "texts/link.txt", "elsewhere/a.txt"])
@pytest.mark.parametrize("unlink", [False, True])
def test_linked_file_is_removed_by_any_of_its_names(source, unlink):
    Path("texts").mkdir()
    Path("texts/link.txt").symlink_to(Path(write("elsewhere/a.txt", "Private.")).resolve())
    add("texts", write("b.txt", "Public."))
    if unlink:
        Path("texts/link.txt").unlink()
    assert (remove(source), stored()) == (1, ["Public."])


def test_moved_project_can_be_updated_and_removed_from():
    add(write("old/a.csv", TABLE), kb="old/kb", text_column="review")
    add(write("old/b.txt", "Private."), write("old/c.txt", "First."), kb="old/kb")
    Path("old").rename("new")
    assert remove("new/b.txt", kb="new/kb") == 1
    assert not add("new/a.csv", write("new/c.txt", "Second."), kb="new/kb").kept
    assert stored(kb="new/kb") == ["It is good.", "Second."]
    assert list(CorpusStore.open("new/kb").sources()) == [
        os.path.realpath(f"new/{name}") for name in ("c.txt", "a.csv")
    ]


def test_renamed_file_is_known_by_its_text():
    add(write("a.jsonl", RECORDS))
    Path("a.jsonl").rename("b.jsonl")
    add("b.jsonl")
    add(write("b.jsonl", RECORDS.splitlines()[0]))
    assert stored() == TEXTS[:1]


def test_other_file_of_a_deleted_ones_name_does_not_replace_it():
    add(write("2023/report.txt", "Sales rose."))
    Path("2023/report.txt").unlink()
    (kept,) = add(write("2024/report.txt", "Sales fell.")).kept
    assert "may or may not" in kept.reason and stored() == ["Sales rose.", "Sales fell."]


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\server\share\my kb\corpus.sqlite"), "file:////server/share/my%20kb/corpus.sqlite"),
        (PureWindowsPath(r"C:\kb\corpus.sqlite"), "file:///C:/kb/corpus.sqlite"),
        (PurePosixPath("/a?b/corpus.sqlite"), "file:///a%3Fb/corpus.sqlite"),
    ],
)
def test_sqlite_uri_names_no_host(path, uri):
    assert sqlite_uri(path) == uri
