import io
import json
import shutil

import pytest

from corpus_store import CorpusStore


@pytest.fixture(autouse=True)
def _in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_build_then_info_then_remove(okgraph, corpus_path, tmp_path):
    (tmp_path / "more.txt").write_text("Peru is a country.")
    result = okgraph("build", "kb", corpus_path, "more.txt", "--workers", "1")
    assert result.status == 0 and result.out.startswith("Added 151 documents (3,001 sentences")
    assert "Reading documents..." in result.err

    facts = json.loads(okgraph("info", "kb", "--json").out)
    assert (facts["language"], facts["documents"], facts["model"]) == ("en", 151, "up to date")
    assert facts["sources"] == {str(corpus_path): 150, str(tmp_path / "more.txt"): 1}

    assert okgraph("remove", "kb", "more.txt").out.startswith("Removed 1 document.")
    assert "older than the corpus" in okgraph("info", "kb").out
    assert okgraph("train", "kb", "--workers", "1").status == 0
    assert "up to date" in okgraph("info", "kb").out
    assert okgraph("evidence", "kb", "Peru").status == 1


def test_patterns_are_expanded_where_the_shell_left_them(okgraph, tmp_path):
    (folder := tmp_path / "[old]").mkdir()
    for name in ("a.txt", "b.txt", "c.md"):
        (folder / name).write_text(f"This is {name}.")
    assert okgraph("ingest", "kb", "[old]/*.txt").out.startswith("Added 2 documents")
    assert okgraph("remove", "kb", "[old]/a.t?t").out.startswith("Removed 1 document.")
    assert "no file or folder *.csv" in okgraph("ingest", "kb", "*.csv").err


def test_summary_counts_all_that_is_dropped(okgraph, tmp_path):
    records = [json.dumps({"text": text}) for text in [f"Good {'x' * 500} text.", "\u200b"]]
    (tmp_path / "a.jsonl").write_text("\n".join([*records, *["{broken"] * 25]))
    result = okgraph("ingest", "kb", "a.jsonl")
    assert result.out.splitlines() == [
        "Added 1 document (1 sentence, 3 tokens).",
        "Left out 1 empty document.",
        "Left out 1 overlong token.",
        "Skipped input in 25 places.",
    ]
    assert "a.jsonl, line 3: is not valid JSON" in result.err and "5 more" in result.err

    report = json.loads(okgraph("ingest", "kb", "a.jsonl", "--json").out)
    assert (report["added"], report["unchanged"]) == (0, 1)
    assert [skipped["line"] for skipped in report["skipped"]] == list(range(3, 28))


def test_ingest_leaves_training_for_later(okgraph, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"Oslo is a city.")))
    assert okgraph("ingest", "kb", "-").status == 0
    assert "no model yet" in okgraph("info", "kb").out
    assert "okgraph train" in okgraph("expand-set", "kb", "Oslo").err


def test_options_say_how_to_read(okgraph, tmp_path):
    (tmp_path / "data").write_text("stars;review\n5;Отличный чай.\n", encoding="koi8-r")
    options = ["--format", "csv", "--encoding", "koi8-r", "--text-column", "review", "--lang", "ru"]
    assert okgraph("ingest", "kb", "data", *options).status == 0
    store = CorpusStore.open("kb")
    assert (store.tokenizer().lang, store.sentences([1])[1].text) == ("ru", "Отличный чай.")


@pytest.mark.integration
def test_tokenizer_options_are_laid_over_the_config(okgraph, tmp_path):
    (tmp_path / "a.txt").write_text("東京大学で形態素解析を学ぶ。", encoding="utf-8")
    (tmp_path / "words.txt").write_text("形態素解析\n", encoding="utf-8")
    (tmp_path / "ja.cfg").write_text('[corpus]\nlang = "ja"\n[tokenizer]\nname = "icu"\nmode = "A"\n')
    options = ["--config", "ja.cfg", "--tokenizer", "sudachi", "--user-dictionary", "words.txt"]
    assert okgraph("ingest", "kb", "a.txt", *options).status == 0
    store = CorpusStore.open("kb")
    assert (store.tokenizer().name, store.tokenizer().settings["mode"]) == ("sudachi", "A")
    assert "形態素解析" in store.forms()


def test_stale_model_answers_with_one_line_of_warning(okgraph, kb_path, tmp_path):
    shutil.copytree(kb_path, "kb")
    (tmp_path / "more.txt").write_text("Peru is a country.")
    okgraph("ingest", "kb", "more.txt")
    result = okgraph("expand-set", "kb", "Italy", "--json")
    assert result.status == 0 and json.loads(result.out)
    assert result.err == "Warning: The model of kb is older than its corpus. Update it with: okgraph train kb\n"
