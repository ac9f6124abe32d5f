"""A knowledge base lists the abbreviations of the text that it holds."""

import json

import pytest

from spacy_okgraph import OKGraph

KEPT = [
    "Multiple sclerosis (MS) is rare. They treat multiple sclerosis (MS) here.",
    "We used MS (mass spectrometry) on it.",
    "It holds cyclooctadiene (cod). We added cyclooctadiene (cod) later. It has cyclopentadiene (cpd).",
]


@pytest.fixture
def path(tmp_path):
    (tmp_path / "kept.jsonl").write_text("".join(json.dumps({"text": text}) + "\n" for text in KEPT))
    (tmp_path / "secret.txt").write_text("The Hidden Project (HP) began.")
    OKGraph.build([tmp_path / "kept.jsonl", tmp_path / "secret.txt"], tmp_path / "kb", workers=1)
    return tmp_path / "kb"


def test_each_meaning_is_listed_once_with_its_definitions(path):
    found = {pair.terms: pair for pair in OKGraph.open(path).abbreviations(explain=True)}
    twice, once = found["MS", "multiple sclerosis"], found["MS", "mass spectrometry"]
    assert twice.score > once.score and twice.explanation.signals == {"definitions": 2}
    assert [sentence.text for sentence in once.explanation.evidence] == [KEPT[1]]
    assert ("cod", "cyclooctadiene") in found and ("cpd", "cyclopentadiene") not in found


def test_removed_text_defines_nothing(path, okgraph):
    assert "HP     Hidden Project" in okgraph("abbreviations", path).out
    okgraph("remove", path, path.parent / "secret.txt")
    out = okgraph("abbreviations", path, "--explain", "--json").out
    assert "Hidden" not in out and len(json.loads(out)) == 3
