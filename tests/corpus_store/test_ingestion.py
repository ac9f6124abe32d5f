import json
import multiprocessing
import os
import signal
import sys

import pytest

from corpus_store import (
    CorpusStore,
    Document,
    InputError,
    StoreError,
    TokenizerSpec,
    Workers,
    ingest,
    ingestion,
    open_writer,
    remove_sources,
    shards,
)

ENGLISH = TokenizerSpec.for_language("en")


class Folder:
    """A user's folder, with a store in it."""

    def __init__(self, path):
        self.path, self.kb = path, path / "kb"

    def write(self, name, *texts):
        (self.path / name).parent.mkdir(exist_ok=True)
        (self.path / name).write_text("\n".join(json.dumps({"text": text}) for text in texts))
        return self.path / name

    def ingest(self, *sources, tokenizer=ENGLISH, **options):
        with open_writer(self.kb, create=True) as writer:
            return ingest(writer, sources, tokenizer, **{"workers": Workers(1)} | options)

    def remove(self, *sources):
        with open_writer(self.kb) as writer:
            return remove_sources(writer, sources)

    def texts(self):
        return [sentence.text for sentence in CorpusStore.open(self.kb).sentences(range(100)).values()]

    def revision(self):
        return CorpusStore.open(self.kb).metadata()["revision"]


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path)


@pytest.fixture
def tokenized(monkeypatch):
    """The texts that have been tokenized, each in a shard of its own."""
    texts = []

    def spy(entries, spec):
        texts.extend(entry.document.text for entry in entries)
        return shards.tokenize_shard(entries, spec)

    monkeypatch.setattr(ingestion, "tokenize_shard", spy)
    monkeypatch.setattr(shards, "SHARD_BYTES", 1)
    return texts


def test_adding_keeps_the_old_text_and_tokenizes_only_the_new(folder, tokenized):
    first = folder.write("a.jsonl", "One.", "Two.")
    folder.ingest(first)
    before = folder.revision()
    report = folder.ingest(first, folder.write("b.jsonl", "Three."), Document("Four. Five."))
    assert (report.added, report.unchanged, report.sentences, report.tokens) == (2, 2, 3, 6)
    assert tokenized == ["One.", "Two.", "Three.", "Four. Five."]
    assert folder.texts() == ["One.", "Two.", "Three.", "Four.", "Five."] and folder.revision() != before


def test_same_file_again_changes_nothing_however_it_is_named(folder, contents, monkeypatch):
    file = folder.write("texts/a.jsonl", "One.", "One.", "Two.")
    folder.ingest(file)
    before = contents(folder.kb), folder.revision()
    monkeypatch.chdir(folder.path)
    report = folder.ingest("texts", "texts/../texts/a.jsonl", file)
    assert (report.added, report.unchanged, report.removed) == (0, 3, 0)
    assert (contents(folder.kb), folder.revision()) == before


def test_edited_file_replaces_its_earlier_text(folder, tokenized):
    folder.ingest(folder.write("a.jsonl", "Old.", "Kept."), folder.write("b.jsonl", "Other."))
    report = folder.ingest(folder.write("a.jsonl", "New.", "Newer.", "Kept."))
    assert (report.added, report.unchanged, report.removed) == (2, 1, 1)
    assert folder.texts() == ["Kept.", "Other.", "New.", "Newer."] and tokenized.count("Kept.") == 1
    assert CorpusStore.open(folder.kb).sentences([2])[2].document == "a.jsonl:3"


def test_file_that_fails_to_read_keeps_its_earlier_text(folder):
    folder.ingest(file := folder.write("a.jsonl", "One."))
    file.write_bytes(b"\x1f\x8b cut short")
    with pytest.raises(InputError, match="Cannot read"):
        folder.ingest(file)
    assert folder.texts() == ["One."]


def test_mistyped_path_is_refused_before_any_file_is_read(folder, tokenized):
    with pytest.raises(InputError, match="no file or folder"):
        folder.ingest(folder.write("a.jsonl", "One.", "Two.", "Three."), folder.path / "typo.txt")
    assert not tokenized


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems have no such names.")
def test_file_name_in_a_legacy_encoding(folder):
    file = folder.write(os.fsdecode(b"caf\xe9.jsonl"), "One.")
    assert (folder.ingest(file).added, folder.remove(file)) == (1, 1)


def test_sentence_ids_are_never_reused(folder):
    folder.ingest(file := folder.write("a.jsonl", "Old."))
    folder.remove(file)
    folder.ingest(Document("New."))
    assert CorpusStore.open(folder.kb).sentences([1]) == {}


