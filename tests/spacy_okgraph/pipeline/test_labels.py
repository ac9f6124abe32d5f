import pytest
import spacy
from spacy.tokens import Doc


def test_spans_get_ranked_hypernyms(nlp):
    doc = nlp("Miners smelt zinc from ore.")
    (span,) = doc.spans["okgraph"]
    names, scores = zip(*span._.okg_labels, strict=True)
    assert names[0] == "metal" and list(scores) == sorted(scores, reverse=True) and 0 < scores[0] <= 1


def test_entities_get_the_hypernyms_of_their_reading(kb_path):
    nlp = spacy.blank("en")
    texts = ["turkey", "Turkey", "the mango", "QUAIL", "Narnia"]
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "THING", "pattern": text} for text in texts])
    nlp.add_pipe("okgraph_labels", config={"kb": str(kb_path), "k": 1})
    found = [[name for name, _ in entity._.okg_labels] for entity in nlp(", ".join(texts)).ents]
    assert found == [["bird"], ["country"], ["fruit"], ["bird"], []]


def test_changing_one_value_changes_no_other(nlp):
    first, second = (doc.spans["okgraph"][0] for doc in nlp.pipe(["Add vinegar to the pan."] * 2))
    first._.okg_labels[0][0] = "changed"
    assert second._.okg_labels[0][0] == "condiment"


def test_a_sourced_component_takes_the_sets_of_its_new_pipeline(nlp, learnt):
    source, target = spacy.blank("en"), spacy.blank("en")
    source.add_pipe("okgraph_labels").from_bytes(learnt["okgraph_labels"])
    target.add_pipe("okgraph_sets").from_bytes(learnt["okgraph_sets"])
    target.add_pipe("okgraph_labels", source=source)
    sourced, native = (each("Miners smelt zinc from ore.") for each in (target, nlp))
    assert sourced.spans["okgraph"][0]._.okg_labels == native.spans["okgraph"][0]._.okg_labels


def test_an_entity_with_no_set_gets_the_answers_of_label_set(kb, kb_path, world):
    nlp = spacy.blank("en")
    nlp.add_pipe("okgraph_labels", config={"kb": str(kb_path)})
    members = [member for members in world.classes.values() for member in members]
    for term in [*members, *world.capitals.values(), *world.classes]:
        (entity,) = nlp(Doc(nlp.vocab, words=[term], ents=["B-THING"])).ents
        expected = [[label.text, pytest.approx(label.score, abs=0.002)] for label in kb.label_set([term], k=3)]
        assert entity._.okg_labels == expected, term
