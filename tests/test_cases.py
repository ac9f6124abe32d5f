"""Faults and wishes that users of similar tools have reported."""

import random
from itertools import repeat

import pytest

from corpus_store import CorpusStore, InputError
from spacy_okgraph import Document, OKGraph, UnknownTermError
from spacy_okgraph.seeds import MAX_K, MAX_SEEDS, MAX_TERM_LENGTH


@pytest.mark.parametrize("typed", ["new zealand", " New  Zealand ", "NEW ZEALAND", "New\u00a0Zealand"])
def test_seed_is_found_however_it_is_typed(kb, typed):
    assert kb.expand_set([typed]) == kb.expand_set(["New Zealand"]) != []


def test_misspelt_seed_gives_a_named_error_with_near_matches(kb):
    with pytest.raises(UnknownTermError, match=r"'New Zeeland' \(did you mean 'New Zealand'"):
        kb.expand_set(["New Zeeland"])


def test_seeds_of_several_tokens_find_another(kb):
    found = [term.text for term in kb.expand_set(["olive oil", "soy sauce"], k=4)]
    assert "sesame oil" in found and "oil" not in found


def test_batch_gives_a_list_for_each_set(kb):
    sets = [["apple", "pear"], ["Oslo", "Rome"]]
    first, second = kb.expand_sets(sets)
    assert [first, second] == [kb.expand_set(seeds) for seeds in sets] and first != second


@pytest.mark.parametrize(
    ("term", "sentence"),
    [
        ("C++", "The firm AT&T hired O'Neil to write C++."),
        ("AT&T", "The firm AT&T hired O'Neil to write C++."),
        ("O'Neil", "The firm AT&T hired O'Neil to write C++."),
        ("C", "He wrote C for years."),
        ("NOT", 'The sign said "do NOT enter" in red.'),
        ('"', 'The sign said "do NOT enter" in red.'),
    ],
)
def test_punctuation_in_a_term_is_matched_exactly(kb, term, sentence):
    assert {found.text for found in kb.evidence(term, k=50)} == {sentence}


def test_phrases_survive_reopening_and_never_bridge_punctuation(tmp_path):
    rng = random.Random(0)
    fragments = ["new york city", "max_pool layer", "Oslo, Bergen and Tromsø. Bank of Norway"]
    verbs, endings = ["saw", "like", "know", "found"], ["", "", " today", " again"]
    texts = [f"We {rng.choice(verbs)} {fragment}{rng.choice(endings)}." for fragment in fragments * 50]
    OKGraph.build(map(Document, texts), tmp_path, workers=1)
    kb = OKGraph.open(tmp_path)
    assert set(kb.store.phrases()) >= {"new york city", "max_pool layer", "Bank of Norway"}
    assert "max_pool layer" in kb
    assert not any(term in kb for term in ["max pool layer", "Oslo Bergen", "Tromsø Bank"])


@pytest.mark.integration
def test_name_that_the_segmenter_cuts_up_is_one_term_without_spaces(tmp_path):
    rng = random.Random(0)
    countries = ["乌兹别克斯坦", "法国", "德国", "日本", "巴西"]
    frames = [
        "他去过{}、{}和{}。",
        "{}与{}向{}出口。",
        "我们比较{}、{}以及{}的经济。",
        "从{}到{}要经过{}吗？",
    ]
    texts = [rng.choice(frames).format(*rng.sample(countries, 3)) for _ in range(300)]
    kb = OKGraph.build(map(Document, texts), tmp_path, "zh", config={"tokenizer": {"name": "icu"}}, workers=1)
    assert len(kb.store.tokenizer().load().spans("乌兹别克斯坦")) == 5
    assert "乌兹别克斯坦" in [term.text for term in kb.expand_set(["法国", "德国"], k=3)]
    assert kb.expand_set(["乌兹别克斯坦"], k=1)[0].text in countries[1:]


@pytest.mark.integration
def test_queries_at_the_limits_are_answered(kb):
    assert kb.expand_set(["Italy"] * MAX_SEEDS, k=MAX_K)[0].text in {term.text for term in kb.expand_set(["Italy"])}


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        (lambda kb: kb.expand_set(["Italy"], k=MAX_K + 1), "k must be"),
        (lambda kb: kb.label_set(repeat("Italy", MAX_SEEDS + 1)), "at most 5,000"),
        (lambda kb: kb.expand_set(["x" * (MAX_TERM_LENGTH + 1)]), "500 characters"),
        (lambda kb: kb.expand_set("Italy"), "given as a list"),
        (lambda kb: kb.expand_relation(("Italy", "Rome")), "given as pairs"),
        (lambda kb: kb.label_set([]), "at least one seed"),
    ],
)
def test_query_past_a_limit_or_of_the_wrong_shape_is_refused(kb, query, cause):
    with pytest.raises(InputError, match=cause):
        query(kb)


def test_corpus_too_large_to_train_on_is_refused_and_kept(tmp_path, monkeypatch):
    monkeypatch.setattr("spacy_okgraph.training.training.MAX_TOKENS", 7)
    with pytest.raises(InputError, match="too large to train on"):
        OKGraph.build([Document("Cats chase mice. Mice hide.")], tmp_path / "kb", workers=1)
    assert CorpusStore.open(tmp_path / "kb").token_count() == 9
