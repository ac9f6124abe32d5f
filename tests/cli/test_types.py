import json

import pytest


@pytest.fixture
def examples(world, tmp_path):
    rows = [f"{name}\t{type_}" for type_, names in world.classes.items() for name in names[:4]]
    (path := tmp_path / "examples.tsv").write_text("\n".join(rows), encoding="utf-8")
    return path


def best(result):
    assert result.status == 0, result.err
    return {answer["name"]: answer["types"][0]["text"] for answer in json.loads(result.out)}


def test_types_names_and_a_file_of_them(okgraph, examples, kb_path, tmp_path):
    (names := tmp_path / "names.txt").write_text("mango\nnickel\n", encoding="utf-8")
    result = okgraph("type", examples, "Kenya", "--file", names, "--kb", kb_path, "--json")
    assert best(result) == {"Kenya": "country", "mango": "fruit", "nickel": "metal"}


def test_saves_and_detaches(okgraph, examples, kb_path, tmp_path):
    saved, detached = tmp_path / "world.typer", tmp_path / "detached.typer"
    assert okgraph("type", examples, "--kb", kb_path, "--save", saved).status == 0
    assert "fitted with a knowledge base" in okgraph("type", saved, "Kenya").err
    assert okgraph("type", saved, "--kb", kb_path, "--save", detached, "--detach").status == 0
    assert best(okgraph("type", detached, "Kenya", "--json")) == {"Kenya": "country"}
    assert okgraph("type", detached, "Italy").out.split() == [
        "name",
        "type",
        "score",
        "Italy",
        "country",
        "1.000",
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ([], "no entity to type"),
        (["Kenya", "--threshold", "2"], "from 0 to 1"),
        (["Kenya", "--detach"], "Add --save"),
        (["--save", "examples.tsv"], "ends in .typer"),
        (["--save", "absent/a.typer"], "no folder"),
        (["--file", "absent.txt"], "absent.txt"),
    ],
)
def test_mistakes_get_one_line(okgraph, examples, options, message):
    result = okgraph("type", examples, *options)
    assert result.status == 1 and message in result.err and result.err.count("\n") == 1


def test_a_path_is_not_typed_as_a_name(okgraph, examples, kb_path):
    for path, option in [(examples, "--file"), (kb_path, "--kb")]:
        result = okgraph("type", examples, "Kenya", path)
        assert result.status == 1 and f"{option} {path}" in result.err
