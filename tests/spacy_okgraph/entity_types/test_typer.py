import random
import unicodedata
import zipfile

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus_store.errors import InputError
from spacy_okgraph import Document, Entity, EntityTyper, OKGraph
from spacy_okgraph.entity_types import LEVELS, TyperSettings, entities
from spacy_okgraph.errors import SkippedInputWarning


def chosen(typer, names, **options):
    return [[found.text for found in types] for types in typer.predict(names, **options)]


def test_learns_from_ten_names_a_type_with_no_corpus(speller):
    assert speller.levels == ["characters", "words"]
    assert chosen(speller, ["Xylomycin", "Quenchville", "wuzzlestone"]) == [["drug"], ["town"], ["mineral"]]


def test_learns_from_one_example_a_type():
    typer = EntityTyper.fit([("Lake Erie", "lake"), ("Mount Kenya", "mountain")])
    assert chosen(typer, ["Mount Erebus", "Lake Como"]) == [["mountain"], ["lake"]]


def test_learns_a_script_without_spaces():
    stems = ["北京", "南京", "武汉", "山东", "四川", "浙江"]
    ends = {"大学": "school", "银行": "bank", "机场": "airport"}
    typer = EntityTyper.fit([(stem + end, type_) for stem in stems for end, type_ in ends.items()])
    assert chosen(typer, ["厦门大学", "宁波银行", "白云机场"]) == [["school"], ["bank"], ["airport"]]


def test_gives_several_types(coin):
    kinds = {"{} FC": ["club"], "{} Park": ["place"], "{} College": ["place", "school"]}
    examples = [
        (name, t) for form, types in kinds.items() for name in [form.format(coin()) for _ in range(15)] for t in types
    ]
    typer = EntityTyper.fit(examples)
    assert [sorted(types) for types in chosen(typer, [form.format("Zed") for form in kinds])] == list(kinds.values())
    assert len(chosen(typer, ["Zed College"], k=1)[0]) == len(chosen(typer, ["Zed College"], threshold=1)[0]) == 1
    scores = [found.score for found in typer.predict(["Zed College"], threshold=0)[0]]
    assert len(scores) == 3 and scores == sorted(scores, reverse=True)


def test_contexts_type_what_spelling_cannot(typer, world_split):
    held_out = world_split[1]
    assert typer.levels == ["characters", "words", "subwords", "contexts"]
    assert chosen(typer, held_out) == [[type_] for type_ in held_out.values()]
    assert (held_out["Turkey"], held_out["turkey"]) == ("country", "bird")


def test_words_type_names_that_the_corpus_lacks(typer):
    assert chosen(typer, ["Xyzzy mango", "Northkenya"]) == [["fruit"], ["country"]]


def test_contexts_type_names_that_were_not_mined(tmp_path, coin):
    frames = {"ship": "Then {} sailed from the harbour.", "song": "They sang {} at the concert."}
    pairs = [(f"{coin()} of {coin()}", type_) for type_ in [*frames] * 14]
    texts = [Document(frames[type_].format(name)) for name, type_ in pairs]
    kb = OKGraph.build(texts, tmp_path / "kb", workers=1)
    assert not any(kb.model.lexicon.readings(name) for name, _ in pairs)
    typer = EntityTyper.fit(pairs[:20], kb, settings=TyperSettings(levels=("contexts",)))
    assert chosen(typer, [name for name, _ in pairs[20:]]) == [[type_] for _, type_ in pairs[20:]]


def test_descriptions_tell_namesakes_apart_and_may_be_missing(spelt):
    about = {"drug": "a medicine for {}", "town": "a settlement near {}", "mineral": "a crystal found in {}"}
    described = [(Entity(name, about[type_].format(n)), type_) for n, (name, type_) in enumerate(spelt)]
    typer = EntityTyper.fit(described)
    asked = [Entity("Quux", "A medicine for gout"), Entity("Quux", "A settlement near Oslo"), "Xylomycin"]
    assert chosen(typer, asked) == [["drug"], ["town"], ["drug"]]


def test_links_count_by_relation_and_by_the_type_they_lead_to(coin):
    firms, towns = ([coin() for _ in range(30)] for _ in range(2))
    examples = [(Entity(name, links=[("mayor", coin())]), "town") for name in towns]
    examples += [(Entity(name, links=[("founder", coin())]), "firm") for name in firms]
    examples += [(Entity(coin(), links=[firm]), "product") for firm in firms[:20]]
    examples += [(Entity(coin(), links=[town]), "street") for town in towns[:20]]
    links = [("Mayor", "Ann"), ("founder", "Ann"), firms[-1], towns[-1]]
    found = chosen(EntityTyper.fit(examples), [Entity("Quux", links=[link]) for link in links], k=1)
    assert found == [["town"], ["firm"], ["product"], ["street"]]


def test_every_level_may_have_nothing_to_show(kb):
    examples = [
        (Entity("?", "qqq", ["zzz"]), "mark"),
        (Entity("!", "qqq"), "mark"),
        ("xq7", "code"),
        ("xq8", "code"),
    ]
    typer = EntityTyper.fit(examples, kb)
    assert typer.levels == list(LEVELS)
    assert chosen(typer, ["xq9"]) == chosen(typer.detached(), ["xq9"]) == [["code"]]


