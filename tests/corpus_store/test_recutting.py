"""Stored text is cut anew without its sources."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus_store import CorpusStore, Document, TokenizerSpec, Workers, ingest, open_writer, writer
from corpus_store.schema import CUTTING_VERSION

WORDS = ["Rome", "is", "old.", "Dr.", "e-tron", "(big)", "x" * 30, "café", "?", '"No."', "3."]
TEXTS = st.lists(st.tuples(st.sampled_from(WORDS), st.sampled_from([" ", " ", "  ", "\n", "\n\n", "\r\n", "\t"])))


def add(folder, *texts, **options):
    with open_writer(folder, create=True) as opened:
        return ingest(opened, map(Document, texts), TokenizerSpec.for_language("en", **options), workers=Workers(1))


def cutting(folder):
    store = CorpusStore.open(folder)
    (block,), forms = store.blocks(), store.forms()
    sentences = store.sentences(block.sentences)
    tokens = [forms[id_] for id_ in block.forms]
    return [sentences[id_] for id_ in block.sentences], tokens, block.glued.tolist(), block.opens_line.tolist()


@settings(derandomize=True, deadline=None, max_examples=20)
@given(TEXTS)
def test_the_same_rules_give_the_same_cutting(tmp_path_factory, pieces):
    add(folder := tmp_path_factory.mktemp("kb"), "Start " + "".join(word + gap for word, gap in pieces))
    before = cutting(folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(writer, "CUTTING_VERSION", CUTTING_VERSION + 1)
        assert add(folder).renewed == 1
    assert cutting(folder) == before


def test_new_user_dictionary_cuts_the_stored_text_as_new_text(tmp_path):
    text, words = "Nothing changes here.\nThe Yahoo! Mail app isn't new. It works.", ["Yahoo!", "isn't"]
    add(tmp_path / "old", text)
    assert "isn't" not in cutting(tmp_path / "old")[1]
    assert add(tmp_path / "old", user_dictionary=words).renewed == 1
    add(tmp_path / "new", text, user_dictionary=words)
    assert cutting(tmp_path / "old") == cutting(tmp_path / "new")
    assert CorpusStore.open(tmp_path / "old").sentences([1])[1].text == "Nothing changes here."
    assert add(tmp_path / "old", user_dictionary=words).renewed == 0
