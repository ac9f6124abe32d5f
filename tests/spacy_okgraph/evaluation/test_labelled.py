"""Reading labelled text."""

import json
import pickle

import pytest
import spacy
from spacy.tokens import DocBin, Span

from corpus_store.errors import InputError
from spacy_okgraph.evaluation.labelled_files import read_labelled
from spacy_okgraph.evaluation.query import GoldWarning

TEXT = "Né 🙂 in Rome, Italy or Rome."
SPAN = {"start": 14, "end": 19, "label": "COUNTRY"}
TRIPLE = {"predicate": "capital", "subject_chars": [14, 19], "object_chars": [8, 12]}
RECORD = {"text": TEXT, "spans": [SPAN], "triples": [TRIPLE]}
LABELS = {("COUNTRY", 14, 19)}, {("capital", 14, 19, 8, 12)}


def labels(path, spans_key=None):
    return [(each.spans, each.triples) for each in read_labelled(path, spans_key)]


def lines(path, *records):
    path.write_text("\n".join(each if isinstance(each, str) else json.dumps(each) for each in records), "utf-8")
    return path


@pytest.mark.parametrize(
    "record",
    [
        RECORD | {"answer": "accept", "spans": [SPAN, SPAN, SPAN | {"start": 0, "answer": "reject"}]},
        RECORD | {"spans": [SPAN | {"start": 13, "end": 20, "text": " Italy "}]},
        RECORD | {"triples": [{"subject": "Italy", "predicate": "capital", "object_chars": [8, 12]}]},
    ],
)
def test_corrected_records_equal_clean_ones(tmp_path, record):
    assert labels(lines(tmp_path / "gold.jsonl", record, "", RECORD | {"answer": "ignore"})) == [LABELS]


@pytest.mark.parametrize(("name", "encoding"), [("gold.json", "utf-16"), ("gold.txt", "utf-8-sig")])
def test_files_as_editors_save_them(tmp_path, name, encoding):
    (tmp_path / name).write_text(json.dumps(RECORD, indent=2, ensure_ascii=False), encoding, newline="\r\n")
    assert labels(tmp_path / name) == [LABELS]


def test_a_missing_key_is_not_an_empty_list(tmp_path):
    path = lines(tmp_path / "gold.jsonl", {"text": TEXT, "spans": []}, {"text": TEXT, "triples": []})
    assert labels(path) == [(set(), None), (None, set())]


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ('{"text": "cut', "not valid JSON"),
        ({"spans": []}, 'no "text"'),
        ({"task": "expand_set"}, "leave out the seed file"),
        (RECORD | {"spans": [[14, 19, "COUNTRY"]]}, "list of objects"),
        (RECORD | {"spans": [{"label": "COUNTRY"}]}, 'needs "start" and "end"'),
        (RECORD | {"spans": [SPAN | {"end": 99}]}, "14-99 lies outside the text"),
        (RECORD | {"spans": [SPAN | {"start": -5}]}, "outside the text"),
        (RECORD | {"spans": [SPAN | {"end": 3}]}, "covers no text"),
        (RECORD | {"spans": [SPAN | {"end": "19"}]}, "whole numbers"),
        (RECORD | {"spans": [SPAN | {"label": ""}]}, '"label" is missing'),
        (RECORD | {"spans": [SPAN | {"text": "Rome"}]}, "given as 'Rome', but the text there is 'Italy'"),
        (RECORD | {"triples": [TRIPLE | {"subject": "Spain"}]}, "subject at 14-19 is given as 'Spain'"),
        (RECORD | {"triples": [{"subject": "Italy", "predicate": "capital", "object": "Rome"}]}, "'Rome' 2 times"),
    ],
)
def test_a_broken_record_is_named_by_its_line(tmp_path, record, message):
    with pytest.raises(InputError, match=rf"gold\.jsonl, line 3: .*{message}"):
        labels(lines(tmp_path / "gold.jsonl", RECORD, "", record))


def test_a_docbin_gives_its_group_or_else_its_entities(tmp_path):
    grouped, tagged, bare = spacy.blank("en").pipe(["Rome in Italy"] * 3)
    grouped.ents = []
    tagged.ents = [Span(tagged, 0, 1, "CITY")]
    grouped.spans["okgraph"], grouped.spans["sc"] = [Span(grouped, 2, 3, "COUNTRY")], [Span(grouped, 0, 3, "ALL")]
    DocBin(docs=[grouped, tagged, bare]).to_disk(path := tmp_path / "gold.spacy")
    assert labels(path) == [({("COUNTRY", 8, 13)}, None), ({("CITY", 0, 4)}, None), (None, None)]
    assert [spans for spans, _ in labels(path, "sc")] == [{("ALL", 0, 13)}, None, None]
    assert [spans for spans, _ in labels(path, "ents")] == [set(), {("CITY", 0, 4)}, None]
    with pytest.raises(InputError, match=r"no Doc has the span group 'gold'.* okgraph, sc, ents"):
        labels(path, "gold")


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("gold.spacy", pickle.dumps([RECORD]), "not a whole DocBin"),
        ("gold.spacy", DocBin().to_bytes()[:-8], "not a whole DocBin"),
        ("gold.csv", b"country,Italy\n", "neither a DocBin nor JSON Lines"),
    ],
)
def test_other_files_are_refused(tmp_path, name, data, message):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(InputError, match=f"{name}: .*{message}"):
        labels(tmp_path / name)


def test_a_folder(tmp_path):
    lines(tmp_path / "a.jsonl", RECORD)
    lines(tmp_path / "b.ndjson", RECORD)
    lines(tmp_path / "README.md", "Notes")
    with pytest.warns(GoldWarning, match=r"Left out .*README\.md"):
        assert labels(tmp_path) == [LABELS] * 2