def test_an_example_keeps_its_types(speller, spelt):
    name, type_ = spelt[0]
    assert [(found.text, found.score) for found in speller.predict([f" {name.upper()} "])[0]] == [(type_, 1)]


def test_order_repeats_and_composition_do_not_matter(spelt):
    examples = [*spelt, ("orléansville", "town")]
    messy = [(unicodedata.normalize("NFD", f"{name} "), type_) for name, type_ in examples * 2]
    random.Random(0).shuffle(messy)
    assert EntityTyper.fit(messy).to_bytes() == EntityTyper.fit(examples).to_bytes()


@settings(derandomize=True, max_examples=10, deadline=None)
@given(st.lists(st.text(max_size=20), max_size=4))
def test_any_name_scores_the_same_in_any_batch(typer, names):
    scores = typer.scores([*names, "Kenya"])
    assert ((scores >= 0) & (scores <= 1)).all()
    assert np.allclose(scores[0], typer.scores([*names, "Kenya"][:1])[0], atol=1e-3)


def test_blank_names(spelt, speller):
    with pytest.warns(SkippedInputWarning, match="Skipped 2"):
        assert EntityTyper.fit([*spelt, ("", "person"), ("Oslo", " ")]).types == speller.types
    assert speller.predict([" "]) == [[]] and speller.predict([]) == []


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda typer: EntityTyper.fit([]), "2 to 500 types"),
        (lambda typer: EntityTyper.fit([("a", "x"), ("b", "X")]), "These have 1"),
        (lambda typer: EntityTyper.fit([("a", str(n)) for n in range(501)]), "These have 501"),
        (lambda typer: EntityTyper.fit("examples.tsv"), "as a list"),
        (lambda typer: EntityTyper.fit([("a", ["x", "y"])]), r"\(name, type\) pair"),
        (
            lambda typer: EntityTyper.fit([("a", "x"), ("b", "y")], settings=TyperSettings(("links",))),
            "none of",
        ),
        (lambda typer: TyperSettings(levels=("letters",)), "some of characters"),
        (lambda typer: typer.predict("Lyon"), "as a list"),
        (lambda typer: typer.predict(["Z\udcfcrich"]), "no text"),
        (lambda typer: typer.predict([None]), "are strings"),
        (lambda typer: typer.predict(["x" * 501]), "500 characters"),
        (lambda typer: typer.predict(["Lyon"], threshold=40), "from 0 to 1"),
        (lambda typer: typer.predict(["Lyon"], k=0), "k must"),
        (lambda typer: Entity("Lyon", links="France"), "as a list"),
        (lambda typer: Entity("Lyon", links=[("a", "b", "c")]), "A link is"),
    ],
)
def test_bad_input(speller, call, message):
    with pytest.raises(InputError, match=message):
        call(speller)


def test_too_many_examples(spelt, monkeypatch):
    monkeypatch.setattr(entities, "MAX_CELLS", 60)
    with pytest.raises(InputError, match="may be 20 example entities"):
        EntityTyper.fit(spelt)


def test_saved_typer_answers_the_same_and_holds_no_pickle(typer, kb, world_split, tmp_path):
    names = [*world_split[1], "ripe mango", "Atlantis"]
    typer.save(path := tmp_path / "world.typer")
    assert EntityTyper.load(path, kb).predict(names) == typer.predict(names)
    with zipfile.ZipFile(path) as archive:
        assert all(np.load(archive.open(name)).dtype != object for name in archive.namelist()[1:])


def test_saved_typer_needs_its_own_knowledge_base(typer, world, tmp_path):
    other = OKGraph.build(world.documents[:5], tmp_path / "other", workers=1)
    with pytest.raises(InputError, match="Give that too"):
        EntityTyper.from_bytes(typer.to_bytes())
    with pytest.raises(InputError, match="another knowledge base"):
        EntityTyper.from_bytes(typer.to_bytes(), other)
    with pytest.raises(InputError, match="damaged"):
        EntityTyper.from_bytes(typer.to_bytes()[:-100])


def test_detached_typer_needs_none(typer, world_split):
    names = [*world_split[1], "Xyzzy mango", "KENYA", "kenya", "Melon", "Atlantis"]
    detached = EntityTyper.from_bytes(typer.detached().to_bytes())
    assert np.allclose(detached.scores(names), typer.scores(names), atol=1e-3)


@pytest.mark.integration
def test_sentence_encoder_knows_what_no_example_shows():
    classes = {
        "animal": "dog horse tiger rabbit whale sheep",
        "instrument": "piano violin flute drum harp cello",
    }
    examples = [(name, type_) for type_, names in classes.items() for name in names.split()]
    typer = EntityTyper.fit(examples, encoder="sentence-transformers/all-MiniLM-L6-v2")
    loaded = EntityTyper.from_bytes(typer.to_bytes())
    assert chosen(loaded, ["giraffe", "trumpet", "wolf", "guitar"]) == [["animal"], ["instrument"]] * 2
