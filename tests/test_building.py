"""Building and updating a knowledge base, and what it does when its model is old, damaged or too new."""

import json
import os
import subprocess
import sys

import pytest

from corpus_store import CorpusStore, InputError, StoreError, Workers, open_writer, remove_sources
from spacy_okgraph import Document, ModelError, OKGraph
from spacy_okgraph.building import update
from spacy_okgraph.errors import SkippedInputWarning, StaleModelWarning
from spacy_okgraph.model.storage import read_manifest
from spacy_okgraph.settings import Settings

PERU = Document("Peru is a country. Lima is the capital of Peru.", id="peru")


def edit_manifest(kb, **changes):
    (kb / "model" / "manifest.json").write_text(json.dumps(read_manifest(kb) | changes))


def checksums(kb):
    return {name: checksum for name, (_, checksum) in read_manifest(kb)["files"].items()}


def largest_array(kb):
    return max((kb / "model").rglob("*.npy"), key=lambda path: path.stat().st_size)


def overwrite(path, offset, data):
    content = bytearray(path.read_bytes())
    content[offset : offset + len(data)] = data
    path.write_bytes(content)


def test_build_adds_to_a_knowledge_base_and_an_open_one_goes_on_answering(kb_copy, answers):
    old = OKGraph.open(kb_copy)
    before = answers(old)
    new = OKGraph.build([PERU], kb_copy, workers=1)
    assert "Peru" in new and "Italy" in new
    assert "Peru" not in old and answers(old) == before
    assert len(list((kb_copy / "model").iterdir())) == 2


def test_same_text_again_keeps_the_model(kb_copy, world):
    before = read_manifest(kb_copy)
    OKGraph.build(world.documents, kb_copy)
    assert read_manifest(kb_copy) == before


def test_language_and_settings_are_remembered(tmp_path):
    kb = tmp_path / "kb"
    OKGraph.build(Document("Lisboa é bela."), kb, "pt", config={"word2vec": {"window": 2}})
    OKGraph.build(Document("O Porto também."), kb, config={"phrases": {"min_count": 2}})
    settings = read_manifest(kb)["settings"]
    assert (settings["word2vec"]["window"], settings["phrases"]["min_count"]) == (2, 2)
    with open_writer(kb) as writer:
        remove_sources(writer, ["<python>"])
    update(kb, Document("Braga."), train=False)
    assert CorpusStore.open(kb).tokenizer().lang == "pt"


def test_other_language_is_refused_by_build_and_by_train(kb_copy, contents):
    before = contents(kb_copy)
    with pytest.raises(InputError, match="holds language en"):
        OKGraph.build(PERU, kb_copy, "es")
    with pytest.raises(InputError, match="holds language en"):
        update(kb_copy, config={"corpus": {"lang": "es"}})
    assert contents(kb_copy) == before


@pytest.mark.integration
def test_other_tokenizer_is_refused(kb_copy):
    with pytest.raises(InputError, match="cannot take en with icu"):
        OKGraph.build(PERU, kb_copy, config={"tokenizer": {"name": "icu"}})


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ("[word2vec]\nwindows = 2", "Unknown setting word2vec.windows"),
        ("[gensim]\nwindow = 2", "Unknown setting gensim"),
        ('[word2vec]\nwindow = "wide"', "cannot be 'wide'"),
        ("[word2vec]\nwindow = 0", "must be from 1 to"),
        ("[word2vec]\nvector_size = 1000000000", "must be from 1 to 2,000"),
        ("[phrases]\nthreshold = -1", "must be from 0"),
        ('[tokenizer]\nlang = "pt"', r"belongs in the \[corpus\] block"),
        ("window = 2", "is no config file"),
    ],
)
def test_wrong_setting_is_named_before_any_work(tmp_path, config, cause):
    (tmp_path / "my.cfg").write_text(config)
    with pytest.raises(InputError, match=cause):
        OKGraph.build(PERU, tmp_path / "kb", config=tmp_path / "my.cfg")
    assert not (tmp_path / "kb").exists()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_config_as_notepad_saves_it(tmp_path, encoding):
    (tmp_path / "my.cfg").write_text("[word2vec]\nwindow = 2\n", encoding, newline="\r\n")
    assert Settings().updated(tmp_path / "my.cfg").word2vec.window == 2


