import bz2
import csv
import gzip
import io
import json
import lzma
import sys
from importlib.metadata import EntryPoint, EntryPoints
from pathlib import Path
from types import SimpleNamespace

import catalogue
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus_store.documents import Document, Skipped
from corpus_store.errors import InputError, MissingExtraError
from corpus_store.readers import ReadOptions, dialects, find_files, json_records, read_file, source, text

RECORDS = [
    {"id": "1", "title": "Zürich", "text": 'A city, a "canton"; a lake.\nIt is naïve.'},
    {"id": "2", "title": "B", "text": "São Paulo is big."},
]
DOCUMENTS = [Document(record["text"], record["id"], record["title"]) for record in RECORDS]
JSONL = "".join(json.dumps(record) + "\n" for record in RECORDS)
DUMP = """<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.10/">
<siteinfo><namespaces><namespace key="14">Kategorie</namespace></namespaces></siteinfo>
<page><title>Bern</title><ns>0</ns><id>7</id><revision><id>1</id><text>Old</text></revision>
<revision><id>2</id><text>Stadt [[Kategorie:Ort|B]]</text></revision></page>
<page><title>Berne</title><ns>0</ns><id>8</id><redirect/><revision><text>#WEITER</text></revision></page>
<page><title>Kategorie:Ort</title><ns>14</ns><id>9</id><revision><text>Orte</text></revision></page>
</mediawiki>"""


@pytest.fixture
def read(tmp_path):
    def read(name, content, **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(read_file(path, ReadOptions(**options)))

    return read


def table(delimiter, records=RECORDS, **options):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter, **options).writerows([records[0], *map(dict.values, records)])
    return file.getvalue()


def outline(items):
    """The texts of documents, and the lines of skipped records."""
    return [item.line if isinstance(item, Skipped) else item.text for item in items]


def pipe(monkeypatch, data):
    class Pipe(io.BytesIO):
        def seekable(self):
            return False

    monkeypatch.setattr(sys, "stdin", SimpleNamespace(buffer=Pipe(data)))
    return list(read_file(Path("-"), ReadOptions()))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", JSONL),
        ("a.json", JSONL),
        ("export", JSONL),
        ("a.json", json.dumps(RECORDS)),
        ("a.jsonl", json.dumps(RECORDS, indent=2)),
        ("a.json", "\n".join(json.dumps(record, indent=2) for record in RECORDS)),
        ("a.jsonl.gz", gzip.compress(JSONL.encode())),
        ("a.jsonl.bz2", bz2.compress(JSONL[:20].encode()) + bz2.compress(JSONL[20:].encode())),
        ("A.JSONL.XZ", lzma.compress(JSONL.encode("utf-16"))),
        ("a.csv", table(",")),
        ("a.csv", "sep=;\n" + table(";")),
        ("a.csv", "Our texts;;\n;;\n" + table(";").replace("text", " Text ")),
        ("a.tsv", table("\t")),
        ("a.tsv", table("\t", quoting=csv.QUOTE_ALL).encode("utf-16")),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "bytes",
)
def test_records_read_the_same_however_saved(read, name, content):
    assert read(name, content) == DOCUMENTS


