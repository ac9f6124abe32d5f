import json
from dataclasses import asdict

import pytest

from spacy_okgraph.cli.options import parse_pair

SEEDS = [("Italy", "Rome"), ("New Zealand", "Wellington")]
PAIRS = ["Italy=Rome", "New Zealand = Wellington"]


@pytest.mark.parametrize(
    ("arguments", "query"),
    [
        (["expand-set", "Italy", "France"], lambda kb: kb.expand_set(["Italy", "France"])),
        (["expand-set", "Monday", "--all"], lambda kb: kb.expand_set(["Monday"], k=None)),
        (
            ["expand-set", "Paris", "-k", "4", "--exclude", "Genoa", "-x", "Porto"],
            lambda kb: kb.expand_set(["Paris"], k=4, exclude=["Genoa", "Porto"]),
        ),
        (["label-set", "apple", "pear"], lambda kb: kb.label_set(["apple", "pear"])),
        (["expand-relation", *PAIRS], lambda kb: kb.expand_relation(SEEDS)),
        (
            ["expand-relation", *PAIRS, "--all", "-x", "Italy=Genoa"],
            lambda kb: kb.expand_relation(SEEDS, k=None, exclude=[("Italy", "Genoa")]),
        ),
        (["complete-relation", *PAIRS, "Spain"], lambda kb: kb.complete_relation(SEEDS, "Spain")),
        (["label-relation", *PAIRS, "-k", "2"], lambda kb: kb.label_relation(SEEDS, k=2)),
        (["evidence", "Spain", "Madrid"], lambda kb: kb.evidence("Spain", "Madrid")),
    ],
)
def test_json_has_the_fields_of_the_python_results(okgraph, kb, kb_path, arguments, query):
    command, *rest = arguments
    result = okgraph(command, kb_path, *rest, "--json")
    expected = [{k: v for k, v in asdict(answer).items() if k != "explanation"} for answer in query(kb)]
    assert (result.status, result.err) == (0, "")
    assert json.loads(result.out) == json.loads(json.dumps(expected)) != []


def test_table_has_a_row_for_each_answer(okgraph, kb, kb_path):
    header, *rows = okgraph("expand-relation", kb_path, *PAIRS, "-k", "3").out.splitlines()
    assert header.split() == ["score", "head", "tail"]
    assert [row.split() for row in rows] == [
        " ".join([f"{pair.score:.3f}", *pair.terms]).split() for pair in kb.expand_relation(SEEDS, k=3)
    ]


def test_explain_gives_signals_and_sentences(okgraph, kb_path):
    arguments = ["expand-set", kb_path, "apple", "pear", "-k", "1", "--explain"]
    (answer,) = json.loads(okgraph(*arguments, "--json").out)
    signals, evidence = answer["explanation"]["signals"], answer["explanation"]["evidence"]
    shown = okgraph(*arguments).out
    assert signals and all(name in shown for name in signals)
    assert evidence and all(sentence["text"] in shown for sentence in evidence)


def test_unknown_seed_among_known_ones_is_a_one_line_warning(okgraph, kb_path):
    result = okgraph("expand-set", kb_path, "Italy", "Frnace")
    assert result.status == 0 and "Spain" in result.out
    assert result.err.startswith("Warning: Not in the corpus: 'Frnace'") and result.err.count("\n") == 1


def test_no_evidence_is_no_failure(okgraph, kb_path):
    result = okgraph("evidence", kb_path, "zinc", "Monday")
    assert (result.status, result.out, result.err) == (0, "", "No sentence holds all the terms.\n")
    assert okgraph("evidence", kb_path, "zinc", "Monday", "--json").out == "[]\n"


def test_pairs_may_hold_an_equals_sign_or_a_third_term():
    assert parse_pair(r"E\=mc2=Einstein") == ("E=mc2", "Einstein")
    assert parse_pair("Italy=Rome=Genoa") == ("Italy", "Rome", "Genoa")


@pytest.mark.parametrize(
    ("command", "terms"),
    [
        ("expand-set", ["Italy", "France", "Germany"]),
        ("label-set", ["apple", "pear"]),
        ("expand-relation", PAIRS),
        ("evidence", ["Spain", "Madrid"]),
    ],
)
@pytest.mark.parametrize("comma", [",|", "|,|"])
def test_commas_between_terms_change_nothing(okgraph, kb_path, command, terms, comma):
    result = okgraph(command, kb_path, *comma.join(terms).split("|"))
    assert (result.out, result.err) == (okgraph(command, kb_path, *terms).out, "")


@pytest.mark.parametrize("arguments", [["Italy=Rome"], PAIRS, ["Spain", "Italy=Rome"], ["Spain"]])
def test_completion_says_where_its_head_goes(okgraph, kb_path, arguments):
    result = okgraph("complete-relation", kb_path, *arguments)
    assert result.status == 1 and "then the term to complete" in result.err


def test_algorithm_has_the_short_option_that_evaluate_has(okgraph, kb, kb_path):
    answers = json.loads(okgraph("expand-set", kb_path, "Italy", "-a", "centroid", "--json").out)
    assert [answer["text"] for answer in answers] == [t.text for t in kb.expand_set(["Italy"], algorithm="centroid")]