@pytest.mark.parametrize("text", ["Word", "!!!", "1 2 3", "the the the the the the the the"])
def test_smallest_corpus_builds_and_answers(tmp_path, text):
    kb = OKGraph.build(Document(text), tmp_path / "kb", workers=1)
    term = text.split()[0][: 1 if text == "!!!" else None]
    assert [sentence.text for sentence in kb.evidence(term)] == [text]
    assert len(kb.expand_set([term])) <= 2 and len(kb.label_set([term])) <= 2


def test_skipped_records_are_a_warning_in_python(tmp_path):
    (tmp_path / "a.jsonl").write_text('{"text": "Good."}\n{bad\n')
    with pytest.warns(SkippedInputWarning, match=r"a\.jsonl, line 2"):
        OKGraph.build(tmp_path / "a.jsonl", tmp_path / "kb", workers=1)


def test_stale_model_answers_with_a_warning_and_never_quotes_removed_text(kb_copy, kb, answers):
    with open_writer(kb_copy) as writer:
        remove_sources(writer, ["<python>"])
    update(kb_copy, PERU, train=False)
    with pytest.warns(StaleModelWarning, match="okgraph train"):
        stale = OKGraph.open(kb_copy)
    assert answers(stale) == answers(kb)
    assert stale.evidence("Italy") == []


DAMAGE = {
    "missing array": lambda kb: largest_array(kb).unlink(),
    "empty array": lambda kb: largest_array(kb).write_bytes(b""),
    "short array": lambda kb: os.truncate(largest_array(kb), 500),
    "changed bytes": lambda kb: overwrite(largest_array(kb), 500, b"damage"),
    "broken header": lambda kb: overwrite(largest_array(kb), 12, b"((('"),
    "short manifest": lambda kb: os.truncate(kb / "model" / "manifest.json", 50),
    "other manifest": lambda kb: (kb / "model" / "manifest.json").write_text("[]"),
    "no list of files": lambda kb: edit_manifest(kb, files=None, settings={"retired": 1}),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_damaged_model_says_so(kb_copy, damage):
    DAMAGE[damage](kb_copy)
    with pytest.raises(ModelError, match=r"is damaged .* okgraph train"):
        OKGraph.open(kb_copy)


@pytest.mark.parametrize("damage", ["short manifest", "no list of files"])
def test_train_remakes_a_damaged_model(kb_copy, kb, answers, damage):
    DAMAGE[damage](kb_copy)
    update(kb_copy, workers=Workers(1))
    assert answers(OKGraph.open(kb_copy)) == answers(kb)


def test_newer_model_is_refused_by_name_and_kept(kb_copy):
    edit_manifest(kb_copy, format=99)
    for use in (OKGraph.open, update):
        with pytest.raises(StoreError, match="has format 99, and this release reads up to format 2"):
            use(kb_copy)
    assert largest_array(kb_copy).exists()


@pytest.mark.integration
def test_one_worker_gives_identical_answers_under_any_hash_seed(tmp_path, corpus_path):
    code = """
import sys
from spacy_okgraph import OKGraph
kb = OKGraph.build(sys.argv[1], sys.argv[2], workers=1)
terms, pairs = ["Italy", "Turkey"], [("Italy", "Rome"), ("Spain", "Madrid")]
print(ascii([kb.expand_set(terms, 99), kb.label_set(terms, 99), kb.evidence(*terms, k=9)]))
print(ascii([kb.expand_relation(pairs, 99), kb.complete_relation(pairs, "Kenya"), kb.label_relation(pairs)]))
"""
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", code, corpus_path, tmp_path / seed],
            env=os.environ | {"PYTHONHASHSEED": seed},
        )
        for seed in "12"
    )
    assert first == second and b"Nairobi" in first
    assert checksums(tmp_path / "1") == checksums(tmp_path / "2")
