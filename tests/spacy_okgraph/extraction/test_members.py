import pytest

from corpus_store import InputError
from spacy_okgraph.extraction.classes.terms import membership

COUNTRIES = {"label": "COUNTRY", "seeds": ["Italy", "France", "Germany"]}


def members(kb, *entries):
    learnt = kb.learn({"sets": list(entries)})
    return [member.text for member in learnt.members(learnt.labels[0])]


def test_open_sets_grow_to_their_whole_class_and_no_further(journal):
    learnt = journal.kb.learn({"sets": journal.sets})
    drugs = {member.text for member in learnt.members("DRUG")}
    in_corpus = {drug for drug in journal.classes["drug"] if drug in journal.kb}
    assert len(in_corpus) > 250 and len(drugs & in_corpus) > 0.9 * len(drugs | in_corpus)
    assert not drugs & {member.text for label in ("FIRM", "PERSON") for member in learnt.members(label)}


@pytest.mark.parametrize("name", ["country", "fruit", "metal", "weekday"])
def test_a_closed_set_ends_where_its_class_does(kb, world, name):
    assert sorted(members(kb, {"seeds": world.classes[name][:3]})) == sorted(world.classes[name])


def test_members_are_the_seeds_and_then_the_answers_of_an_open_expansion(journal):
    seeds = journal.sets[0]["seeds"]
    found = journal.kb.learn({"sets": journal.sets[:1]}).members("DRUG")
    assert [(member.text, member.score) for member in found[:5]] == [(seed, 1.0) for seed in seeds]
    assert found[5:] == journal.kb.expand_set(seeds, k=None)
    assert found[5:155] == journal.kb.expand_set(seeds, k=150)
    assert [member.score for member in found] == sorted((member.score for member in found), reverse=True)


def test_a_learnt_answer_is_explained(journal):
    best, *_ = journal.kb.expand_set(journal.sets[0]["seeds"], k=None, explain=True)
    assert best.explanation.signals["similarity"] > 0 and best.text in best.explanation.evidence[0].text


def test_a_name_too_rare_to_be_a_term_is_a_member_that_can_be_explained_and_rejected(journal):
    kb, firms = journal.kb, journal.sets[1]
    rare = next(
        term for term in kb.expand_set(firms["seeds"], None, explain=True) if not kb.model.lexicon.readings(term.text)
    )
    assert rare.text in journal.classes["firm"] and rare.text in rare.explanation.evidence[0].text
    assert rare.text not in members(kb, firms | {"reject": [rare.text.lower()]})


def test_a_rejected_term_is_left_out_and_its_kind_stays(kb, world):
    found = members(kb, COUNTRIES | {"reject": ["Spain", "Norway"]})
    assert set(found) == set(world.classes["country"]) - {"Spain", "Norway"}


def test_an_accepted_term_is_a_member_even_if_the_corpus_lacks_it(kb, world):
    found = members(kb, COUNTRIES | {"accept": ["Oslo", "Narnia"]})
    assert found[:5] == [*COUNTRIES["seeds"], "Oslo", "Narnia"] and set(world.classes["country"]) < set(found)


def test_aliases_are_one_member_under_the_first_name(kb):
    found = members(kb, COUNTRIES | {"aliases": [["Hellas", "Greece"]]})
    assert "Hellas" in found and "Greece" not in found


def test_k_counts_the_answers_beyond_what_was_decided(kb):
    assert members(kb, COUNTRIES | {"k": 0, "accept": ["Kenya"]}) == [*COUNTRIES["seeds"], "Kenya"]
    first, second, *others = (term.text for term in kb.expand_set(COUNTRIES["seeds"], k=4))
    assert members(kb, COUNTRIES | {"k": 2, "accept": [first], "reject": [second]})[3:] == [first, *others]


def test_a_member_of_one_set_is_not_learnt_for_another(kb):
    assert "Spain" not in members(kb, COUNTRIES, {"label": "IBERIA", "seeds": ["Spain"], "k": 0})


def test_many_sets_are_grown_in_groups_and_still_share_no_member(kb, world, monkeypatch):
    monkeypatch.setattr(membership, "GROUP_SIZE", 2)
    entries = [{"label": label, "seeds": names[:3]} for label, names in world.classes.items()]
    learnt = kb.learn({"sets": [*entries, {"label": "IBERIA", "seeds": ["Spain"], "k": 0}]})
    found = {label: {member.text for member in learnt.members(label)} for label in world.classes}
    assert len(learnt.membership.groups) >= 3
    assert found == {label: set(names) - {"Spain"} for label, names in world.classes.items()}


def test_entries_with_one_label_are_one_set(kb):
    learnt = kb.learn({"sets": [COUNTRIES, {"label": "COUNTRY", "seeds": ["Oslo"], "k": 0}]})
    assert learnt.labels == ("COUNTRY",) and {"Oslo", "Kenya"} < {member.text for member in learnt.members("COUNTRY")}


def test_a_seed_file_is_read_from_its_path_and_a_label_is_discovered(kb, tmp_path):
    (path := tmp_path / "seeds.toml").write_text('[[sets]]\nseeds = ["apple", "pear"]\n')
    learnt = kb.learn(path)
    assert learnt.labels == ("fruit",)
    with pytest.raises(InputError, match="The labels are: fruit"):
        learnt.members("FRUIT")


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({"reject": ["Italy"]}, "also rejected"),
        ({"accept": "Spain"}, "must be a list"),
        ({"aliases": ["Hellas", "Greece"]}, "lists of two or more names"),
    ],
)
def test_a_mistake_in_an_entry_is_named(kb, entry, message):
    with pytest.raises(InputError, match=message):
        kb.learn({"sets": [COUNTRIES | entry]})


def test_a_graph_obeys_the_decisions(kb):
    entry = COUNTRIES | {"accept": ["Oslo"], "reject": ["Spain"], "aliases": [["Hellas", "Greece"]]}
    graph = kb.extract_graph({"sets": [entry]}, save=False)
    found = {triple.subject for triple in graph if triple.object == "COUNTRY"}
    assert {"Oslo", "Kenya", "Hellas"} < found and not found & {"Spain", "Greece"}
