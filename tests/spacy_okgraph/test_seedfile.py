import pytest

from corpus_store import InputError
from spacy_okgraph.seedfile import SeedFile, Seeds

TEXT = """
# Países
[[sets]]
label = "PAÍS"
seeds = ["Itália", " São Tomé "]
exclude = ["Roma"]
k = 20

[[sets]]
seeds = ["maçã"]

[[relations]]
seeds = [["Itália", "Roma"]]
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_reads_a_file_however_it_was_saved(tmp_path, encoding, line_end):
    (path := tmp_path / "seeds.toml").write_text(TEXT, encoding, newline=line_end)
    assert SeedFile.read(path) == SeedFile(
        sets=(Seeds(("Itália", "São Tomé"), "PAÍS", ("Roma",), 20), Seeds(("maçã",))),
        relations=(Seeds((("Itália", "Roma"),)),),
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no seeds are given"),
        ("[[sets]]\nseeds = [Italy]", "not valid TOML.*line 2"),
        ("[[sets]]\nseeds = [“Italy”]", "straight quotes"),
        ('[[set]]\nseeds = ["a"]', "unknown key 'set'"),
        ('[sets]\nseeds = ["a"]', "double brackets"),
        ('[[sets]]\nseeds = ["a"]\n[[sets]]\nseed = ["a"]', "number 2: unknown key 'seed'"),
        ('[[sets]]\nlabel = "a"', "no seeds"),
        ('[[sets]]\nseeds = "Italy, France"', "must be a list"),
        ("[[sets]]\nseeds = [1984]", "text in quotes"),
        ('[[sets]]\nseeds = ["a"]\nk = -1', "whole number"),
        ('[[sets]]\nseeds = ["a"]\nlabel = ""', "label must be text"),
        ('[[relations]]\nseeds = ["Italy", "Rome"]', "list of pairs"),
    ],
)
def test_a_mistake_is_named_in_one_line(tmp_path, text, cause):
    (path := tmp_path / "seeds.toml").write_text(text, "utf-8")
    with pytest.raises(InputError, match=cause) as caught:
        SeedFile.read(path)
    assert str(path) in str(caught.value) and "\n" not in str(caught.value)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"Cannot read .*seeds\.toml"):
        SeedFile.read(tmp_path / "seeds.toml")
