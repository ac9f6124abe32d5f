"""What a release saved must open in every later one. Never make an archive again; add one for each new format."""

import tarfile
from pathlib import Path

import pytest
import spacy

from spacy_okgraph import Document, OKGraph


@pytest.fixture(params=[1, 2])
def saved(request, tmp_path):
    """A knowledge base of the made-up world with its graph. Format 1 also has a pipeline of all four components."""
    with tarfile.open(Path(__file__).with_name(f"format-{request.param}.tar.xz")) as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path


def test_knowledge_base_answers(saved):
    kb, capitals = OKGraph.open(saved / "world.okg"), [("Italy", "Rome"), ("France", "Paris")]
    assert kb.store.document_count() == 45
    assert {term.text for term in kb.expand_set(["Monday", "Friday"], k=5)} >= {"Tuesday", "Sunday"}
    assert kb.label_set(["apple", "pear"])[0].text == "fruit"
    assert kb.complete_relation(capitals, "Spain")[0].text == "Madrid"
    assert kb.label_relation(capitals)[0].text == "capital"
    assert "capital" in kb.evidence("Spain", "Madrid")[0].text
    assert "New Zealand" in kb.evidence("Zealand", "Wellington")[0].text
    assert kb.describe("Spain").classes[0].object == "country"


def test_knowledge_base_takes_more_text(saved):
    kb = OKGraph.build([Document("A ripe quince is a fruit.")], saved / "world.okg", workers=1)
    assert kb.store.document_count() == 46 and "quince" in kb and "New Zealand" in kb


@pytest.mark.parametrize("saved", [1], indirect=True)
def test_a_pipeline_of_format_1_keeps_its_members_and_takes_more_sets(saved):
    nlp = spacy.load(saved / "pipeline")
    sets = nlp.get_pipe("okgraph_sets")
    before, sets.kb_path = {pattern["id"] for pattern in sets.patterns}, str(saved / "world.okg")
    assert {"Italy", "New Zealand"} < before
    nlp.from_bytes(nlp.to_bytes())
    sets.add_set(["Monday"], "DAY", k=0)
    assert {pattern["id"] for pattern in sets.patterns} == before | {"Monday"}


def test_sets_of_format_2_mark_new_names(tmp_path):
    with tarfile.open(Path(__file__).with_name("pipeline-2.tar.xz")) as archive:
        archive.extractall(tmp_path, filter="data")
    doc = spacy.load(tmp_path / "pipeline")("Patients were treated with quibblomycin. Shares of Wumpix Inc rose.")
    assert [(span.text, span.label_) for span in doc.spans["okgraph"]] == [
        ("quibblomycin", "DRUG"),
        ("Wumpix Inc", "FIRM"),
    ]


@pytest.mark.parametrize("saved", [1], indirect=True)
def test_pipeline_annotates(saved):
    doc = spacy.load(saved / "pipeline")("Madrid is the capital of Spain.")
    (span,), (triple,) = doc.spans["okgraph"], doc._.okg_triples
    assert (span.text, span.label_) == ("Spain", "country")
    assert span._.okg_labels[0][0] == span._.okg_types[0][0] == "country"
    assert (triple["subject"], triple["predicate"], triple["object"]) == ("Spain", "capital", "Madrid")
