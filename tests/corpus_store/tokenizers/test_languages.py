import warnings
from collections import Counter

import pytest

from corpus_store import TokenizerSpec, open_writer
from corpus_store.documents import Document
from corpus_store.errors import InputError, LanguageWarning
from corpus_store.ingestion import ingest
from corpus_store.tokenizers.identification import likelier_language
from corpus_store.tokenizers.languages import language_code

TEXTS = {
    "de": "Die Stadt liegt an einem Fluss und ist seit dem Krieg der Sitz des Landes , aber sie wurde nicht größer",
    "en": "The town lies on a river and has been the seat of the state since the war , but it did not grow",
    "fr": "La ville est sur un fleuve et elle est le siège du pays depuis la guerre , mais elle ne grandit pas",
    "ru": "Город стоит на реке и он был столицей уже после войны , но так и не вырос , как все его соседи",
}


def words(text):
    return Counter(text.lower().split())


@pytest.mark.parametrize(
    ("tag", "code"),
    [
        ("mi", "mi"),
        ("xx", "xx"),
        ("deu", "de"),
        ("ger", "de"),
        ("iw", "he"),
        ("nor", "nb"),
        ("tl", "tl"),
        ("ceb", "ceb"),
    ],
)
def test_code_is_shortened(tag, code):
    assert language_code(tag) == code


@pytest.mark.parametrize(("tag", "hint"), [("jp", "'ja'"), ("CZ", "'cs'"), ("zz", "ISO 639"), ("xyx", "ISO 639")])
def test_code_of_no_language_is_refused_with_a_hint(tag, hint):
    with pytest.raises(InputError, match=f"'{tag}' is not a language code.*{hint}"):
        language_code(tag)


@pytest.mark.parametrize("written", TEXTS)
@pytest.mark.parametrize("given", TEXTS)
def test_only_another_language_is_named(written, given):
    assert likelier_language(words(TEXTS[written]), given) == (None if written == given else written)


@pytest.mark.parametrize(
    ("text", "lang"),
    [
        (f"{TEXTS['en']} {TEXTS['de']}", "en"),
        ("job 1 von worker die " * 50, "en"),
        (TEXTS["en"], "mi"),
        ("Grad je na reci i on je od rata bio sedište , ali se nije širio kao što su to drugi", "sr"),
        ("", "en"),
    ],
    ids=["mixed", "no prose", "no list", "Serbian in Latin letters", "empty"],
)
def test_doubtful_text_is_not_named(text, lang):
    assert likelier_language(words(text), lang) is None


def test_ingestion_warns_and_keeps_the_text(tmp_path):
    with open_writer(tmp_path / "kb", create=True) as writer:
        with warnings.catch_warnings(action="error"):
            ingest(writer, [Document(TEXTS["en"])], TokenizerSpec.for_language("en"))
        with pytest.warns(LanguageWarning, match="looks like German.* as English.*--lang de"):
            ingest(writer, [Document(TEXTS["de"])], TokenizerSpec.for_language("en"))
        assert writer.store.document_count() == 2


def test_knowledge_base_saved_with_a_wrong_code_still_works(tmp_path, okgraph, world):
    with open_writer(kb := tmp_path / "kb", create=True) as writer:
        ingest(writer, world.documents[:20], TokenizerSpec("cz", "spacy"))
    (text := tmp_path / "a.txt").write_text("Italy")
    (seeds := tmp_path / "seeds.toml").write_text('[[sets]]\nlabel = "X"\nseeds = ["Italy", "France"]')
    assert okgraph("build", kb, text, "--lang", "cz", "--user-dictionary", text).status == 0
    assert okgraph("annotate", kb, text, "--seeds", seeds).status == 0
