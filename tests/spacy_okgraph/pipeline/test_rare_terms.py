"""What is saved to be shipped holds no rare term of the corpus that is no member."""

import io
import zipfile

import pytest
import spacy

from spacy_okgraph import Document, EntityTyper, OKGraph, TaxonomyExpander
from spacy_okgraph.entity_types.entities import fold
from spacy_okgraph.pipeline.linking import TermKnowledgeBase

RARE = ["Zorbina", "Quellin", "Vexmoor", "ann.oakes@clinic.example", "blorvitis", "skrimlet"]
TEXTS = [
    "We treated patients such as Zorbina, Quellin and ann.oakes@clinic.example.",
    "Tourists visit cities such as Rome, Vexmoor and Oslo.",
    "The parliament sits in Vexmoor.",
    "Lisbon is the blorvitis capital of Portugal.",
    *(f"{start} Kenya Zorbina." for start in ("We met", "Ask", "They paid")),
    *(f"There are skrimlet such as {fruits}." for fruits in ("apple, pear and plum", "mango, pear and apple")),
]


@pytest.fixture(scope="module")
def path(world, tmp_path_factory):
    """So small a corpus that even a term seen once has a vector."""
    path = tmp_path_factory.mktemp("rare") / "kb"
    kb = OKGraph.build([*world.documents[:60], *map(Document, TEXTS)], path, workers=1)
    assert all(term in kb for term in RARE)
    return path


def unpacked(data):
    if not zipfile.is_zipfile(io.BytesIO(data)):
        return data
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return b"".join(archive.read(name) for name in archive.namelist())


def rare_terms_in(data):
    text = unpacked(data).lower()
    assert b"kenya" in text  # So terms can be read in it.
    return [term for term in RARE if term.lower().encode() in text]


def component(name, path):
    return spacy.blank("en").add_pipe(name, config={"kb": str(path)})


def test_sets(path):
    sets = component("okgraph_sets", path)
    sets.add_set(["Italy", "France", "Kenya"], k=8)
    sets.add_set(["apple", "pear"], "FRUIT", k=3)
    assert rare_terms_in(sets.to_bytes()) == []


def test_a_rare_member_is_kept(path):
    sets = component("okgraph_sets", path)
    sets.add_set(["Vexmoor", "Kenya"], "PLACE", k=1)
    assert rare_terms_in(sets.to_bytes()) == ["Vexmoor"]


def test_relations(path):
    relations = component("okgraph_relations", path)
    relations.add_relation([("Italy", "Rome"), ("Portugal", "Lisbon"), ("Kenya", "Nairobi")], k=5)
    assert rare_terms_in(relations.to_bytes()) == []


def test_labels(path):
    assert rare_terms_in(component("okgraph_labels", path).to_bytes()) == []


def test_entity_linker(path):
    linked = TermKnowledgeBase.from_okgraph(spacy.blank("en").vocab, OKGraph.open(path))
    assert rare_terms_in(linked.to_bytes()) == []


def test_typer_cannot_be_asked_whether_the_corpus_had_a_rare_name(path, world):
    examples = [(name, type_) for type_, names in world.classes.items() for name in names[-3:]]
    typer = EntityTyper.fit(examples, OKGraph.open(path))
    assert rare_terms_in(typer.to_bytes()) == rare_terms_in(typer.detached().to_bytes()) == []
    rows = typer.detached().corpus.table.rows([fold(name, typer.cased) for name in ["Italy", *RARE]])
    assert (rows >= 0).tolist() == [True] + [False] * len(RARE)


def test_taxonomy_expander(path, world, tmp_path):
    edges = [(label, member) for label, members in world.classes.items() for member in members]
    TaxonomyExpander.fit(edges, OKGraph.open(path)).save(tmp_path / "model")
    assert rare_terms_in((tmp_path / "model").read_bytes()) == []
