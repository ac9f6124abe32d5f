import json
import sys
import unicodedata

from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_okgraph import Term
from spacy_okgraph.cli.output import print_json, print_table, printable
from spacy_okgraph.cli.progress import progress_bar

AWKWARD = "[bold]a[/] :smile: \x1b[2J\x9b31m\x07\u202e"


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.text(st.characters(categories=["Cc", "Cs", "Z", "L"])))
def test_printable_text_is_one_line_without_controls(text):
    shown = printable(text)
    assert len(shown.splitlines()) <= 1
    assert not {unicodedata.category(character) for character in shown} & {"Cc", "Cs"}


def test_table_shows_markup_and_escapes_as_text(capsys):
    print_table(["term"], [[AWKWARD]])
    assert capsys.readouterr().out.splitlines()[1] == r"[bold]a[/] :smile: \x1b[2J\x9b31m\x07\u202e"


def test_columns_line_up_whatever_the_width_of_their_characters(capsys):
    print_table(["head", "count"], [["中国人", 1200], ["e\u0301te\u0301", 5]])
    assert capsys.readouterr().out.splitlines() == [
        "head    count",
        "中国人  1,200",
        "e\u0301te\u0301         5",
    ]


def test_json_keeps_the_exact_text_and_writes_no_control(capsys):
    print_json([Term(f"北京 {AWKWARD}", 0.5)])
    out = capsys.readouterr().out
    assert json.loads(out) == [{"text": f"北京 {AWKWARD}", "score": 0.5}]
    assert "北京" in out and out.rstrip("\n").isprintable()


def test_log_gets_one_line_for_each_stage(capsys):
    with progress_bar() as progress:
        progress("Reading", 1, None), progress("Reading", 2, None), progress("Training", 0, 3)
    assert capsys.readouterr() == ("", "Reading...\nTraining...\n")


def test_terminal_gets_a_bar(capsys, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    with progress_bar() as progress:
        progress("Reading [b]", 1200, 5000)
    out, err = capsys.readouterr()
    assert not out and "Reading [b]" in err and "1,200/5,000" in err
