"""Annotation does not depend on how the user's pipeline cuts text."""

import string
from functools import cache

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc

from corpus_store.tokenizers import TokenizerSpec
from spacy_okgraph import Document, OKGraph
from spacy_okgraph.extraction.text import reading
from spacy_okgraph.extraction.text.words import describe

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


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    """A component that knows terms which spaCy's tokenizers cut in other ways than a build does."""
    terms = ["vitamin D", "KRAS", "EGFR", "Guinea-Bissau", "5-FU", "T044K", "Crohn's disease"]
    path = tmp_path_factory.mktemp("awkward") / "kb"
    OKGraph.build([Document(f"We tested {term} in trial {n}.") for term in terms for n in range(9)], path, workers=1)
    sets = spacy.blank("en").add_pipe("okgraph_sets", config={"kb": str(path), "threshold": 0.0})
    sets.add_set(terms, "TERM", k=1)
    return sets


@pytest.mark.parametrize("lang", ["en", "de", "fr", "xx", "zh"])
@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("We tested vitamin D.", ["vitamin D"]),
        ("We tested KRAS;EGFR and gene=KRAS[2].", ["KRAS", "EGFR", "KRAS"]),
        ("We tested 5-FU/T044K in Guinea-Bissau.", ["5-FU", "T044K", "Guinea-Bissau"]),
        ("We tested Crohn’s disease in Guinea-\nBissau.", ["Crohn’s disease", "Guinea-\nBissau"]),
    ],
)
def test_terms_are_found_whatever_cut_the_doc(awkward, lang, text, terms):
    text = "Nothing here is out of the ordinary. " * 20 + text
    (matches,) = awkward.match([spacy.blank(lang)(text)])
    assert [text[start:end] for start, end, *_ in matches] == terms


def test_a_word_is_located_as_it_is_written():
    text = "Cafe\u0301 in Por\u00adtugal"
    passage = reading.Reader(TokenizerSpec.for_language("en")).read_texts(["", text])
    assert passage.words.texts[passage.ids[1:-1]].tolist() == ["Café", "in", "Portugal"]
    assert [text[passage.starts[place] : passage.ends(place)] for place in (1, 2, 3)] == text.split()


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
