import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus_store.documents import Document
from corpus_store.errors import InputError
from corpus_store.markup import strip_markup


def paragraphs(text, markup):
    return strip_markup(Document(text, markup=markup)).text.split("\n\n")


def test_html():
    page = """<?xml version="1.0" encoding="latin-1"?><title>Cafés</title><style>p {}</style>
    <nav><a>Home</a></nav><h1>Head</h1><p>Z<b>ü</b>rich &amp;
    Bern<!-- no --><script>"<p>no"</script><ul><li>one<li><ruby>東<rt>ひがし</rt></ruby></ul>"""
    expected = Document("Head\n\nZürich & Bern\n\none\n\n東", "a", "Cafés")
    assert strip_markup(Document(page, "a", markup="html")) == expected


def test_markdown():
    text = "# Head\n\nA *b*\n[c](http://x)[^1] `d`![e](f.png)\n\n```\ncode\n```\n- g\n\n|h|i|\n|-|-|\n\n[^1]: j"
    assert paragraphs(text, "markdown") == ["Head", "A b c d", "g", "h", "i", "j"]


def test_titles():
    def title(text, given=None):
        return strip_markup(Document(text, title=given, markup="markdown")).title

    assert title("Intro\n\n## First\n# Second") == "First"
    assert title('---\ndate: 1\ntitle: "Mine"\n---\n# First') == "Mine"
    assert title("# First", "Given") == "Given"
    assert title("Text") is None


@pytest.mark.parametrize(
    ("wikitext", "expected"),
    [
        ("'''A''' is a [[b|c]] of [[d]]s.", ["A is a c of ds."]),
        ("{{Infobox|a={{b|c}}\n|d=e}}\nA<ref name=x/> b<ref>{{c}}</ref>.<!-- {{ -->", ["A b."]),
        ("A\n{| x\n|-\n| b\n{|\n| c\n|}\n|}\nD", ["A", "D"]),
        ("[[Datei:a.jpg|mini|A [[b]] [http://c d]]]E [[Category:F|g]][[de:H]]", ["E"]),
        ("[[Star Trek: Voyager]], [[wikt:a|b]], [http://c d [[e]]]", ["Star Trek: Voyager, b, d e"]),
        ("== A ==\nB\nc\n* d\n*# e", ["A", "B c", "d", "e"]),
        ("A ({{IPA|x}}; {{lang|fr|[[b|c]]}}) is {{convert|5|km|mi}} ({{y}}).", ["A (c) is 5 km."]),
        ("<nowiki>[[a]]</nowiki> &amp; H<sub>2</sub>O<math>{{x}</math>", ["[[a]] & H2O"]),
        ("-{zh-hans:计算机;zh-hant:電腦}-和-{台}-", ["计算机和台"]),
        ("A {{unclosed [[b]]\n\nC <ref>d", ["A unclosed b", "C d"]),
    ],
)
def test_wikitext(wikitext, expected):
    assert paragraphs(wikitext, "wikitext") == expected


@pytest.mark.parametrize("markup", ["html", "markdown", "wikitext"])
@pytest.mark.parametrize(
    ("opening", "closing"),
    [("<div>", "</b>"), ("{{a|", ""), ("[[a", "]]"), ("<ref>", ""), ("*a **a ", " a** a*")],
)
def test_text_survives_endless_nesting(markup, opening, closing):
    found = paragraphs(f"Start\n\n{opening * 10_000}{closing * 10_000}\n\nEnd", markup)
    assert found[0].startswith("Start")
    assert found[-1].endswith("End")


@settings(derandomize=True, deadline=None)
@given(st.text("<>[]{}|=*'&#;:/!-ab \n\0é"), st.sampled_from(["html", "markdown", "wikitext"]))
def test_any_input_gives_plain_paragraphs(text, markup):
    document = strip_markup(Document(text, markup=markup))
    assert document.markup is None
    assert document.text == document.text.strip()
    assert "\n" not in document.text.replace("\n\n", "")


def test_plain_text_is_untouched_and_unknown_markup_refused():
    assert strip_markup(Document(" <b> ")) == Document(" <b> ")
    with pytest.raises(InputError, match="latex"):
        strip_markup(Document("a", markup="latex"))
