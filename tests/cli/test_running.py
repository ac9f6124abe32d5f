import errno
import os
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import pytest

from spacy_okgraph import OKGraph

OKGRAPH = [sys.executable, "-m", "spacy_okgraph"]


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["expand-set", "missing.okg", "Italy"], 1, "No knowledge base at missing.okg"),
        (["info", "missing.okg"], 1, "No knowledge base"),
        (["train", "missing.okg"], 1, "No knowledge base"),
        (["build", "new.okg", "missing.txt"], 1, "no file or folder missing.txt"),
        (["build", "new.okg", ""], 1, "name is empty"),
        (["build", "new.okg", "."], 1, "The corpus is empty"),
        (["build", "new.okg", ".", "--config", "missing.cfg"], 1, "missing.cfg"),
        (["build", "new.okg", ".", "--workers", "0"], 1, "at least 1"),
        (["build", "new.okg", ".", "--lang", "English"], 1, "not a language code"),
        (["build", "new.okg", ".", "--tokenizer", "best"], 1, "Unknown tokenizer 'best'"),
        (["expand-set", "KB", "Itlay"], 1, "did you mean 'Italy'"),
        (["expand-set", "KB", "\x1b[2J\udcff"], 1, "Not in the corpus"),
        (["expand-set", "KB", "Italy", "-k", "0"], 1, "k must be"),
        (["expand-set", "KB", "Italy", "--algorithm", "magic"], 1, "Unknown algorithm 'magic'"),
        (["expand-relation", "KB", "Italy", "Rome"], 1, "'Italy' is not a pair"),
        (["expand-relation", "KB", "Italy="], 1, "is not a pair"),
        (["expand-set", "KB"], 2, "TERM"),
        (["expand-set", "KB", "Italy", "-k", "many"], 2, "-k"),
        (["expand"], 2, "No such command"),
    ],
)
def test_mistake_gets_one_line_and_leaves_nothing(okgraph, kb_path, tmp_path, monkeypatch, arguments, status, cause):
    monkeypatch.chdir(tmp_path)
    result = okgraph(*(kb_path if argument == "KB" else argument for argument in arguments))
    (line,) = result.err.splitlines()
    assert (result.status, result.out) == (status, "")
    assert line.startswith("Error: ") and cause in line and line.isprintable()
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("error", "status", "message"),
    [
        (OSError(errno.ENOSPC, "No space left on device", "x"), 1, "Error: No space left on device: x\n"),
        (MemoryError(), 1, "Error: Out of memory.\n"),
        (KeyboardInterrupt(), 130, "Interrupted.\n"),
    ],
)
def test_failure_of_the_machine_gets_one_line(okgraph, monkeypatch, error, status, message):
    def fail(path):
        raise error

    monkeypatch.setattr(OKGraph, "open", fail)
    result = okgraph("expand-set", "any.okg", "Italy")
    assert (result.status, result.err) == (status, message)


def test_no_arguments_give_the_help(okgraph):
    result = okgraph()
    assert result.status == 0 and "expand-set" in result.out


def test_version(okgraph):
    assert okgraph("--version").out == f"spacy-okgraph {metadata.version('spacy-okgraph')}\n"


@pytest.mark.skipif(sys.platform != "linux", reason="Needs /dev/full.")
def test_output_to_a_full_disk_gets_one_line():
    with Path("/dev/full").open("wb") as full:
        environment = os.environ | {"PYTHONUNBUFFERED": ""}
        result = subprocess.run([*OKGRAPH, "--help"], env=environment, stdout=full, stderr=subprocess.PIPE)
    assert (result.returncode, result.stderr) == (1, b"Error: No space left on device.\n")


def test_closed_pipe_ends_quietly(kb_path):
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run([*OKGRAPH, "info", kb_path], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (result.returncode, result.stderr) == (1, b"")


def test_console_that_lacks_a_letter_still_gets_the_answer(kb_path):
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    result = subprocess.run([*OKGRAPH, "evidence", kb_path, "Gdańsk"], env=environment, capture_output=True)
    assert result.returncode == 0 and rb"Gda\u0144sk" in result.stdout


@pytest.mark.parametrize("command", ["--help", "expand-set"])
def test_no_heavy_library_is_imported(kb_path, command):
    arguments = [sys.executable, "-X", "importtime", *OKGRAPH[1:], command, kb_path, "Italy", "New Zealand"]
    log = subprocess.run(arguments, capture_output=True, text=True, check=True).stderr
    imported = {line.split("|")[-1].strip() for line in log.splitlines()}
    assert not imported & {"spacy", "gensim", "scipy", "sklearn", "sqlite_utils", "torch"}
    assert ("numpy" in imported) == (command != "--help")
