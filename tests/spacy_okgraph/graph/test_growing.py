import pytest

from corpus_store.errors import InputError
from spacy_okgraph import UnknownTermError, UnknownTermWarning
from spacy_okgraph.seedfile import SeedFile


def grow(kb, **entries):
    return kb.extract_graph(SeedFile.from_dict(entries), save=False)


def subjects(graph, predicate, object_):
    return {t.subject for t in graph if (t.predicate, t.object) == (predicate, object_)}


def test_a_set_grows_under_its_label_and_nothing_else_comes_along(kb, world, tmp_path):
    (file := tmp_path / "seeds.toml").write_text('[[sets]]\nlabel = "MY_CLASS_7"\nseeds = ["Zinc", "tin"]\nk = 5')
    graph = kb.extract_graph(file, save=False)
    assert subjects(graph, "is_a", "MY_CLASS_7") == subjects(graph, "is_a", "metal") == set(world.classes["metal"])
    assert {triple.object for triple in graph} == {"MY_CLASS_7", "metal"}
    assert [(triple.subject, triple.score) for triple in graph[:2]] == [("zinc", 1), ("tin", 1)]
    assert all(triple.subject in triple.evidence[0].text for triple in graph)


def test_a_set_gets_a_name_and_its_members_relations_but_no_counter_example(kb):
    graph = grow(kb, sets=[{"seeds": ["Italy", "France"], "exclude": ["kenya"], "k": 11}])
    assert "Spain" in subjects(graph, "is_a", "country")
    assert "Kenya" not in subjects(graph, "is_a", "country")
    assert subjects(graph, "port", "Valencia") == {"Spain"}
    assert len({(t.subject, t.predicate, t.object) for t in graph}) == len(graph)


def test_a_relation_grows_in_the_order_of_its_seeds(kb, world):
    graph = grow(kb, relations=[{"seeds": [["Rome", "Italy"], ["Paris", "France"]], "label": "seat of", "k": 12}])
    found = [triple for triple in graph if triple.predicate == "seat of"]
    assert {(triple.object, triple.subject) for triple in found} == set(world.capitals.items())
    assert all("capital" in triple.evidence[0].text for triple in found)
    assert "Spain" in subjects(graph, "is_a", "country")
    assert "capital" not in {triple.predicate for triple in graph}


def test_a_discovered_relation_does_not_take_a_seeded_one_s_name(kb):
    graph = grow(kb, relations=[{"seeds": [["Italy", "Rome"], ["France", "Paris"]], "label": "port", "k": 12}])
    assert subjects(graph, "port", "Madrid") == subjects(graph, "port (2)", "Valencia") == {"Spain"}


def test_unknown_seeds_are_named(kb):
    with pytest.warns(UnknownTermWarning, match="Atlantis") as caught:
        assert grow(kb, sets=[{"seeds": ["Italy", "Atlantis"]}])
    assert len(caught) == 1
    with pytest.raises(UnknownTermError, match="Atlantis"):
        grow(kb, sets=[{"seeds": ["Atlantis"]}])
    with pytest.raises(InputError, match="seed file"):
        kb.extract_graph(["Italy"])
