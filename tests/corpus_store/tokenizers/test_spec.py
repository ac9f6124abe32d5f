import json
import subprocess
import sys
from importlib import metadata

import pytest

from corpus_store import registry
from corpus_store.errors import InputError, MissingExtraError
from corpus_store.tokenizers import TokenizerSpec


@pytest.fixture
def all_installed(monkeypatch):
    monkeypatch.setattr(metadata, "version", lambda package: "1.0")


@pytest.mark.parametrize(
    ("tag", "lang", "name"),
    [
        ("EN", "en", "spacy"),
        ("pt_BR", "pt", "spacy"),
        ("sw", "sw", "spacy"),
        ("zh-Hant-TW", "zh", "rjieba"),
        ("ja_JP.UTF-8", "ja", "sudachi"),
        ("tha", "th", "pythainlp"),
        ("ko", "ko", "kiwi"),
        *((lang, lang, "icu") for lang in ("km", "lo", "my", "bo")),
    ],
)
def test_language_chooses_the_tokenizer(all_installed, tag, lang, name):
    assert TokenizerSpec.for_language(tag) == TokenizerSpec(lang, name)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"lang": "english"}, "not a language code"),
        ({"lang": ""}, "not a language code"),
        ({"lang": "en", "name": "nltk"}, "Unknown tokenizer 'nltk'.*rjieba"),
        ({"lang": "en", "mode": "C"}, "spacy tokenizer.*mode"),
        ({"lang": "en", "user_dictionary": ["word", 7]}, "7 is neither"),
        ({"lang": "zh", "user_dictionary": "missing.txt"}, "missing.txt"),
    ],
)
def test_mistakes_are_named(arguments, message):
    with pytest.raises(InputError, match=message):
        TokenizerSpec.for_language(**arguments)


def test_missing_library_names_its_extra(monkeypatch):
    def version(package):
        raise metadata.PackageNotFoundError(package)

    monkeypatch.setattr(metadata, "version", version)
    with pytest.raises(MissingExtraError, match=r"\[ja\]"):
        TokenizerSpec.for_language("ja")
    with pytest.raises(MissingExtraError, match=r"\[icu\]"):
        TokenizerSpec("shn", "icu").load()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_user_dictionary_is_read_into_the_spec(all_installed, tmp_path, encoding):
    path = tmp_path / "words.txt"
    path.write_bytes("量子猫 10 n\r\n\r\n 云原生\r\n".encode(encoding))
    spec = TokenizerSpec.for_language("zh", user_dictionary=path)
    assert spec.settings == {"user_dictionary": ["云原生", "量子猫"]}
    assert TokenizerSpec.from_dict(json.loads(json.dumps(spec.to_dict()))) == spec


def test_equal_specs_share_a_tokenizer_and_name_a_version(spec):
    assert TokenizerSpec.from_dict(spec.to_dict()).load() is spec.load()
    package, version = spec.version.split(", ")[0].split()
    assert metadata.version(package) == version


def test_plug_in_may_give_overlapping_spans_or_leave_gaps(cut):
    registry.tokenizers.register("test-head", func=lambda lang, size: lambda text: [(0, size), (1, size)])
    assert cut("abcde f", "xx", name="test-head", size=3) == ["a", "bc", "de", "f"]


def test_choosing_a_tokenizer_imports_no_library():
    code = """
import sys, corpus_store.spacy_tokenizers, corpus_store.tokenizers
corpus_store.tokenizers.TokenizerSpec.for_language("en").version
assert not {"spacy", "rjieba", "sudachipy", "nlpo3", "kiwipiepy", "icu4py"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", code], check=True)
