import pytest
import spacy

from corpus_store import InputError

CAPITALS = [("Italy", "Rome"), ("France", "Paris"), ("Germany", "Berlin")]


def pairs(doc):
    return [(triple["subject"], triple["object"]) for triple in doc._.okg_triples]


def test_a_triple_has_offsets_and_a_score(nlp):
    (triple,) = nlp("Madrid is the capital of Spain.")._.okg_triples
    assert 0.5 <= triple.pop("score") <= 1
    assert triple == {
        "subject": "Spain", "predicate": "capital", "object": "Madrid",
        "subject_chars": [25, 30], "object_chars": [0, 6],
    }  # fmt: skip


@pytest.mark.parametrize(
    ("text", "stated"),
    [
        ("Lisbon is the capital of Portugal", [("Portugal", "Lisbon")]),
        ("The capital of New Zealand is Wellington.", [("New Zealand", "Wellington")]),
        ("Oslo (once Christiania) is the capital of Norway.", [("Norway", "Oslo")]),
        ("We saw Lisbon, the capital of Portugal.", [("Portugal", "Lisbon")]),
        ("Porto is the capital of Kenya.", [("Kenya", "Porto")]),
        ("Cair Paravel is the capital of Narnia.", [("Narnia", "Cair Paravel")]),
        (
            "Oslo is the capital of Norway and Rome is the capital of Italy.",
            [("Norway", "Oslo"), ("Italy", "Rome")],
        ),
    ],
)
def test_finds_what_is_stated_even_of_new_pairs(nlp, text, stated):
    assert pairs(nlp(text)) == stated


@pytest.mark.parametrize(
    "text",
    [
        "Spain and Sweden signed it.",
        "She flew to Lisbon, Portugal.",
        "Lisbon is not the capital of Portugal.",
        "Lisbon is never the capital of Portugal.",
        "Lisbon is far from the capital of Spain.",
        "So Lisbon is the capital of Portugal?",
        "We saw Lisbon. The capital of Portugal is far.",
        "They saw the capital of Spain and Lisbon.",
        "Paris is the capital of fashion.",
    ],
)
def test_finds_nothing_that_is_not_stated(nlp, text):
    assert pairs(nlp(text)) == []


def test_each_relation_keeps_to_its_own_wording_and_order(kb_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("okgraph_relations", config={"kb": str(kb_path)}).add_relation(CAPITALS, "HAS_CAP")
    ports = nlp.add_pipe("okgraph_relations", "ports", config={"kb": str(kb_path)})
    ports.add_relation([("Genoa", "Italy"), ("Hamburg", "Germany")], "port_of")
    doc = nlp(nlp("Oslo is the capital of Norway. Bergen is a port in Norway."))
    found = [(t["subject"], t["predicate"], t["object"]) for t in doc._.okg_triples]
    assert sorted(found) == [("Bergen", "port_of", "Norway"), ("Norway", "HAS_CAP", "Oslo")]


def test_says_when_the_corpus_never_states_a_relation(kb_path):
    relations = spacy.blank("en").add_pipe("okgraph_relations", config={"kb": str(kb_path)})
    with pytest.warns(UserWarning, match="no wording that states 'eaten'"):
        relations.add_relation([("mango", "Monday")], "eaten", k=1)
    assert pairs(relations.nlp("A mango on Monday.")) == []


def test_refuses_longer_tuples(kb_path):
    relations = spacy.blank("en").add_pipe("okgraph_relations", config={"kb": str(kb_path)})
    with pytest.raises(InputError, match="give pairs"):
        relations.add_relation([("Italy", "Rome", "Genoa")])


def test_a_lone_soft_hyphen_beside_a_cue_is_read(nlp):
    doc = nlp("Oslo is \u00ad the capital of Norway. Madrid is the capital of Spain.")
    assert ("Spain", "Madrid") in [(triple["subject"], triple["object"]) for triple in doc._.okg_triples]
