import warnings

import pytest
import spacy
from spacy.tokens import Span

from corpus_store import InputError
from spacy_okgraph import UnknownTermError, UnknownTermWarning


def marked(doc, label=None):
    return [span.text for span in doc.spans["okgraph"] if label in (None, span.label_)]


@pytest.fixture
def sets(kb_path):
    return spacy.blank("en").add_pipe("okgraph_sets", config={"kb": str(kb_path)})


@pytest.mark.parametrize(
    ("text", "members"),
    [
        ("Exports from New Zealand and Guinea-Bissau grew.", ["New Zealand", "Guinea-Bissau"]),
        ("Exports from NEW  ZEALAND grew.", ["NEW  ZEALAND"]),
        ("Exports from New\r\nZealand grew.", ["New\r\nZealand"]),
        ("Something New\n\nZealand grew.", []),
        ("Add sesame oil.", ["sesame oil"]),
        ("Sesame oil is sold here.", ["Sesame oil"]),
        ("The pipe is made of lead.", ["lead"]),
        ("they lead a team", []),
        ("We ate turkey in Turkey.", ["Turkey"]),
        ("we ate turkey", []),
        ("We met Kenya Smith.", []),
        ('They staged "Letters from Kenya" twice.', []),
        ('She said "exports from Kenya grew".', ["Kenya"]),
        ("", []),
        (" \n", []),
    ],
)
def test_marks_members_in_context(nlp, text, members):
    assert marked(nlp(text)) == members


def test_nothing_is_matched_across_two_docs(nlp):
    assert [marked(doc) for doc in nlp.pipe(["It is New", "Zealand", "", "Kenya"])] == [[], [], [], ["Kenya"]]


def test_one_place_can_have_two_labels_each_with_a_score(nlp):
    doc = nlp("Exports from Spain grew.")
    group = doc.spans["okgraph"]
    assert sorted(span.label_ for span in group) == ["IBERIA", "country"]
    assert 1 >= group.attrs["scores"][0] >= group.attrs["scores"][1] >= 0.5


def test_threshold_zero_keeps_what_the_context_rules_out(add_components):
    doc = add_components(spacy.blank("en"), threshold=0.0)("They lead a team.")
    group = doc.spans["okgraph"]
    assert [span.text for span in group] == ["lead"] and group.attrs["scores"][0] < 0.5


def test_a_list_of_fellow_members_raises_a_score(add_components):
    nlp = add_components(spacy.blank("en"), threshold=0.0)
    listed, alone = (nlp(f"They lead and {word}.").spans["okgraph"].attrs["scores"][0] for word in ("zinc", "quail"))
    assert listed > 2 * alone


def test_entities_are_added_around_existing_ones(add_components):
    nlp = add_components(spacy.blank("en"), annotate_ents=True)
    doc = nlp.make_doc("Exports from New Zealand and Kenya grew.")
    doc.set_ents([Span(doc, 3, 4, "ISLAND")], default="unmodified")
    doc = nlp(doc)
    assert [(entity.text, entity.label_) for entity in doc.ents] == [
        ("Zealand", "ISLAND"),
        ("Kenya", "country"),
    ]
    assert marked(doc) == ["New Zealand", "Kenya"] and doc[0].ent_iob_ == ""


def test_entities_are_left_alone_by_default(nlp):
    assert not nlp("Exports from Kenya grew.").has_annotation("ENT_IOB")


def test_can_share_a_group_with_a_span_ruler(add_components):
    nlp = spacy.blank("en")
    nlp.add_pipe("span_ruler").add_patterns([{"label": "TRADE", "pattern": "Exports"}])
    doc = add_components(nlp, spans_key="ruler", overwrite=False)("Exports from Kenya grew.")
    group = doc.spans["ruler"]
    assert [span.label_ for span in group] == ["TRADE", "country"] and len(group.attrs["scores"]) == 2


def test_any_label_works_without_a_warning(sets):
    with warnings.catch_warnings(action="error"):
        assert sets.add_set(iter(["apple", "pear"]), "MY_CLASS_7") == "MY_CLASS_7"
        assert marked(sets.nlp("Peel the plum for dessert."), "MY_CLASS_7") == ["plum"]


def test_sets_with_one_label_mark_a_place_once(sets):
    for seeds in (["apple", "pear"], ["plum", "mango"]):
        sets.add_set(seeds, "FRUIT")
    assert sets.labels == ("FRUIT",) and marked(sets.nlp("Peel the plum for dessert.")) == ["plum"]


def test_k_and_exclude_shape_the_set(sets):
    sets.add_set(["Monday", "Tuesday"], exclude=["Sunday"], k=2)
    members = {pattern["id"] for pattern in sets.patterns}
    assert len(members) == 4 and {"Monday", "Tuesday"} < members and "Sunday" not in members


def test_a_seed_that_the_corpus_lacks_is_named_and_still_marked(sets):
    with pytest.warns(UnknownTermWarning, match="Narnia") as caught:
        sets.add_set(["Italy", "France", "Narnia"])
    assert len(caught) == 1 and marked(sets.nlp("Exports from Narnia grew.")) == ["Narnia"]


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ((["Narnia"],), UnknownTermError),
        (("Italy",), InputError),
        (([],), InputError),
        ((["Italy"], 7), InputError),
    ],
)
def test_a_refused_set_changes_nothing(sets, arguments, error):
    with pytest.raises(error):
        sets.add_set(*arguments)
    with pytest.warns(UserWarning, match="has no seeds"):
        assert marked(sets.nlp("Italy")) == []


def test_learning_needs_a_knowledge_base():
    with pytest.raises(InputError, match="needs a knowledge base"):
        spacy.blank("en").add_pipe("okgraph_sets").add_set(["Italy"])


def test_patterns_work_in_an_entity_ruler(nlp):
    ruled = spacy.blank("en")
    ruled.add_pipe("entity_ruler").add_patterns(nlp.get_pipe("okgraph_sets").patterns)
    found = [(entity.label_, entity.ent_id_) for entity in ruled("Guinea-Bissau sells sesame oil.").ents]
    assert found == [("country", "Guinea-Bissau"), ("CONDIMENT", "sesame oil")]
