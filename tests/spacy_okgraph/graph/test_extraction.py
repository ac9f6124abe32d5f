from dataclasses import asdict

import networkx
import pytest

from spacy_okgraph import Document, OKGraph


def pairs(graph, predicate):
    return {(triple.subject, triple.object) for triple in graph if triple.predicate == predicate}


def test_the_classes_of_the_world_are_found(graph, world):
    for label, members in world.classes.items():
        assert {member for member, found in pairs(graph, "is_a") if found == label} == set(members)
    assert networkx.is_directed_acyclic_graph(networkx.DiGraph(pairs(graph, "is_a")))


@pytest.mark.parametrize("min_score", [0, 0.5])
def test_the_first_class_of_a_term_is_the_first_answer_of_label_set(kb, min_score):
    graph = kb.extract_graph(min_score=min_score, save=False)
    first = {triple.subject: triple.object for triple in reversed(graph) if triple.predicate == "is_a"}
    assert first and first == {term: kb.label_set([term])[0].text for term in first}


def test_two_relations_between_the_same_kinds_stay_apart(graph, world):
    assert set(map(frozenset, pairs(graph, "capital"))) == set(map(frozenset, world.capitals.items()))
    assert pairs(graph, "port") == set(world.ports.items())


def test_no_relation_is_made_up(graph, world):
    facts = set(map(frozenset, [*world.capitals.items(), *world.ports.items()]))
    assert {frozenset((t.subject, t.object)) for t in graph if t.predicate != "is_a"} == facts


def test_evidence_states_its_triple_and_points_into_its_document(graph, world):
    documents = {document.id: document.text for document in world.documents}
    for triple in graph:
        assert triple.evidence
        for found in triple.evidence:
            assert documents[found.document][found.start : found.end] == found.text
            assert triple.subject.lower() in found.text.lower()
            assert triple.object[:-1] in found.text
            assert triple.predicate in found.text or triple.predicate not in ("capital", "port")


def test_a_threshold_only_cuts_the_list(kb, graph):
    scores = [triple.score for triple in graph]
    assert scores == sorted(scores, reverse=True)
    assert 1 >= scores[0] > scores[-1] >= 0.5
    cut = scores[len(scores) // 2] - 0.00005
    higher = kb.extract_graph(min_score=cut, save=False)
    assert list(map(asdict, higher)) == [asdict(triple) for triple in graph if triple.score >= cut]


@pytest.mark.parametrize("text", ["Hello.", "1, 2 and 3.", "Metals such as tin, zinc and iron rust. Tin is a metal."])
def test_a_corpus_with_next_to_nothing_gives_a_graph(text, tmp_path):
    kb = OKGraph.build(Document(text), tmp_path / "tiny.okg", workers=1)
    graph = kb.extract_graph(min_score=0)
    assert graph == kb.saved_graph()
    assert all(triple.predicate == "is_a" and triple.evidence[0].text in text for triple in graph)
