import io
import pickle
import shutil
import zipfile

import pytest
import spacy
from spacy.tokens import DocBin
from spacy.training import Example

from corpus_store.errors import InputError

TEXT = "Turkey sells mango and turkey to New Zealand."
TYPES = {"Turkey": "country", "New Zealand": "country", "mango": "fruit", "turkey": "bird"}


@pytest.fixture(scope="module")
def examples(world):
    return [[name, type_] for type_, names in world.classes.items() for name in names[1:4]]


@pytest.fixture(scope="module")
def nlp(kb_path, examples, tmp_path_factory):
    """A pipeline whose knowledge base has been deleted."""
    source = shutil.copytree(kb_path, tmp_path_factory.mktemp("types") / "kb")
    nlp = spacy.blank("en")
    nlp.add_pipe("entity_ruler")
    nlp.add_pipe("span_ruler", config={"spans_key": "okgraph"})
    nlp.add_pipe("okgraph_types", config={"kb": str(source)})
    nlp.config["initialize"]["components"] = {
        "entity_ruler": {"patterns": [{"label": "GPE", "pattern": name} for name in ("Turkey", "New Zealand")]},
        "span_ruler": {"patterns": [{"label": "FOOD", "pattern": name} for name in ("mango", "turkey")]},
        "okgraph_types": {"examples": examples},
    }
    nlp.initialize()
    shutil.rmtree(source)
    return nlp


def types_of(doc):
    return {span.text: span._.okg_types for span in (*doc.ents, *doc.spans["okgraph"])}


def test_types_spans_and_entities(nlp, world):
    assert {name: types[0][0] for name, types in types_of(nlp(TEXT)).items()} == TYPES
    assert nlp.get_pipe("okgraph_types").labels == tuple(sorted(world.classes))
    assert types_of(nlp("")) == {}


def test_survives_saving_pickling_and_docbin(nlp, tmp_path):
    nlp.to_disk(tmp_path / "saved")
    loaded = spacy.load((tmp_path / "saved").rename(tmp_path / "moved"))
    data = DocBin(docs=[nlp(TEXT)], store_user_data=True).to_bytes()
    docs = [
        loaded(TEXT),
        pickle.loads(pickle.dumps(nlp))(TEXT),
        *DocBin().from_bytes(data).get_docs(nlp.vocab),
    ]
    for doc in docs:
        assert {k: list(map(list, v)) for k, v in types_of(doc).items()} == types_of(nlp(TEXT))


def test_holds_no_text_of_the_corpus(nlp):
    with zipfile.ZipFile(io.BytesIO(nlp.get_pipe("okgraph_types").get_state()["typer"])) as archive:
        saved = b"".join(map(archive.read, archive.namelist())).lower()
    assert b"france" in saved
    assert not any(word in saved for word in (b"orchard", b"treaty", b"nairobi"))


def test_scorer(nlp):
    reference = nlp(TEXT)
    reference.ents[0]._.okg_types = [["country", 1], ["republic", 1]]
    scores = nlp.evaluate([Example(nlp.make_doc(TEXT), reference)])
    assert (scores["okg_types_p"], scores["okg_types_r"]) == pytest.approx((1, 0.8))


def test_learns_from_a_file_or_a_saved_typer_with_no_knowledge_base(tmp_path):
    (path := tmp_path / "examples.csv").write_text("Lake Erie,lake\nMount Kenya,mountain\n", encoding="utf-8")
    nlp = spacy.blank("en")
    component = nlp.add_pipe("okgraph_types", config={"spans_key": "places"})
    doc = nlp.make_doc("Lake Como")
    doc.spans["places"] = [doc[:]]
    with pytest.raises(InputError, match="Call fit"):
        component(doc)
    component.fit(path).typer.save(tmp_path / "places.typer")
    other = nlp.add_pipe("okgraph_types", name="other", config={"spans_key": "places"})
    other.initialize(typer=str(tmp_path / "places.typer"))
    assert other(doc).spans["places"][0]._.okg_types[0][0] == "lake"


@pytest.mark.integration
def test_several_processes(nlp):
    for doc in nlp.pipe([TEXT] * 4, n_process=2, batch_size=2):
        assert {name: types[0][0] for name, types in types_of(doc).items()} == TYPES
