import pytest

from corpus_store.errors import InputError
from spacy_okgraph.entity_types import Entity, read_entities, read_examples
from spacy_okgraph.errors import SkippedInputWarning

PAIRS = [
    (Entity("São Paulo"), "city"),
    (Entity("São Paulo"), "state"),
    (Entity("Earth, Wind & Fire"), "band"),
]


@pytest.fixture
def saved(tmp_path):
    def save(text, name="table.csv", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return save


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "São Paulo\tcity\nSão Paulo\tstate\nEarth, Wind & Fire\tband",
        'Name,Types\r\nSão Paulo,city | state\r\n\r\n"Earth, Wind & Fire",band\r\n',
        "My examples;;\n;;\nid;Label;Entity\n1;city|state;São Paulo\n2;band;Earth, Wind & Fire\n",
    ],
)
def test_examples_however_they_are_saved(saved, text, encoding):
    assert read_examples(saved(text, encoding=encoding)) == PAIRS


def test_descriptions_and_links_serve_all_rows_of_a_name(saved):
    path = saved("name,type,description,links\nLyon,city,A French city,Rhône | in = France\nLyon,commune\n")
    lyon = Entity("Lyon", "A French city", ["Rhône", ("in", "France")])
    assert read_examples(path) == [(lyon, "city"), (lyon, "commune")]
    assert read_entities(path) == [lyon, Entity("Lyon")]


def test_incomplete_rows_are_named_and_skipped(saved):
    with pytest.warns(SkippedInputWarning, match="line 2, 4"):
        assert len(read_examples(saved("Lyon\tcity\n\tcity\nRhône\triver\nOslo\t\nPo\triver"))) == 3


@pytest.mark.parametrize(
    "text", ["city,Lyon\ncity,Oslo\nriver,Po\nriver,Nile\n", "Ort,Art\nA,city\nB,city\nC,sea\nD,sea\n"]
)
def test_swapped_columns_and_foreign_headers_are_queried(saved, text):
    with pytest.warns(UserWarning, match="head the columns name and type"):
        read_examples(saved(text))


def test_a_list_of_names_keeps_its_commas(saved):
    assert read_entities(saved("Paris, Texas\n\nOslo\n", "names.txt")) == [
        Entity("Paris, Texas"),
        Entity("Oslo"),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "0 of its 0 rows"),
        ("Lyon\nOslo\nParis, Texas\n", "1 of its 3 rows"),
        ("Lyon,city\nParis, Texas,city\n", "line 2"),
        ("name,type\nParis, Texas,city\n", "line 2"),
        ("name,description\nLyon,A city\n", "no column called type"),
        (f"Lyon,city\n{'x' * 501},city\n", "line 2: A name may have"),
    ],
)
def test_unusable_examples(saved, text, message):
    with pytest.raises(InputError, match=message):
        read_examples(saved(text))
