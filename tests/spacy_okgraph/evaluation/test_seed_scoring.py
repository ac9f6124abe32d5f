"""A seed file on labelled text. The gold is what `annotate` wrote, so no test depends on how good the tagger is."""

import json
import tomllib
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin

from corpus_store.errors import InputError
from spacy_okgraph import evaluate
from spacy_okgraph.cli import main
from spacy_okgraph.evaluation.query import GoldWarning

SEEDS = """
[[sets]]
label = "COUNTRY"
seeds = ["Italy", "France", "Germany"]

[[relations]]
label = "capital"
seeds = [["Italy", "Rome"], ["France", "Paris"]]
"""
COUNTRIES = {"sets": tomllib.loads(SEEDS)["sets"]}
TREATY = "The government of Italy signed a treaty."
ITALY = {"start": 18, "end": 23, "label": "COUNTRY"}


@pytest.fixture(scope="module")
def folder(kb_path, world, tmp_path_factory):
    folder = tmp_path_factory.mktemp("labelled")
    (folder / "seeds.toml").write_text(SEEDS)
    texts = write(*({"text": document.text} for document in world.documents[:8]), path=folder / "texts.jsonl")
    for name in "gold.jsonl", "gold.spacy":
        arguments = "annotate", kb_path, texts, "--seeds", folder / "seeds.toml", "-o", folder / name
        assert main(list(map(str, arguments))) == 0
    return folder


@pytest.fixture(autouse=True)
def _in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(*records, path=Path("gold.jsonl")):
    path.write_text("\n".join(map(json.dumps, records)))
    return path


@pytest.mark.parametrize("name", ["gold.jsonl", "gold.spacy"])
def test_what_annotate_wrote_scores_1(kb, folder, name):
    report = evaluate(kb, folder / name, seeds=folder / "seeds.toml", errors=5)
    for section in report.spans, report.triples:
        assert section.overall.gold > 3 and section.overall.f1 == section.overall.overlap_f1 == 1
        assert (section.documents, section.wrong, section.missed) == (8, [], [])


def test_one_run_gives_what_annotate_finds_at_another_threshold(kb_path, folder, okgraph):
    seeds = "--seeds", folder / "seeds.toml"
    annotated = okgraph("annotate", kb_path, folder / "texts.jsonl", *seeds, "--threshold", 0.9).out
    result = okgraph("evaluate", kb_path, folder / "gold.jsonl", *seeds, "--threshold", 0.25, "--json")
    for kind in "spans", "triples":
        section = json.loads(result.out)[kind]
        found = {each["threshold"]: each["found"] for each in section["by_threshold"]}
        assert found[0.9] == sum(len(json.loads(line)[kind]) for line in annotated.splitlines())
        assert found[section["threshold"]] == found[0.25] == section["overall"]["found"]


def test_tables_of_a_corrected_file(kb_path, folder, okgraph):
    strange = "[bold]\x1b[2J\ud800"
    gold = write(
        {"text": TREATY, "spans": [ITALY, {"start": 33, "end": 39, "label": "DEAL"}]},
        {"text": TREATY, "spans": []},
        {"text": TREATY, "spans": [], "answer": "reject"},
        {"text": TREATY},
        {"text": "", "spans": []},
        {"text": strange, "spans": [ITALY | {"start": 0, "end": len(strange)}]},
    )
    result = okgraph("evaluate", kb_path, gold, "--seeds", folder / "seeds.toml", "--errors", 3)
    rows = [" ".join(line.split()) for line in result.out.splitlines()]
    assert rows[0].startswith("Spans in 4 documents") and "Triples" not in result.out
    assert "(all) 2 2 1 0.500 0.500 0.500 0.500" in rows
    assert "1 COUNTRY Italy gold.jsonl, line 2" in rows
    assert "1 COUNTRY [bold]\\x1b[2J\ufffd gold.jsonl, line 6" in rows
    assert "seed file lacks: 'DEAL'" in result.err and "'capital', so triples are not scored" in result.err


def test_spans_may_overlap_only_if_the_gold_has_overlaps(kb, monkeypatch):
    found = [ITALY | {"score": 1.0}, ITALY | {"start": 4, "score": 0.99}]
    monkeypatch.setattr("spacy_okgraph.evaluation.seed_scoring.as_record", lambda doc: {"spans": found})
    flat, nested = {"text": TREATY, "spans": [ITALY]}, {"text": TREATY, "spans": found}
    assert evaluate(kb, write(flat, flat), seeds=COUNTRIES).spans.overall.found == 2
    assert evaluate(kb, write(flat, nested), seeds=COUNTRIES).spans.overall.found == 4


def test_a_span_on_tokens_without_entity_tags_is_not_judged(kb):
    whole, partial = spacy.blank("en").pipe([TREATY] * 2)
    whole.ents = [whole.char_span(18, 23, "COUNTRY")]
    partial.set_ents([partial.char_span(33, 39, "DEAL")], default="missing")
    DocBin(docs=[whole, partial]).to_disk("gold.spacy")
    with pytest.warns(GoldWarning, match="DEAL"):
        spans = evaluate(kb, "gold.spacy", seeds=COUNTRIES).spans
    assert (spans.documents, spans.overall.found, spans.left_out) == (2, 1, {"DEAL": 1})


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ({"text": TREATY}, "has no labels"),
        ({"text": TREATY, "spans": [], "triples": []}, "has no labels"),
        ({"text": TREATY, "spans": [ITALY | {"label": "GPE"}]}, "the gold has 'GPE', and the seed file 'COUNTRY'"),
    ],
)
def test_gold_with_nothing_to_score(kb, record, message):
    with pytest.raises(InputError, match=message):
        evaluate(kb, write(record), seeds=COUNTRIES)


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["gold.jsonl"], 1, "Name the seed file"),
        (["gold.spacy", "--seeds", 5], 1, "Name the seed file"),
        (["gold.jsonl", "--errors", 5], 2, "needs a seed file"),
        (["gold.jsonl", "--seeds", "seeds.toml", "-a", "centroid"], 2, "--algorithm"),
        (["absent.jsonl", "--seeds", "seeds.toml"], 1, "no file or folder absent.jsonl"),
    ],
)
def test_the_two_uses_are_told_apart(kb_path, folder, okgraph, monkeypatch, arguments, status, message):
    monkeypatch.chdir(folder)
    result = okgraph("evaluate", kb_path, *arguments)
    assert result.status == status and message in result.err
