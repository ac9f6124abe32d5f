import json

import pytest

from spacy_okgraph.cli import main


@pytest.fixture
def run(graphed, capsys):
    def run(command, *arguments):
        return main([command, str(graphed.store.folder), *map(str, arguments)]), *capsys.readouterr()

    return run


def test_graph_writes_each_output(run, graph, tmp_path):
    status, out, err = run("graph", "-o", tmp_path / "a.jsonl", "-o", tmp_path / "a.html")
    assert (status, out) == (0, "")
    assert f"{len(graph)} triples" in err
    assert len((tmp_path / "a.jsonl").read_text("utf-8").splitlines()) == len(graph)
    assert "New Zealand" in (tmp_path / "a.html").read_text("utf-8")
    assert run("graph", "--saved", "-o", tmp_path / "b.jsonl")[0] == 0
    assert (tmp_path / "b.jsonl").read_bytes() == (tmp_path / "a.jsonl").read_bytes()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-o", "graph.xls"], "format"),
        (["--min-score", 50], "0 to 1"),
        (["--saved", "--min-score", 1], "--saved"),
    ],
)
def test_a_mistake_gets_one_line_before_any_work(run, arguments, cause):
    status, _, err = run("graph", *arguments)
    assert status == 1
    (line,) = err.splitlines()
    assert cause in line


def test_describe(run):
    status, out, err = run("describe", "zinc", "-k", 2)
    assert status == 0
    assert out.splitlines()[1].split()[:4] == ["class", "zinc", "is_a", "metal"]
    assert "4 more" in err
    found = json.loads(run("describe", "zinc", "--json")[1])
    assert len(found["siblings"]) == 6
    assert "zinc" in found["classes"][0]["evidence"][0]["text"]
    assert "says nothing" in run("describe", "Nobody")[2]


def test_graph_grows_from_a_seed_file_and_saves_that_graph(run, tmp_path):
    (seeds := tmp_path / "seeds.toml").write_text('[[sets]]\nlabel = "ORE"\nseeds = ["zinc", "tin"]')
    assert run("graph", "--seeds", seeds)[0] == 0
    assert json.loads(run("describe", "ORE", "--json")[1])["members"][0]["subject"] == "zinc"
    assert "says nothing" in run("describe", "Spain")[2]
