"""Phrases and compounds are whole terms, and their words can still be found."""

import random

import pytest

FRAGMENTS = [
    "New Zealand", "Bank of Norway", "Guinea-Bissau", "sesame oil", "new york city", "max_pool layer",
    "Oslo, Bergen and Tromsø. Bank of Norway",
]  # fmt: skip


@pytest.fixture(scope="module")
def scattered():
    """Each fragment 50 times, between ever other words."""
    rng = random.Random(0)

    def filler():
        return " ".join(f"w{rng.randrange(2000)}" for _ in range(4))

    texts = [f"We {filler()} {fragment} {filler()}." for fragment in FRAGMENTS for _ in range(50)]
    return [*texts, "We saw Rare Name today.", "They met Rare Name too."]


def answers(kb, seeds, k):
    return sorted(term.text for term in kb.expand_set(seeds, k=k))


def test_names_and_compounds_are_phrases_and_none_crosses_punctuation(build, scattered):
    assert build(scattered).store.phrases() == dict.fromkeys(FRAGMENTS[:-1], 50) | {"Bank of Norway": 100}


def test_settings_bound_count_and_length(build, scattered):
    assert "Rare Name" in build(scattered, phrases={"min_count": 2}).store.phrases()
    assert max(len(text.split()) for text in build(scattered, phrases={"max_length": 2}).store.phrases()) == 2
    assert list(build(scattered, phrases={"max_length": 1}).store.phrases()) == ["Guinea-Bissau"]


@pytest.mark.parametrize(
    "members",
    [
        ["3-methylxanthine", "1,2-dioxane", "benzo(a)pyrene", "poly(ADP-ribose)", "N-oxide"],
        ["lack of sleep", "ringing of ears", "back strain", "Bell's palsy"],
        ["Kallmann disorder", "Fanconi disorder", "Wolfram disorder", "Pendred disorder"],
    ],
)
def test_whole_terms_are_answers_and_their_pieces_are_not(build, about, members):
    seeds = ["rickets", "scurvy", "mumps"]
    assert answers(build(about([*seeds, *members])), seeds, len(members)) == sorted(members)


def test_a_long_term_is_found_from_three_mentions(build, about, count):
    frames = ["She has {}, they say.", "It is a form of {}.", "With {}, rest helps."]
    extra = [frame.format("benign familial neonatal tremor") for frame in frames]
    assert count(build([*about(["rickets", "scurvy", "mumps"]), *extra]), "benign familial neonatal tremor") == 3


def test_a_defined_long_form_is_a_term_at_once(build, about, count):
    kb = build([*about(["rickets", "scurvy", "mumps"]), "We took the lower airway pressure (LAP) at rest."])
    assert count(kb, "lower airway pressure") == 1 and [name.text for name in kb.aliases("LAP")]


def test_citation_marks_make_no_compound(build, about, count):
    kb = build([*about(["rickets", "scurvy", "mumps"]), *(f"Site {n} lies in Tamor[2] now." for n in range(5))])
    assert count(kb, "Tamor") == 5


def test_dictionary_entries_are_terms_in_any_case_however_rare(build, about, count):
    extra = ["A review of Fear Of Heights came out.", "Our notes rank HIV/AIDS above fear of heights."]
    dictionary = {"user_dictionary": ["fear of heights", "hiv/aids", "never written"]}
    kb = build([*about(["rickets", "scurvy", "mumps"]), *extra], tokenizer=dictionary)
    assert (count(kb, "fear of heights"), count(kb, "HIV/AIDS"), count(kb, "heights")) == (2, 1, 0)
    assert "never written" not in kb


@pytest.fixture(scope="module")
def nested(build, about):
    names = ["Port Elba", "Port Hamel", "Cape Verrin", "Upper Cape Verrin", "Saint Orsa-Belmont"]
    texts = about(names, "towns")
    return build(texts), {sentence for text in texts for sentence in text.removesuffix(".").split(". ")}


@pytest.mark.parametrize("words", [("Elba",), ("Elba", "Hamel"), ("Cape Verrin",), ("Belmont", "Port"), ("Elba came",)])
def test_evidence_sees_words_inside_phrases(nested, words):
    kb, sentences = nested
    found = [each.text.removesuffix(".") for each in kb.evidence(*words, k=1000)]
    assert len(found) == len(set(found))
    assert set(found) == {sentence for sentence in sentences if all(word in sentence for word in words)} != set()


def test_a_word_that_only_phrases_hold_is_a_seed(nested):
    assert "Port Hamel" in answers(nested[0], ["Elba"], 5)


def test_a_line_that_many_documents_repeat_counts_once(build, about, count):
    texts = about(["rickets", "scurvy", "mumps"])
    kb = build([f"{text}\nVisit Zedmart today. Zedmart thanks you." for text in texts])
    assert len(kb.evidence("Zedmart", k=9)) == 2 and sum(count(kb, word) for word in ("Zedmart", "Visit Zedmart")) == 2
    assert count(kb, "mumps") == count(build(texts), "mumps")


def test_a_seed_that_was_not_mined_leaves_no_pieces_among_the_answers(build, about):
    kb = build(about(["rickets", "scurvy", "mumps", "swollen glands"]), phrases={"max_length": 1})
    assert answers(kb, ["swollen glands", "mumps"], 2) == ["rickets", "scurvy"]


def test_lines_that_repeat_in_any_order_are_records_and_all_count(build, count):
    rng, records = random.Random(0), [f"The pump {name} started." for name in ("Alda", "Brio", "Ceto", "Dune")]
    texts = ["\n\n".join(["Log opened.", *rng.choices(records, k=20)]) for _ in range(30)]
    kb = build(texts, phrases={"max_length": 1})
    assert (count(kb, "opened"), count(kb, "pump")) == (1, 600)
