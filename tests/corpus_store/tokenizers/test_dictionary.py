import pytest

from corpus_store import Document, ingest, open_writer, registry
from corpus_store.tokenizers import TokenizerSpec
from corpus_store.tokenizers.dictionary import read_user_dictionary

ENTRIES = ["2,4-dinitrophenol", "Windows 10", "café au lait", "e-tron"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("plain.txt", "e-tron\nWindows 10\ncafé au lait\n2,4-dinitrophenol"),
        ("untidy.txt", "# Ours\r\n\r\n\te-tron \r\nWindows\xa010\r\ncafé  au lait\r\n2,4-dinitrophenol\r\ne-tron\r\n"),
        ("tagged.txt", "e-tron\tNNP\t3\nWindows 10\tNNP\ncafé au lait\t\n2,4-dinitrophenol\n"),
        ("column.csv", 'Term\r\ne-tron\r\nWindows 10\r\ncafé au lait\r\n"2,4-dinitrophenol"\r\n'),
        ("bare.csv", 'e-tron,car\nWindows 10,system\ncafé au lait,\n"2,4-dinitrophenol",drug\n'),
        ("sheet.csv", "id;word\n1;e-tron\n2;Windows 10\n3;café au lait\n4;2,4-dinitrophenol\n;\n"),
    ],
)
def test_file_is_read_however_it_was_saved(tmp_path, name, text, encoding):
    (tmp_path / name).write_bytes(text.encode(encoding))
    assert read_user_dictionary(tmp_path / name) == ENTRIES


def test_only_a_file_has_jiebas_columns(tmp_path):
    (tmp_path / "words.txt").write_text("量子猫 10 n\n云原生 5\n凱特琳 nz\n维生素 D\n", "utf-8")
    assert read_user_dictionary(tmp_path / "words.txt") == ["云原生", "凱特琳", "维生素 D", "量子猫"]
    assert read_user_dictionary(["小米 14"]) == ["小米 14"]


def test_empty_dictionary_is_none(tmp_path):
    (tmp_path / "words.txt").write_text("\n")
    assert TokenizerSpec.for_language("en", user_dictionary=tmp_path / "words.txt") == TokenizerSpec("en", "spacy")


def test_every_tokenizer_stores_the_entries(spec, tmp_path):
    with open_writer(tmp_path / "kb", create=True) as writer:
        ingest(writer, [Document("An e-tron.")], TokenizerSpec.for_language(spec.lang, user_dictionary=ENTRIES))
        assert writer.store.tokenizer().user_dictionary == ENTRIES


def test_plug_in_is_given_the_single_words_if_it_takes_them(cut):
    given = []

    def create(lang, user_dictionary=()):
        given.extend(user_dictionary)
        return lambda text: []

    registry.tokenizers.register("test-with-words", func=create)
    registry.tokenizers.register("test-without-words", func=lambda lang: lambda text: [])
    for name in ("test-with-words", "test-without-words"):
        assert cut("An e-tron", name=name, user_dictionary=ENTRIES) == ["An", "e-tron"]
    assert given == ["2,4-dinitrophenol", "e-tron"]
