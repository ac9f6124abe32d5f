import networkx
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_okgraph.graph.taxonomy import led_by_names, without_cycles
from spacy_okgraph.graph.triples import Claim


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(st.tuples(st.sampled_from("abcde"), st.sampled_from("abcde"))))
def test_just_the_edges_that_close_a_cycle_are_dropped(edges):
    claims = without_cycles(Claim(child, "is_a", parent, 1, []) for child, parent in edges)
    kept = [(claim.subject, claim.object) for claim in claims]
    assert len(kept) == len(set(kept))
    assert networkx.is_directed_acyclic_graph(networkx.DiGraph(kept))
    for edge in set(edges) - set(kept):
        assert not networkx.is_directed_acyclic_graph(networkx.DiGraph([*kept, edge]))


def test_a_term_has_no_class_before_the_one_that_names_it():
    triples = [("tin", "is_a", "ore"), ("tin", "is_a", "metal"), ("tin", "is_a", "element")]
    triples += [("plum", "is_a", "tree"), ("plum", "colour", "purple")]
    kept = led_by_names((Claim(*triple, 1, []) for triple in triples), {"tin": "metal", "plum": "fruit"})
    assert [claim.object for claim in kept] == ["metal", "element", "purple"]
