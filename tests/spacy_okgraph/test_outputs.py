"""An output harms nothing, whatever it is pointed at."""

import json
import os
import stat
from contextlib import nullcontext
from pathlib import Path

import pytest

from corpus_store.errors import InputError
from spacy_okgraph import OKGraph, drafts
from spacy_okgraph.cli import main
from spacy_okgraph.outputs import replacing

posix_only = pytest.mark.skipif(os.name != "posix", reason="Needs POSIX files.")


def write(path, text="new"):
    with replacing(path) as draft:
        draft.write_text(text)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    (folder / "a.jsonl").write_text(json.dumps({"text": "Countries such as Italy, France and Germany are big."}))
    (folder / "seeds.toml").write_text('[[sets]]\nseeds = ["Italy", "France"]\n')
    OKGraph.build(folder / "a.jsonl", folder / "kb", workers=1)
    return folder


@pytest.fixture
def project(built, monkeypatch):
    monkeypatch.chdir(built)


@pytest.mark.parametrize("command", ["graph kb -o", "export-vectors kb", "export-patterns kb --seeds seeds.toml -o"])
def test_no_command_replaces_a_source(project, okgraph, command):
    before = Path("a.jsonl").read_bytes()
    result = okgraph(*command.split(), "kb/../a.jsonl")
    assert result.status == 1 and "was built from it" in result.err and Path("a.jsonl").read_bytes() == before


@pytest.mark.parametrize("name", ["corpus.sqlite", "corpus.sqlite-journal", "graph.sqlite", "model/manifest.json"])
def test_files_of_a_knowledge_base_are_refused(project, name):
    with pytest.raises(InputError, match="part of the knowledge base"):
        write(Path("kb", name))


def test_users_own_file_in_a_knowledge_base_can_be_replaced(project):
    for text in "old", "new":
        write("kb/graph.html", text)
    assert Path("kb/graph.html").read_text() == "new"


def test_folder_is_refused(tmp_path):
    with pytest.raises(InputError, match="it is a folder"):
        write(tmp_path)


def test_interrupted_write_leaves_the_old_file(tmp_path):
    (path := tmp_path / "out").write_text("good")
    with pytest.raises(KeyboardInterrupt), replacing(path) as draft:
        draft.write_text("half")
        raise KeyboardInterrupt
    assert [file.read_text() for file in tmp_path.iterdir()] == ["good"]


@posix_only
def test_link_and_permissions_are_kept_and_the_draft_is_private(tmp_path):
    (file := tmp_path / "file").touch()
    file.chmod(0o640)
    (link := tmp_path / "link").symlink_to(file)
    with replacing(link) as draft:
        draft.write_text("new")
        assert stat.S_IMODE(draft.stat().st_mode) == 0o600
    assert link.is_symlink() and (file.read_text(), stat.S_IMODE(file.stat().st_mode)) == ("new", 0o640)


@posix_only
def test_pipe_is_written_into(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write(pipe)
        assert reader.read() == b"new" and pipe.is_fifo()


@posix_only
def test_redirected_standard_output_is_added_to(capfd):
    os.write(1, b"before ")
    write("/dev/stdout")
    os.write(1, b" after")
    assert capfd.readouterr().out == "before new after"


@posix_only
def test_exports_to_standard_output_hold_nothing_else(project, kb_copy, capfd):
    assert main(["export-vectors", "kb", "/dev/stdout"]) == 0
    header, *vectors = capfd.readouterr().out.splitlines()
    assert len(vectors) == int(header.split()[0])
    assert main(["graph", str(kb_copy), "-o", "/dev/stdout"]) == 0
    assert "Spain" in {json.loads(line)["subject"] for line in capfd.readouterr().out.splitlines()}


def test_draft_of_a_killed_command_is_cleared_but_not_a_live_one(tmp_path):
    for name in (f".0123abcd.{drafts.SUFFIX}", ".0123abcd.out", ".0123abcd.notes"):
        (tmp_path / name).touch()
    with replacing(tmp_path / "other") as live:
        write(tmp_path / "out")
        assert live.exists()
    assert {file.name for file in tmp_path.iterdir()} == {"out", "other", ".0123abcd.notes"}


@pytest.mark.parametrize(("patience", "text"), [(60, "new"), (0, "old")])
def test_file_that_a_reader_holds_on_windows_is_waited_for(tmp_path, monkeypatch, patience, text):
    refusals, replace = [PermissionError(13, "Access is denied")] * 2, Path.replace

    def held(draft, target):
        if refusals:
            raise refusals.pop()
        replace(draft, target)

    (path := tmp_path / "out").write_text("old")
    monkeypatch.setattr(Path, "replace", held)
    monkeypatch.setattr(drafts, "PATIENCE_SECONDS", patience)
    with nullcontext() if patience else pytest.raises(InputError, match="Access is denied"):
        write(path)
    assert [file.read_text() for file in tmp_path.iterdir()] == [text]