def test_documents_from_python_add_up(folder):
    for text in ("One.", "Two.", "One."):
        folder.ingest(Document(text))
    assert folder.texts() == ["One.", "Two."]
    assert folder.remove("<python>") == 2


def test_removal_takes_a_deleted_file_or_a_folder(folder):
    files = [folder.write(name, f"In {name}") for name in ("a.jsonl", "sub/b.jsonl", "sub2/c.jsonl")]
    folder.ingest(*files)
    files[0].unlink()
    assert folder.remove(files[0], folder.path / "sub") == 2
    assert folder.texts() == ["In sub2/c.jsonl"]
    assert CorpusStore.open(folder.kb).sources() == {str(files[2]): 1}


def test_removal_of_an_unknown_source_removes_nothing(folder):
    folder.ingest(file := folder.write("a.jsonl", "One."))
    with pytest.raises(InputError, match=r"no text from 'typo\.jsonl"):
        folder.remove(file, "typo.jsonl")
    assert folder.texts() == ["One."]


def test_removal_of_an_empty_name_does_not_mean_the_working_folder(folder, monkeypatch):
    folder.ingest(folder.write("a.jsonl", "One."))
    monkeypatch.chdir(folder.path)
    with pytest.raises(InputError, match="no text from"):
        folder.remove("")
    assert folder.texts() == ["One."]


def test_text_that_two_files_share_stays_until_both_are_removed(folder):
    folder.ingest(first := folder.write("a.jsonl", "Shared."), second := folder.write("b.jsonl", "Shared."))
    assert (folder.remove(first), folder.texts()) == (0, ["Shared."])
    assert (folder.remove(second), folder.texts()) == (1, [])


def test_removed_text_leaves_the_file_once_it_is_purged(folder):
    folder.ingest(secret := folder.write("a.jsonl", "Xanadu plan. " * 5), Document("Other text."))
    with open_writer(folder.kb) as writer:
        writer.save_counts([("xanadu plan", "Xanadu plan", 2, 5, True)])
        remove_sources(writer, [secret])
        writer.purge()
    assert b"anadu" not in (folder.kb / "corpus.sqlite").read_bytes()


def test_other_language_is_refused(folder):
    folder.ingest(Document("One."))
    with pytest.raises(InputError, match=r"holds language en .* cannot take pt"):
        folder.ingest(Document("Dois."), tokenizer=TokenizerSpec.for_language("pt"))
    assert folder.texts() == ["One."]


@pytest.mark.parametrize(
    ("text", "cause"), [("北京是中国的首都。" * 50, "--lang zh"), ("Bad \ud800.", "not valid Unicode")]
)
def test_refused_text_leaves_no_folder(folder, text, cause):
    with pytest.raises(InputError, match=cause):
        folder.ingest(Document(text))
    assert not folder.kb.exists()


def test_interrupted_run_resumes_without_tokenizing_again(folder, tokenized):
    texts = ["One.", "Two.", "Three.", "Four."]

    def interrupt(stage, done, total):
        if done == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        folder.ingest(folder.write("a.jsonl", *texts), progress=interrupt)
    assert folder.texts() == texts[:2]
    folder.ingest(folder.path / "a.jsonl")
    assert folder.texts() == tokenized == texts


def test_store_is_the_same_wherever_shards_end(tmp_path, corpus_path, contents, monkeypatch):
    Folder(tmp_path / "whole").ingest(corpus_path)
    monkeypatch.setattr(shards, "SHARD_BYTES", 10_000)
    Folder(tmp_path / "cut").ingest(corpus_path)
    assert contents(tmp_path / "whole" / "kb") == contents(tmp_path / "cut" / "kb")


@pytest.mark.integration
def test_pool_stores_what_one_worker_does(tmp_path, corpus_path, contents, monkeypatch):
    monkeypatch.setattr(shards, "SHARD_BYTES", 10_000)
    for count in (1, 2):
        Folder(tmp_path / str(count)).ingest(corpus_path, workers=Workers(count))
    assert contents(tmp_path / "1" / "kb") == contents(tmp_path / "2" / "kb")


@pytest.mark.integration
def test_death_of_a_worker_is_one_line():
    with pytest.raises(StoreError, match="A worker process died"):
        list(Workers(2).map(lambda _: os.kill(os.getpid(), signal.SIGKILL), range(2)))


def test_daemon_process_does_the_work_itself(monkeypatch):
    monkeypatch.setattr(multiprocessing.current_process(), "daemon", True)
    assert set(Workers(2).map(lambda _: os.getpid(), range(3))) == {os.getpid()}
