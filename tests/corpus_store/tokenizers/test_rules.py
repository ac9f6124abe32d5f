from importlib import import_module

import pytest
import spacy

from corpus_store.tokenizers import rules
from corpus_store.tokenizers.rules import RuleSegmenter

AWKWARD = """(Rome), don't cannot gonna Mr. etc.), U.S. 10km 10kg. 5p.m. US$20 1990-95 Guinea-Bissau's
well-known and/or end.Next NATO. XIV. 25°C. :-) https://example.org/a-b?c=d me@example.org «Ёлка», l'été
πεδίου-Unix Αλ-Σαγιντ"""


def assert_cuts_as_spacy(lang):
    chunks = " ".join([*import_module(f"spacy.lang.{lang}.examples").sentences, AWKWARD]).split()
    reference = spacy.blank(lang).tokenizer
    expected = [[token.text for token in reference(chunk)] for chunk in chunks]
    assert [list(words) for words in RuleSegmenter(lang).words(chunks)] == expected


def test_english_is_cut_as_spacy_cuts_it():
    assert_cuts_as_spacy("en")


@pytest.mark.integration
@pytest.mark.parametrize("lang", ["ar", "de", "el", "es", "fr", "hu", "it", "pt", "ru", "tr"])
def test_other_languages_are_cut_as_spacy_cuts_them(lang):
    assert_cuts_as_spacy(lang)


def test_names_with_symbols_stay_whole(cut):
    assert cut("(C#, C++) AT&T max_pool F#.") == ["(", "C#", ",", "C++", ")", "AT&T", "max_pool", "F#", "."]


@pytest.mark.parametrize("lang", ["vi", "sw"])
def test_language_without_usable_rules_gets_the_multi_language_ones(cut, lang):
    assert cut("Hà Nội, Huế.", lang) == ["Hà", "Nội", ",", "Huế", "."]


def test_punctuation_is_split_off_in_scripts_that_spacy_overlooks(cut):
    words = ["თბილისი", ",", "ბათუმი", ".", "ਪੰਜਾਬ", ".", "ሰላም", "፣"]
    assert cut("თბილისი,ბათუმი. ਪੰਜਾਬ. ሰላም፣", "xx") == words


def test_cuts_stay_right_when_the_vocabulary_is_renewed(monkeypatch):
    monkeypatch.setattr(rules, "MAX_LEXEMES", 0)
    assert RuleSegmenter("xx")("(abc)  defg,") == [(0, 1), (1, 4), (4, 5), (7, 11), (11, 12)]
