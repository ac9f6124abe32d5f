import gzip
import lzma

import numpy as np
import pytest

from corpus_store.errors import InputError
from spacy_okgraph.vectors.reading import read_vectors

VECTORS = {"Rome": [0.5, -1.0, 2.0], "São_Paulo": [0.25, 0.0, 1e-05], "7": [1.0, 2.0, 3.0]}
ROWS = "".join(f"{key} {' '.join(map(str, row))}\n" for key, row in VECTORS.items())
TEXT = f"3 3\n{ROWS}"


def binary(end):
    return b"3 3\n" + b"".join(f"{k} ".encode() + np.float32(v).tobytes() + end for k, v in VECTORS.items())


def read(source, wanted=lambda key: True, words=()):
    return dict(read_vectors(str(source), wanted, words))


FORMS = {
    "text": TEXT.encode(),
    "no header": ROWS.encode(),
    "windows": TEXT.replace("\n", " \r\n").encode("utf-8-sig"),
    "utf-16": TEXT.encode("utf-16"),
    "tabs and blank lines": TEXT.replace(" ", "\t").replace("\n", "\n\n").encode(),
    "gzip": gzip.compress(ROWS.encode()),
    "binary": binary(b"\n"),
    "binary without line feeds": binary(b""),
    "xz binary": lzma.compress(binary(b"\n")),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_vectors(tmp_path, form):
    (path := tmp_path / "vectors").write_bytes(FORMS[form])
    found = read(path)
    assert list(found) == list(VECTORS)
    np.testing.assert_allclose(list(found.values()), list(VECTORS.values()), rtol=1e-6)
    assert list(read(path, "7".__eq__)) == ["7"]


def test_text_keys_may_hold_spaces(tmp_path):
    (path := tmp_path / "glove.txt").write_text("the 1 2\nNew York 3 4\n  5 6\n")
    assert list(read(path)) == ["the", "New York"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "no vectors"),
        (b"Just some prose here.\n", "line 1: expected a word and 3 numbers"),
        (f"{ROWS}Oslo 1.0\n".encode(), "line 4: expected"),
        (f"{ROWS}Oslo 0.125 1 2 3\n".encode(), "line 4: expected"),
        (f"9 3\n{ROWS}".encode(), "promises 9 vectors"),
        (binary(b"")[:-5], "vector 3 of 3 is cut short"),
        (gzip.compress(TEXT.encode())[:-12], "cut short"),
        (b"3 999999999\nRome \x00\x01", "2 to 10,000 numbers"),
        (b"PK\x03\x04", "Unpack it"),
        (b"\xba\x16\x4f\x2f\x0c", r"\.vec file"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(tmp_path, content, message):
    (path := tmp_path / "vectors").write_bytes(content)
    with pytest.raises(InputError, match=message):
        read(path)


def test_a_pickled_gensim_model_is_refused_with_the_way_to_convert_it(tmp_path):
    from gensim.models import KeyedVectors

    KeyedVectors(3).save(str(tmp_path / "model.kv"))
    with pytest.raises(InputError, match=r"pickle.*save_word2vec_format"):
        read(tmp_path / "model.kv")


def test_a_pipeline_is_read_by_folder_or_by_package_name(tmp_path, monkeypatch):
    import spacy

    nlp = spacy.blank("xx")
    nlp.to_disk(tmp_path / "bare")
    with pytest.raises(InputError, match="has no vectors"):
        read(tmp_path / "bare")
    for key, row in VECTORS.items():
        nlp.vocab.set_vector(key, np.float32(row))
    (package := tmp_path / "xx_tiny_md").mkdir()
    (package / "__init__.py").touch()
    nlp.to_disk(package / "xx_tiny_md-1.0")
    monkeypatch.syspath_prepend(tmp_path)
    for source in (package / "xx_tiny_md-1.0", "xx_tiny_md"):
        assert read(source)["Rome"].tolist() == VECTORS["Rome"]


def test_floret_vectors_are_made_for_the_given_words(tmp_path):
    import spacy
    from spacy.vectors import Vectors

    nlp, data = spacy.blank("xx"), np.random.default_rng(0).normal(size=(50, 4)).astype("f")
    nlp.vocab.vectors = Vectors(strings=nlp.vocab.strings, data=data, mode="floret", minn=3, maxn=4)
    nlp.to_disk(tmp_path)
    np.testing.assert_allclose(read(tmp_path, words=["Rome"])["Rome"], nlp.vocab["Rome"].vector)


def test_what_is_no_source_is_named(tmp_path):
    with pytest.raises(InputError, match="no vector file"):
        read("xx_missing_md")
    with pytest.raises(InputError, match="no spaCy pipeline"):
        read(tmp_path)
