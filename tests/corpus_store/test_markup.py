import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus_store.documents import Document
from corpus_store.errors import InputError
from corpus_store.markup import strip_markup
from corpus_store.readers import pages


def paragraphs(text, markup):
    return strip_markup(Document(text, markup=markup)).text.split("\n\n")


def test_html():
    page = """<?xml version="1.0" encoding="latin-1"?><title>Cafés</title><style>p {}</style>
    <nav><a>Home</a></nav><h1>Head</h1><p>Z<b>ü</b>rich &amp;
    Bern<!-- no --><script>"<p>no"</script><ul><li>one<li><ruby>東<rt>ひがし</rt></ruby></ul>"""
    expected = Document("Head\n\nZürich & Bern\n\none\n\n東", "a", "Cafés")
    assert strip_markup(Document(page, "a", markup="html")) == expected


@pytest.mark.parametrize(
    "hidden",
    [
        "<nav><div>Menu</nav>",
        "<NAV><table><tr><td>Menu</td></tr></NAV >",
        "<nav><nav>Inner</nav><svg>Outer</nav>",
        "<noscript><div>Menu</noscript>",
        "<select><option>Menu</select>",
        '<script src="a.js"/><iframe/><svg/>',
        '<script>"<nav>"</script><!-- <nav> --><a title="<nav>"></a>',
        "<nav>",
    ],
)
def test_what_is_left_out_ends_at_its_own_end_tag(hidden):
    assert paragraphs(f"<html><p>Before</p>{hidden}<p>After</p>", "html") == ["Before", "After"]


def test_a_long_page_reads_like_a_short_one():
    part = "<h2>A</h2><table><tr><td>b<td>c<i>d</i></table><nav>x</nav><p title='>'>e &lt; <ruby>f<rt>x</ruby><p>g"
    assert paragraphs(part, "html") == ["A", "b", "cd", "e < f", "g"]
    times = pages.MAX_NESTED_TAGS // 10
    assert paragraphs(part * times, "html") == paragraphs(part, "html") * times


@pytest.mark.parametrize("declaration", ["", '<?xml version="1.0" encoding="latin-1"?>'])
@pytest.mark.parametrize("space", [" ", "&#32;", "&Tab;"])
def test_xhtml(declaration, space):
    body = f"<body><nav>Menu</nav><p>Zürich{space}<![CDATA[is <old>]]><b>.</b></p></body>"
    page = f'{declaration}<html xmlns="http://www.w3.org/1999/xhtml"><head><title/><script/></head>{body}</html>'
    assert paragraphs(page, "html") == ["Zürich is <old>."]


def test_other_xml_keeps_its_fields_apart():
    feed = """<?xml version="1.0"?><rss><title>News</title><item><title>One</title>
    <description><![CDATA[<p>Rome is <b>old</b>.</p><script>]]></description><author>Desk</author></item>
    <item><abstract>CO<sub>2</sub> &amp; air</abstract><author>Desk</author></item></rss>"""
    document = strip_markup(Document(feed, markup="html"))
    assert document.title == "News"
    assert document.text.split("\n\n") == ["News", "One", "Rome is old.", "Desk", "CO2 & air", "Desk"]
    assert paragraphs('<?xml version="1.0"?><rss><a>R&D</a><b><![CDATA[Desk]]></b>', "html") == ["R&D", "Desk"]


@pytest.mark.parametrize("tag", [*(f"<{name}>" for name in sorted(pages.RAW_TEXT | pages.LEFT_OUT)), "<pre>", "<!--"])
@pytest.mark.parametrize("sentence", ["Use {} here.", "{} is a tag.", "- {} is a tag.", "<div>Use {} here.</div>"])
def test_a_tag_named_in_markdown_is_a_word(tag, sentence):
    closing = "-->" if tag == "<!--" else tag.replace("<", "</")
    found = paragraphs(f"{sentence.format(tag)}\n\nIt *ends* at `{closing}` too.\n\n```\ncode\n```\nEnd", "markdown")
    assert tag in found[0]
    assert found[1:] == [f"It ends at {closing} too.", "End"]


def test_closed_html_in_markdown_is_markup():
    text = "<!-- a\n\nb -->\n<style>\np {}\n\n</style>\n\nA <svg><text>x</text></svg>b<!-- c -->\n\n<!-- d --> C"
    assert paragraphs(text, "markdown") == ["A b", "C"]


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


@pytest.mark.parametrize(
    ("wikitext", "expected"),
    [
        ("Ha {{formatnum:1200}} abitanti dal {{data|3|marzo|1861}}.", "Ha 1200 abitanti dal 3 marzo 1861."),
        ("Es {{química|C|O|2}} en {{bandera|Perú}}, o {{idioma|qu|Piruw}}.", "Es CO2 en Perú, o Piruw."),
        ("{{tsl|en|A|甲}}是{{le|乙|B}}的{{efn|注}}城市。", "甲是乙的城市。"),
        ("It is&nbsp;{{val|5}} or ''{{nowrap|1=a = {{b|c}}}}''.", "It is\xa05 or a = c."),
        ("A,<ref name=x/>{{page|28}} ''b''{{note|Why.}} c {{by|Lee|2001}}.", "A, b c."),
        ("Rom ({{Laut|ˈʁoːm}}, {{Ton|Rom.ogg|hören}}) ist {{Netz|https://a.de}} alt.", "Rom ist alt."),
        ("{{Siehe|B}}\n{{Haupt|C}}Ein Ort.\n* {{Datenbank|4711}}\n{{Kasten|D\n|E}} Ja.", "Ein Ort. Ja."),
        ("* {{lingua|fr|la mer}}\n* {{lang-de|das Meer}}", "la mer das Meer"),
        ("Près d'{{unité|1|km}}.", "Près d'1 km."),
        ("Ort. [[Kat:Ort]]\n[[Kat:Dorf|B]]\n[[Bild:A: B.xcf|mini|Foto]]", "Ort."),
        ("__БЕЗ_ОГЛАВЛЕНИЯ__ __目次__ Call __init__.", "Call __init__."),
    ],
)
def test_wikitext_is_judged_by_its_shape_in_any_language(wikitext, expected):
    assert " ".join(paragraphs(wikitext, "wikitext")) == expected


@pytest.mark.parametrize("markup", ["html", "markdown", "wikitext"])
@pytest.mark.parametrize(
    ("opening", "closing"),
    [("<div>", "</b>"), ("{{a|", ""), ("[[a", "]]"), ("<ref>", ""), ("*a **a ", " a** a*"), ("<nav>", "</svg>")],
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
