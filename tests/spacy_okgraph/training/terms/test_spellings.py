"""The ways of writing one thing are one term, and different words stay apart."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_okgraph.model.lexicon import lookup_key

ILLS = ["rickets", "scurvy", "Pendred disorder", "heat stroke", "edema"]


def test_a_few_uses_in_other_capitals_join_the_term(build, about, terms):
    extra = [f"Leaflet {n} on {name} is out." for n in range(3) for name in ("Pendred Disorder", "Heat Stroke")]
    kb = build([*about(ILLS), *extra])
    assert [len(terms(kb, name)) for name in ILLS] == [1] * len(ILLS)
    assert {"Pendred disorder", "heat stroke"} < {term.text for term in kb.expand_set(ILLS[:2], k=3)}


def test_case_variants_that_are_used_differently_stay_apart(kb, terms):
    assert sorted(kb.model.lexicon.texts[term] for term in terms(kb, "turkey")) == ["Turkey", "turkey"]


def test_headlines_count_for_the_usual_spelling(build, about, terms, count):
    texts = about(ILLS)
    kb = build([*texts, *(f"THE LIST HAS SCURVY ON PAGE {n}" for n in range(9)), "A Review of Scurvy on Day One"])
    assert len(terms(kb, "scurvy")) == 1 and count(kb, "scurvy") == count(build(texts), "scurvy") + 10


def test_text_in_capitals_gives_the_same_set(build, about):
    kb = build([text.upper() for text in about(ILLS)])
    assert {term.text for term in kb.expand_set(ILLS[:2], k=3)} == {name.upper() for name in ILLS[2:]}
    assert not kb.model.lexicon.names.any()


def test_hyphens_plurals_and_respellings_are_one_term(build, about, terms):
    spellings = ["heat stroke", "heat-stroke", "heatstroke", "heat strokes", "tumour", "tumor", "5-HT", "5HT"]
    kb = build(about(["rickets", "scurvy", *spellings]))
    assert len({term for text in spellings for term in terms(kb, text)}) == 3
    assert [name.text for name in kb.aliases("tumor")] == ["tumour"]


def test_a_plural_that_means_something_else_stays_apart(build, about, terms):
    music = ["She sang {0} with a loud band on night {n}.", "A guitar suits {0} and {1} in any club."]
    paint = ["He painted the wall {0} with brush {n}.", "The dye turns {0} or {1} in the vat."]
    genres, colours = ["blues", "jazz", "soul", "funk"], ["blue", "red", "reds", "green", "pink"]
    kb = build([*about(genres, frames=music), *about(colours, frames=paint)])
    assert terms(kb, "blues") != terms(kb, "blue") and terms(kb, "reds") == terms(kb, "red")


@pytest.mark.parametrize(
    ("written", "typed"),
    [("Diyarbakır", "DİYARBAKIR"), ("ёлка", "елка"), ("أَحمد", "احمد"), ("cœur", "coeur"), ("サーバー", "サーバ")],
)
def test_optional_letters_share_a_key(written, typed):
    assert lookup_key(written) == lookup_key(typed)


@given(st.text("aAıIİ5- ёеأاَ", max_size=8))
def test_a_lookup_key_ignores_case_and_outer_spaces(text):
    assert lookup_key(f" {text} ") == lookup_key(text) == lookup_key(text.replace("a", "A"))


def test_attached_particles_are_learnt_and_cut_off(build, terms, count):
    """A made-up language in Hebrew letters, whose "and" is the letter vav at the start of the next word."""
    rng = random.Random(0)
    words = sorted({"".join(rng.choices("אגדזחטנסעפצקר", k=5)) for _ in range(200)})
    own = f"ו{words[0]}"  # A word that only looks as if it had the particle.
    texts = [f"{a} {b} ו{c} {n}." for n in range(6000) for a, b, c in [rng.sample(words[1:], 3)]]
    kb = build([*texts, *(f"{own} {word}." for word in words[1:60]), f"{words[0]} {words[1]}."], "xx")
    assert all(terms(kb, f"ו{word}") == terms(kb, word) for word in words[1:])
    assert count(kb, "ו") == len(texts) and count(kb, own) == 59


def test_an_arabic_name_is_one_answer_with_or_without_its_particles(build, about):
    cities = ["تدمر", "حلب", "درعا", "طرطوس", "بانياس"]
    frames = ["سافرنا إلى {0} و{1} و{2} قبل {n} سنة.", "يسكن صديقي ب{0} منذ {n} شهرا.", "طريق {0} أطول من طريق {1}."]
    asides = ["طبخنا {0} مع {1} في {n} دقيقة.", "لا أحب {0} أو {1}."]
    kb = build(about(cities, frames=frames, asides=asides, others=["العدس", "الفول", "القمح", "الزيت"]), "ar")
    assert {term.text for term in kb.expand_set(["وتدمر", "حلب"], k=3)} == set(cities[2:])


def test_a_stemmer_joins_case_endings_that_the_corpus_bears_out(build, about, terms):
    frames = ["Вчера мы видели {0}у и {1}у возле дома {n}.", "Там {0}а и {1}а живут вместе.", "Он дружит с {0}ой."]
    asides = ["На столе {n} лежат {0} и {1}.", "Мне нужен {0}, а не {1}."]
    stems, others = ["лисиц", "собак", "коров", "куниц"], ["молоток", "гвоздь", "топор", "напильник"]
    kb = build(about(stems, frames=frames, asides=asides, others=others), "ru")
    assert [len({*terms(kb, f"{stem}а"), *terms(kb, f"{stem}у"), *terms(kb, f"{stem}ой")}) for stem in stems] == [1] * 4
