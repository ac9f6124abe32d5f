import json
import re
import shlex
from pathlib import Path

import pytest

from spacy_okgraph import read_taxonomy

SCIENCE = "science\tphysics\nscience\tgeometry\nphysics\tnuclear physics\ngeometry\tplane geometry\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("science.tsv").write_text(SCIENCE)
    Path("new.txt").write_text("solid geometry\n")


def test_parents_are_printed_and_written(okgraph):
    result = okgraph("attach", "science.tsv", "solar physics", "-f", "new.txt", "-o", "out.ttl", "--json")
    expected = [("physics", "solar physics"), ("geometry", "solid geometry")]
    assert [(row["parents"][0]["text"], row["concept"]) for row in json.loads(result.out)] == expected
    assert set(read_taxonomy("out.ttl")) == {*read_taxonomy("science.tsv"), *expected}
    assert "2 new concepts" in result.err


def test_a_cycle_is_reported(okgraph):
    Path("science.tsv").write_text(SCIENCE + "nuclear physics\tphysics\n")
    result = okgraph("attach", "science.tsv", "solar physics", "-k", 1)
    assert "Warning: Left out edges that close a cycle: 'nuclear physics' > 'physics'." in result.err
    assert re.search(r"solar physics +physics", result.out)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "no concept to attach"),
        (["x", "-o", "science.tsv"], "among the files to read"),
        (["x", "-o", "out.xlsx"], "Cannot tell the format"),
        (["x", "--save", "nowhere/model"], "no folder"),
        (["x", "--model", "new.txt"], "no saved taxonomy expander"),
        (["x", "--model", "m", "--algorithm", "bilinear"], "Leave out"),
        (["new.txt"], "--file"),
    ],
)
def test_mistakes_get_one_line(okgraph, arguments, message):
    result = okgraph("attach", "science.tsv", *arguments)
    assert (result.status, result.out, result.err.count("\n")) == (1, "", 1) and message in result.err
    assert Path("science.tsv").read_text() == SCIENCE


def test_the_manual_s_examples_run(okgraph, kb_path):
    page = (Path(__file__).parents[2] / "docs" / "taxonomy.md").read_text("utf-8")
    Path("other.csv").write_text("mathematics,geometry\nmathematics,algebra\n")
    for line in re.findall(r"^okgraph attach .*", page, re.MULTILINE):
        arguments = [kb_path if word == "wiki.okg" else word for word in shlex.split(line)[1:]]
        assert okgraph(*arguments).status == 0, line
    code = "\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL))
    exec(code.replace('"wiki.okg"', repr(str(kb_path))), {})
    assert ("geometry", "solid geometry") in read_taxonomy("extended.ttl")
