import pytest

from corpus_store.errors import InputError
from corpus_store.tables import read_table, read_text

EDGES = [("city", "Zürich"), ("city", "Washington, D.C.")]
PLAIN = 'city,Zürich\ncity,"Washington, D.C."\n'


@pytest.fixture
def read(tmp_path):
    def read(content, saved_as="utf-8", **options):
        path = tmp_path / "table.csv"
        path.write_bytes(content.encode(saved_as))
        return read_table(path, **{"header_names": ("parent", "child", "note"), "min_columns": 2, **options})

    return read


def cells(rows):
    return [row.cells for row in rows]


@pytest.mark.parametrize("saved_as", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        "parent,child\n" + PLAIN,
        "Places\nParent , Child\n" + PLAIN,
        "Places, by kind\n\nparent,child\n" + PLAIN,
        "Places,\n,\n" + PLAIN,
        "# Source: us, 2020\n# Version 2\n" + PLAIN,
        f"```csv\n{PLAIN}```\n",
        "city;Zürich;;\r\n;;;\r\n city ; Washington, D.C.;;",
        "sep=|\ncity|Zürich\ncity|Washington, D.C.",
        "child;parent\nZürich;city\nWashington, D.C.;city",
        "city\tZürich\ncity\tWashington, D.C.\n",
        'city\tZürich\ncity\t"Washington, D.C."\n',
        '"city"\t"Zürich"\n"city"\t"Washington, D.C."\n',
    ],
)
def test_same_table_however_saved(read, content, saved_as):
    assert cells(read(content, saved_as)) == EDGES


@pytest.mark.parametrize("term", ['"Heroes"', '"Weird Al" Yankovic', '12" single', '"open', "a,b;c"])
def test_plain_tsv_keeps_its_marks(read, term):
    assert cells(read(f"a\t{term}\nb\tc\n")) == [("a", term), ("b", "c")]


def test_rows_know_their_line_and_columns(read):
    (row,) = read("\nid,note,child,parent\n\n7,,b,a")
    assert (row.line, row.cells) == (4, ("a", "b", "", "7"))
    assert (row.get("ID"), row.get("note"), row.get("other")) == ("7", "", "")
    assert cells(read("id,child,parent\n7,b,a", max_columns=2)) == [("a", "b")]


def test_data_that_looks_like_a_header_is_kept(read):
    assert cells(read("parent,mother\nparent,child\n")) == [("parent", "mother"), ("parent", "child")]
    assert cells(read("a\nb\n\nchild\n", min_columns=1)) == [("a",), ("b",), ("child",)]


def test_lone_first_cell_is_a_title_with_a_warning(read):
    with pytest.warns(UserWarning, match="line 1: took 'Places' for a title"):
        assert cells(read("Places\n" + PLAIN)) == EDGES


@pytest.mark.parametrize(
    "content",
    [
        "Rome\nWashington, D.C.\n",
        'child\nRome\n"Washington, D.C."',
        "Rome;\nWashington, D.C.;\n",
        'Rome,\n"Washington, D.C.",\n',
    ],
)
def test_one_column(read, content):
    assert cells(read(content, min_columns=1)) == [("Rome",), ("Washington, D.C.",)]


def test_rows_of_any_width(read):
    assert cells(read("a,b,c\nd,e\nf", min_columns=1)) == [("a", "b", "c"), ("d", "e"), ("f",)]
    assert cells(read("Paris, Texas", min_columns=1, max_columns=1)) == [("Paris, Texas",)]
    assert read("") == []


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a,b\nc\nd,e", "line 2: expected 2"),
        ("a,b\n,c", "line 2: expected 2"),
        ("a,b\ncity,Washington, D.C.", "line 2: too many"),
        ("parent,child\ncity,Washington, D.C.", "line 2: too many"),
        ('a,b\nc,"d\ne,f', "line 2: a quote mark"),
        ("a,b;c\nd;e,f", "line 1: commas or semicolons"),
    ],
)
def test_doubtful_rows_are_refused(read, content, message):
    with pytest.raises(InputError, match=f"table.csv, {message}"):
        read(content, max_columns=2)


def test_read_text(tmp_path):
    path = tmp_path / "seeds.toml"
    with pytest.raises(InputError, match="No such file"):
        read_text(path)
    path.write_bytes('a = "é"\r\n'.encode("utf-16"))
    assert read_text(path) == 'a = "é"\n'