@pytest.mark.parametrize(
    ("encoding", "content"),
    [
        *((name, "Zürich 東京 😀\n") for name in ["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
        ("utf-8", "Escapes such as +AGE- and ~{ab~} stay, and so does a stray \0.\n"),
        ("utf-8", '<meta charset="latin-1"> é\n'),
        ("utf-16-le", "There is no byte order mark in Zürich.\n"),
        ("utf-16-be", "Москва является столицей России.\n"),
        ("utf-16-le", "東京は日本の首都です。\n"),
        ("cp1252", "It’s a “café” in São Paulo.\n"),
        ("cp1251", "Москва является столицей России.\n"),
        ("gbk", "北京是中华人民共和国的首都。\n"),
        ("big5", "臺北是一個很大的城市，人口眾多。\n"),
        ("cp932", "東京は日本の首都です。\n"),
        ("cp949", "서울은 대한민국의 수도이다.\n"),
        ("cp874", "กรุงเทพเป็นเมืองหลวงของประเทศไทย\n"),
    ],
)
def test_encodings_and_line_ends(read, encoding, content):
    assert read("a.txt", content.replace("\n", "\r\n").encode(encoding)) == [Document(content, "a.txt")]


def test_a_macintosh_table(read):
    assert outline(read("a.csv", "text\rThe café is in Zürich.\r".encode("mac_roman"))) == ["The café is in Zürich."]


def test_encoding_can_be_given(read):
    assert outline(read("a.txt", "é".encode(), encoding="latin-1")) == ["Ã©"]


def test_utf8_character_across_the_end_of_the_sample(read):
    content = "a" * (source.SAMPLE_BYTES - 1) + "é"
    assert "".join(outline(read("a.txt", content))) == content


def test_bad_bytes_are_reported_and_the_rest_is_kept(read):
    assert outline(read("a.txt", "Zürich café\n".encode() + b"\xff\nend")) == [2, "Zürich café\n\nend"]
    assert outline(read("a.jsonl", b'{"text": "a"}\n{"text": "\xe9"}', encoding="utf-8")) == ["a", 2]
    assert outline(read("a.csv", b"text\n\xe9\nb", encoding="utf-8")) == [2, "b"]


def test_broken_json_records_are_skipped_with_their_line(read):
    lines = ['{"id": 1}', '{"text": "a"}', "", '{"text": ', "3", '{"text": null}', "[" * 100_000, '"b"']
    items = read("a.jsonl", "\n".join(lines))
    assert outline(items) == [1, "a", 4, 5, 6, 7, "b"]
    assert items[1].id == "a.jsonl:2"
    assert "a.jsonl, line 4: is not valid JSON" in str(items[2])


def test_lone_surrogates_are_replaced(read):
    items = read("a.jsonl", r'{"id": "\ud800", "title": "\udcff", "text": "a\udcff \ud83d\ude00"}')
    assert items == [Document("a\ufffd 😀", "\ufffd", "\ufffd")]


def test_json_array_is_streamed_with_line_numbers(read, monkeypatch):
    monkeypatch.setattr(json_records, "SAMPLE_BYTES", 7)
    items = read("a.json", "[\n" + ",\n".join(json.dumps({"text": "x" * n}) for n in range(50)) + "\n]\n")
    assert outline(items) == [2, *("x" * n for n in range(1, 50))]
    assert items[-1].id == "a.json:51"


def test_broken_rows_are_skipped_with_their_line(read):
    assert outline(read("a.csv", 'id,text\n1,a,b\n2,"c"d\n3,\n4,e\n5,"f\n')) == [2, 3, 4, "e", 6]


@pytest.mark.parametrize(
    ("written", "meant"),
    [("Fine.", "Fine."), ('"Yes, it is."', "Yes, it is."), ('A 12" single', 'A 12" single')],
)
def test_an_open_quote_costs_one_row(read, written, meant):
    rows = ["id,text", '1,"Great phone', "2,b", "3,c", f"4,{written}", '5,"Two', 'lines"']
    assert outline(read("a.csv", "\n".join(rows[:5]))) == [2, "b", "c", meant]
    assert outline(read("a.csv", "\n".join(rows))) == [2, "b", "c", meant, "Two\nlines"]


@pytest.mark.parametrize("cell", ["Roses are red,\nviolets are blue,\nand so, adieu", "A table:\n2,b\n3,c"])
def test_the_lines_of_a_quoted_csv_cell_are_not_taken_for_rows(read, cell):
    assert outline(read("a.csv", f'id,text\n1,"{cell}"\n')) == [cell]


def test_each_line_is_parsed_at_most_twice(monkeypatch):
    parsed, reader = [], csv.reader
    monkeypatch.setattr(csv, "reader", lambda lines, **how: reader((parsed.append(x) or x for x in lines), **how))
    assert list(dialects.Dialect(",").split(['a","b\n'] * 100))[-1] == dialects.RawRow(100, 100, None)
    assert len(parsed) <= 200


def test_quoting_in_tsv_is_judged_row_by_row(read):
    rows = ["id\ttext", '1\t"Open', '2\tand shut."', '3\t"He said ""hi"".', 'She left."', '4\t"Weird Al" sings']
    assert outline(read("a.tsv", "\n".join(rows))) == ['"Open', 'and shut."', 'He said "hi".\nShe left.', rows[-1][2:]]


@pytest.mark.parametrize("quoting", [csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC])
def test_tsv_that_quotes_all_its_text(read, quoting):
    file = io.StringIO()
    csv.writer(file, delimiter="\t", quoting=quoting).writerows([["id", "text"], [1, "Heroes"], [2, '"Low"']])
    assert outline(read("a.tsv", file.getvalue())) == ["Heroes", '"Low"']


def test_quote_marks_and_commas_in_plain_text_stay(read):
    texts = ['"Open, she said', 'a 12" single', '"Heroes"']
    assert outline(read("a.tsv", "id\ttext\n" + "".join(f"1\t{text}\n" for text in texts))) == texts
    assert outline(read("a.csv", "text\nYes, it is.\nNo\n")) == ["Yes, it is.", "No"]


def test_text_column(read):
    assert outline(read("a.csv", "id,Body\n1,a")) == ["a"]
    assert outline(read("a.csv", "text,Main Part\na,b", text_column="main_part")) == ["b"]
    assert outline(read("a.tsv", "1\ta, b, c\n2\td", text_column="2")) == ["a, b, c", "d"]
    assert outline(read("a.jsonl", '{"p": ["a", "b"]}', text_column="p")) == ["a\n\nb"]


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html", "a.csv", "a.jsonl"])
def test_empty_file_is_counted(read, name):
    assert [item.reason for item in read(name, "")] == ["has no text"]


@pytest.mark.parametrize(
    ("name", "content", "options", "message"),
    [
        ("a.csv", "id,words\n1,a", {}, "a.csv.*'words'.*--text-column"),
        ("a.jsonl", '{"words": "a"}', {}, "a.jsonl.*'words'.*--text-column"),
        ("a.jsonl", '{"body": "a", "abstract": "b"}', {}, "'body' or 'abstract'"),
        ("a.json", '[\n{"text": "a"},\n{"text"', {}, "a.json, line 3"),
        ("a.txt.gz", gzip.compress(b"text" * 99)[:-9], {}, "a.txt.gz.*cut short"),
        ("a.txt", b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4, {}, "not a text file"),
        ("a.pdf", "%PDF-1.4\n1 0 obj\n", {}, "not a text file"),
        ("a.md", b"a\n\xff", {"encoding": "utf-8"}, "line 2.*--encoding"),
        ("a.xml", DUMP[:-30], {}, "cut short"),
        ("a.xml", "<book/>", {}, "not a MediaWiki dump"),
        ("a.txt", "a", {"encoding": "klingon"}, "Unknown encoding"),
        ("a.txt", "a", {"format": "pdf"}, "Unknown format.*jsonl"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_unreadable_files_are_refused(read, name, content, options, message):
    with pytest.raises(InputError, match=message):
        read(name, content, **options)


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("a.jsonl", '{"text": "'),
        ("a.json", '[{"text": "'),
        ("a.csv", "text\n"),
        ("a.md", ""),
        ("a.xml", "<mediawiki><page>"),
        ("wiki_00", '<doc id="1">\n'),
    ],
)
def test_endless_record_is_refused_before_it_is_loaded(monkeypatch, name, start):
    for module in (source, json_records):
        monkeypatch.setattr(module, "MAX_RECORD_CHARS", 1000)
    file = io.BytesIO(start.encode() + b"a" * 5_000_000)
    monkeypatch.setattr(file, "close", lambda: None)
    monkeypatch.setattr(Path, "open", lambda *_: file)
    with pytest.raises(InputError, match="longer than 1,000"):
        list(read_file(Path(name), ReadOptions()))
    assert file.tell() < 3_000_000


def test_quoted_cell_past_the_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(source, "MAX_RECORD_CHARS", 100)
    with pytest.raises(InputError, match="line 3: a record is longer"):
        read("a.csv", 'id,text\n1\n2,"' + "words\n" * 50)


def test_long_text_is_cut_at_the_best_place(read, monkeypatch):
    monkeypatch.setattr(text, "PIECE_CHARS", 20)
    pieces = [
        "one two three\n\n",
        "a\nfour five six\n",
        "b. Seven eight. ",
        "Nine ten eleven ",
        "x" * 20,
        "x",
    ]
    items = read("a.txt", "".join(pieces))
    assert outline(items) == pieces
    assert [item.id for item in items[:3]] == ["a.txt", "a.txt#2", "a.txt#3"]
    assert read("a.txt", "".join(pieces).replace("\n", "\r\n").encode("utf-16")) == items


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(st.text('aé東 ,;\t\n"').map("x{}".format), min_size=1, max_size=4), st.sampled_from(",;\t"))
def test_csv_round_trip(tmp_path_factory, texts, delimiter):
    path = tmp_path_factory.getbasetemp() / "round-trip.csv"
    path.write_bytes(table(delimiter, [{"id": 1, "text": text} for text in texts]).encode())
    assert outline(read_file(path, ReadOptions())) == texts


def test_mediawiki_gives_the_last_revision_of_articles(read):
    article, others = read("dewiki.xml-p1p9.bz2", bz2.compress(DUMP.encode()))
    assert article == Document("Stadt [[Category:Ort|B]]", "7", "Bern", "wikitext")
    assert others.reason.endswith("not articles: 2")


def test_a_namespace_is_known_however_a_link_spells_it(read):
    page = "<page><title>A</title><revision><text>B [[thể_loại :C]] [[TẬP TIN:D]] [[E: F]]</text></revision></page>"
    names = '<namespace key="6">Tập tin</namespace><namespace key="14">Thể loại</namespace>'
    assert outline(read("a.xml", f"<mediawiki>{names}{page}</mediawiki>")) == ["B [[Category:C]] [[File:D]] [[E: F]]"]


def test_wikiextractor(read):
    expected = Document("AT&T is a firm.", "3", "AT&T")
    docs = '<doc id="3" url="?curid=3" title="AT&amp;T">\nAT&amp;T\n\nAT&amp;T is a firm.\n</doc>\n'
    assert read("wiki_00", docs) == read("a.txt", docs) == [expected]
    assert outline(read("wiki_00", docs + '<doc id="4">\ncut\n' + docs)) == [expected.text, 6, expected.text]
    record = {"id": "3", "revid": "1", "url": "", "title": "AT&amp;T", "text": "AT&amp;T is a firm."}
    assert read("wiki_00", json.dumps(record)) == [expected]


def test_markup_is_left_for_the_workers(read):
    assert read("a.md", "# A") == [Document("# A", "a.md", markup="markdown")]
    assert read("a.txt", "<p>A", format="html") == [Document("<p>A", "a.txt", markup="html")]


def test_standard_input(monkeypatch):
    assert pipe(monkeypatch, gzip.compress(JSONL.encode())) == DOCUMENTS
    assert pipe(monkeypatch, b"Plain.") == [Document("Plain.", "stdin")]


def test_docbin(read):
    from spacy.tokens import Doc, DocBin
    from spacy.vocab import Vocab

    doc = Doc(Vocab(), ["Hi", "!"], [False, False], user_data={"id": 5})
    assert read("a.spacy", DocBin(store_user_data=True, docs=[doc]).to_bytes()) == [Document("Hi!", "5")]
    assert read("a.spacy", DocBin(docs=[doc]).to_bytes()) == [Document("Hi!", "a.spacy:1")]
    with pytest.raises(InputError, match="not a whole DocBin"):
        read("a.spacy", DocBin(docs=[doc]).to_bytes()[:-9])


@pytest.mark.integration
def test_parquet(read, monkeypatch):
    import pyarrow.parquet

    file = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(RECORDS), file)
    data = file.getvalue()
    assert read("a.parquet", data) == read("a.parquet.gz", gzip.compress(data)) == DOCUMENTS
    assert pipe(monkeypatch, data) == pipe(monkeypatch, gzip.compress(data)) == DOCUMENTS
    with pytest.raises(InputError, match="not a whole Parquet"):
        read("a.parquet", data[:-9])


def test_parquet_names_its_extra(read, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(MissingExtraError, match="parquet"):
        read("a.parquet", b"PAR1")


def test_folders(tmp_path):
    names = [
        "b.txt",
        "a/wiki_00",
        "a/text8",
        "c.png",
        "d.xml",
        ".e.txt",
        ".git/f.txt",
        "kb/corpus.sqlite",
        "kb/g.txt",
    ]
    for name in names:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("Words.")
    (tmp_path / "a/loop").symlink_to(tmp_path)
    found = list(find_files([tmp_path, "-"]))
    assert found[:3] == [tmp_path / "a/text8", tmp_path / "a/wiki_00", tmp_path / "b.txt"]
    assert [Path(skipped.source).name for skipped in found[3:-1]] == ["c.png", "d.xml"]
    assert found[-1] == Path("-")
    assert tmp_path / "d.xml" in find_files([tmp_path], ReadOptions(format="html"))
    with pytest.raises(InputError, match="missing"):
        list(find_files([tmp_path / "missing"]))


@pytest.mark.parametrize(
    ("name", "content"), [("metadata.json", '{"version": 3}'), ("index.csv", "file,year\na.txt,2020\n")]
)
def test_table_with_no_text_is_skipped_in_a_folder_and_refused_when_named(tmp_path, name, content):
    (tmp_path / name).write_text(content)
    (tmp_path / "texts.jsonl").write_text(JSONL)
    skipped, found = find_files([tmp_path])
    assert (skipped.source, found) == (str(tmp_path / name), tmp_path / "texts.jsonl")
    assert "--text-column" in skipped.reason
    with pytest.raises(InputError, match="--text-column"):
        list(read_file(*find_files([tmp_path / name]), ReadOptions()))


def test_summaries_of_a_data_set_are_passed_over(tmp_path):
    for name in ("_metadata", "_common_metadata", "_SUCCESS", "_index.md"):
        (tmp_path / name).write_bytes(b"PAR1\x15")
    assert list(find_files([tmp_path])) == [tmp_path / "_index.md"]


def test_skips_say_whether_text_may_be_lost(read, tmp_path):
    def damaged(items):
        return [item.damaged for item in items if isinstance(item, Skipped)]

    assert damaged(read("a.jsonl", '{"text": ""}\n{"text": "cut')) == [False, True]
    assert damaged(read("a.csv", 'id,text\n1,\n2,"cut')) == [False, True]
    assert damaged(read("a.txt", "")) == [True]
    assert damaged(read("a.xml", DUMP)) == [False]
    (tmp_path / "dump.xml").touch()
    (tmp_path / "photo.png").write_bytes(b"\x89PNG")
    assert damaged(find_files([tmp_path])) == [True, False]


def test_reader_from_an_entry_point(read, tmp_path, monkeypatch):
    def shout(source):
        yield Document(source.read().upper())

    monkeypatch.setitem(sys.modules, "shouting", SimpleNamespace(shout=shout))
    entry_point = EntryPoint("shout", "shouting:shout", "spacy_okg_readers")
    monkeypatch.setattr(catalogue, "AVAILABLE_ENTRY_POINTS", EntryPoints([entry_point]))
    assert read("a.shout", "hi") == [Document("HI", "a.shout:1")]
    assert outline(read("a.txt", "hi", format="shout")) == ["HI"]
    assert tmp_path / "a.shout" in find_files([tmp_path])
