"""Annotation does not depend on how the user's pipeline cuts text."""

import string
from functools import cache

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc

from spacy_okgraph.pipeline import reading
from spacy_okgraph.pipeline.words import describe

TEXT = "Exports from Guinea-Bissau grew in Kenyan ports. Wellington is the capital of New Zealand, he said."
PIECES = [
    "Kenya",
    "New",
    "Zealand",
    "Oslo is the capital of Norway",
    "lead",
    "-",
    ".",
    "😀",
    "é",
    "中",
    "\u200b",
]


def spans(doc):
    return [span.text for span in doc.spans["okgraph"]]


def test_character_tokens(nlp, add_components, annotations):
    by_character = add_components(spacy.blank("zh"))
    doc = by_character(TEXT)
    assert len(doc) > 80 and spans(doc) == ["Guinea-Bissau", "New Zealand"]
    assert annotations(doc) == annotations(nlp(TEXT))


def test_tokens_cut_at_spaces(nlp):
    words = TEXT.split()
    doc = nlp(Doc(nlp.vocab, words))
    assert spans(doc) == ["Guinea-Bissau", "New Zealand,"]
    assert doc._.okg_triples == nlp(TEXT)._.okg_triples != []


def test_merged_tokens(nlp):
    doc = nlp.make_doc(TEXT)
    with doc.retokenize() as retokenizer:
        for phrase in ("the capital", "New Zealand"):
            retokenizer.merge(doc.char_span(TEXT.index(phrase), TEXT.index(phrase) + len(phrase)))
    doc = nlp(doc)
    assert spans(doc) == ["Guinea-Bissau", "New Zealand"]
    assert doc._.okg_triples == nlp(TEXT)._.okg_triples != []


def test_a_full_table_of_words_is_begun_again(nlp, annotations, monkeypatch):
    expected = annotations(nlp(TEXT))
    monkeypatch.setattr(reading, "CACHED_WORDS", 5)
    monkeypatch.setattr("spacy_okgraph.pipeline.seeding.reader_for", cache(reading.Reader))
    for text in ("One.", TEXT, "Some other words, and many more of them.", TEXT):
        doc = nlp(text)
    assert annotations(doc) == expected


@given(st.text(string.ascii_letters, min_size=1))
@settings(derandomize=True, max_examples=40)
def test_plain_words_are_described_like_any_other(text):
    plain, other = describe(text), describe(text + "\u00ad")
    assert plain[1:] == other[1:]


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.lists(st.sampled_from([*PIECES, " ", " ", " ", "\u00a0", "\r\n", "\n\n"])).map("".join), max_size=4))
def test_offsets_are_exact_and_batches_change_nothing(nlp, annotations, texts):
    for text, doc in zip(texts, nlp.pipe(texts), strict=True):
        assert annotations(doc) == annotations(nlp(text))
        assert all(span.text == span.text.strip() != "" for span in doc.spans["okgraph"])
        for triple in doc._.okg_triples:
            assert all(text[slice(*triple[f"{role}_chars"])] == triple[role] for role in ("subject", "object"))


@pytest.mark.integration
@pytest.mark.parametrize("lang", ["zh", "ja", "th"])
def test_scripts_without_spaces_under_any_tokenizer(lang, tmp_path, example):
    from spacy_okgraph import OKGraph

    module = example("multilingual.py", run_name="example")
    language, kb = module["LANGUAGES"][lang], str(tmp_path / "kb")
    pairs = list(zip(language.countries.split(), language.capitals.split(), strict=True))
    OKGraph.build(module["make_corpus"](pairs, language.frames), kb, lang=lang, workers=1)
    for nlp in (spacy.blank(lang), spacy.blank("zh"), spacy.blank("xx")):
        nlp.add_pipe("okgraph_sets", config={"kb": kb}).add_set([country for country, _ in pairs[:3]])
        nlp.add_pipe("okgraph_relations", config={"kb": kb}).add_relation(pairs[:3], "capital")
        doc = nlp(language.text)
        assert [(t["subject"], t["object"]) for t in doc._.okg_triples] == [pairs[3]]
        assert pairs[3][0] in spans(doc)[0] if nlp.lang == "xx" else pairs[3][0] == spans(doc)[0]
