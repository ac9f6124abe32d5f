"""Several components of one kind on one Doc, and one component on a Doc twice."""

import pytest
import spacy
from spacy.tokens import Doc

from spacy_okgraph import Document, OKGraph

TEXT = "Miners smelt zinc from ore. Exports from Kenya grew. Lisbon is the capital of Portugal."


def scored(doc):
    group = doc.spans["okgraph"]
    return [(span.text, span.label_, score) for span, score in zip(group, group.attrs["scores"], strict=True)]


@pytest.fixture(scope="module")
def alone(kb_path):
    """Return a function that makes a pipeline of one set."""

    def make(seeds, label, k):
        nlp = spacy.blank("en")
        nlp.add_pipe("okgraph_sets", config={"kb": str(kb_path)}).add_set(seeds, label, k=k)
        return nlp

    return make


@pytest.mark.parametrize("metal_label", ["METAL", "THING"])
def test_a_second_sets_component_keeps_the_spans_and_scores_of_the_first(alone, metal_label):
    nlp, metals = alone(["Italy", "France"], "THING", 12), alone(["iron", "copper", "lead"], metal_label, 4)
    expected = scored(metals(TEXT)) + scored(nlp(TEXT))
    assert [text for text, *_ in expected] == ["zinc", "Kenya", "Portugal"]
    nlp.add_pipe("okgraph_sets", name="metals", source=metals)
    doc = nlp(TEXT)
    assert scored(doc) == expected
    assert scored(nlp(Doc(nlp.vocab).from_bytes(doc.to_bytes()))) == expected


def test_two_pipelines_keep_each_other_s_spans(alone):
    countries, metals = alone(["Italy", "France"], "COUNTRY", 12), alone(["iron", "copper", "lead"], "METAL", 4)
    assert [text for text, *_ in scored(metals(countries(TEXT)))] == ["zinc", "Kenya", "Portugal"]


@pytest.mark.parametrize("overwrite", [True, False])
def test_a_second_run_changes_nothing(add_components, annotations, overwrite):
    nlp = add_components(spacy.blank("en"), overwrite=overwrite)
    first = annotations(doc := nlp(TEXT))
    assert all(first) and annotations(nlp(doc)) == first


def test_a_component_replaces_what_it_wrote_before(add_components, annotations):
    nlp = add_components(spacy.blank("en"))
    doc = nlp(TEXT)
    nlp.get_pipe("okgraph_sets").threshold = nlp.get_pipe("okgraph_relations").threshold = 1.0
    assert annotations(nlp(doc)) == annotations(nlp(TEXT)) and not doc._.okg_triples


def test_spans_that_a_ruler_added_meanwhile_get_a_score(add_components):
    nlp = add_components(spacy.blank("en"), overwrite=False)
    ruler = nlp.add_pipe("span_ruler", config={"spans_key": "okgraph", "overwrite": False})
    ruler.add_patterns([{"label": "TRADE", "pattern": "Exports"}])
    assert ("Exports", "TRADE", 1.0) in scored(nlp.get_pipe("okgraph_sets")(nlp(TEXT)))


def test_relations_components_may_share_a_predicate(kb_path, world):
    nlp = spacy.blank("en")
    for name, pairs in {"capitals": world.capitals, "ports": world.ports}.items():
        nlp.add_pipe("okgraph_relations", name, config={"kb": str(kb_path)}).add_relation([*pairs.items()][:3], "has")
    doc = nlp("Lisbon is the capital of Portugal. Bergen is a port in Norway.")
    triples = list(doc._.okg_triples)
    assert [triple["object"] for triple in triples] == ["Lisbon", "Bergen"]
    assert nlp(doc)._.okg_triples == triples


def test_a_second_labels_component_keeps_the_labels_of_the_first(kb_path, tmp_path):
    OKGraph.build([Document("Nobody knew the answer.")], tmp_path / "other", workers=1)
    nlp = spacy.blank("en")
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "THING", "pattern": "zinc"}])
    for name, path in {"world": kb_path, "other": tmp_path / "other"}.items():
        nlp.add_pipe("okgraph_labels", name, config={"kb": str(path)})
    assert nlp(TEXT).ents[0]._.okg_labels[0][0] == "metal"


def test_a_second_types_component_keeps_the_types_of_the_first():
    nlp = spacy.blank("en")
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "THING", "pattern": "zinc"}])
    nlp.add_pipe("okgraph_types", "kind").fit([("zinc", "metal"), ("plum", "fruit")])
    nlp.add_pipe("okgraph_types", "colour").fit([("zinc", "grey"), ("plum", "purple")])
    assert nlp(nlp(TEXT)).ents[0]._.okg_types == [["metal", 1.0], ["grey", 1.0]]
