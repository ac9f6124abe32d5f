import warnings

import networkx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus_store.errors import InputError
from spacy_okgraph.taxonomy import Taxonomy, TaxonomyWarning


def test_repeats_count_once_however_they_are_typed():
    edges = [("food", "café"), ("Food ", "cafe\u0301"), ("CAFÉ.", "flat\u00a0 white")]
    assert list(Taxonomy.from_edges(edges)) == [("food", "café"), ("café", "flat white")]


def test_children_that_differ_in_case_stay_apart():
    edges = [("country", "Turkey"), ("bird", "turkey"), ("turkey", "wild turkey")]
    assert list(Taxonomy.from_edges(edges)) == edges


def test_a_cycle_loses_the_edge_that_leads_back_up():
    with pytest.warns(TaxonomyWarning, match="'c' > 'a'"):
        taxonomy = Taxonomy.from_edges([("c", "a"), ("b", "c"), ("a", "b"), ("root", "a"), ("b", "b")])
    assert set(taxonomy.broken) == {("c", "a"), ("b", "b")}


def test_a_long_cycle_without_a_root():
    with pytest.warns(TaxonomyWarning):
        taxonomy = Taxonomy.from_edges((str(n), str((n + 1) % 3000)) for n in range(3000))
    assert taxonomy.broken == [("2999", "0")]


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.sets(st.tuples(*[st.sampled_from("abcdef")] * 2)))
def test_just_edges_on_cycles_are_broken(edges):
    edges = sorted(edges | {("y", "z")})
    with warnings.catch_warnings(action="ignore"):
        taxonomy = Taxonomy.from_edges(edges)
    graph = networkx.DiGraph(list(taxonomy))
    graph.add_nodes_from(taxonomy.names)
    assert networkx.is_directed_acyclic_graph(graph)
    assert sorted([*taxonomy, *taxonomy.broken]) == edges
    assert all(networkx.has_path(graph, child, parent) for parent, child in taxonomy.broken)


@pytest.mark.parametrize(
    ("edges", "message"),
    [
        ([], "at least one edge"),
        ("science.tsv", "read_taxonomy"),
        (["ab"], "a parent and a child"),
        ([("a", "b", "c")], "a parent and a child"),
        ([("a", " ")], "some text"),
        ([("a", "b\0")], "control character"),
        ([("a", None)], "some text"),
        ([("a", "b" * 501)], "500 characters"),
    ],
)
def test_bad_edges_are_refused(edges, message):
    with pytest.raises(InputError, match=message):
        Taxonomy.from_edges(edges)
