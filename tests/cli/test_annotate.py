import json
import shutil
import subprocess

import pytest
import spacy
from selectolax.lexbor import LexborHTMLParser
from spacy.tokens import DocBin
from spacy.training import Corpus

LABEL = "<img src=x onerror=\"document.title='run'\">"
SEEDS = f"""
[[sets]]
label = {json.dumps(LABEL)}
seeds = ["Italy", "France"]
k = 12

[[relations]]
label = "<b>capital</b>"
seeds = [["Italy", "Rome"], ["France", "Paris"]]
"""
TEXTS = [
    "Lisbon is the capital of Portugal. <script>document.title='run'</script>",
    "We ate turkey.\u2028Né.",
]


@pytest.fixture
def annotate(okgraph, kb_path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "seeds.toml").write_text(SEEDS, "utf-8")
    lines = [json.dumps({"id": f"<i>{index}</i>", "text": text}) for index, text in enumerate(TEXTS)]
    (tmp_path / "in.jsonl").write_text("\n".join(lines), "utf-8")
    return lambda *more, file="in.jsonl": okgraph("annotate", kb_path, file, "--seeds", "seeds.toml", *more)


def test_json_lines(annotate):
    result = annotate()
    first, second = map(json.loads, result.out.splitlines())
    (span,), (triple,) = first["spans"], first["triples"]
    assert (first["id"], first["text"][span["start"] : span["end"]], span["label"]) == (
        "<i>0</i>",
        "Portugal",
        LABEL,
    )
    assert span["hypernyms"][0][0] == "country" and triple["object"] == "Lisbon"
    assert second == {"id": "<i>1</i>", "text": TEXTS[1], "spans": [], "triples": []}
    assert result.err.endswith("Wrote 2 documents, 1 span, 1 triple.\n")


def test_files_of_one_name_get_different_ids(annotate, tmp_path):
    for year in "2023", "2024":
        (tmp_path / "texts" / year).mkdir(parents=True)
        (tmp_path / "texts" / year / "a.txt").write_text("Hello.")
    assert [json.loads(line)["id"] for line in annotate(file="texts").out.splitlines()] == ["2023/a.txt", "2024/a.txt"]


def test_a_docbin_trains_an_entity_recognizer(annotate):
    assert annotate("-o", "train.spacy").status == 0
    nlp = spacy.blank("en")
    first, second = DocBin().from_disk("train.spacy").get_docs(nlp.vocab)
    assert [span.text for span in first.spans["okgraph"]] == [entity.text for entity in first.ents] == ["Portugal"]
    assert {token.ent_iob_ for token in second} == {"O"} and len(first._.okg_triples) == 1
    ner, examples = nlp.add_pipe("ner"), list(Corpus("train.spacy")(nlp))
    nlp.initialize(lambda: examples)
    assert ner.labels == (LABEL,) and nlp.update(examples)["ner"] > 0


def check_page(html):
    page = LexborHTMLParser(html)
    assert not page.css("img, script, b, i") and page.css_first("title").text() == "Annotations"
    assert [mark.first_child.text().strip() for mark in page.css("mark")] == ["Portugal"]
    assert LABEL in page.text() and "Né." in page.text()
    assert [cell.text() for cell in page.css("td")][:3] == ["Portugal", "<b>capital</b>", "Lisbon"]


def test_the_page_keeps_labels_and_text_as_text(annotate):
    check_page(annotate("--format", "html").out)


@pytest.mark.integration
def test_the_page_in_a_browser(annotate, tmp_path):
    annotate("-o", "page.html")
    chromium = shutil.which("chromium")
    assert chromium, "This test needs Chromium."
    options = [
        "--headless",
        "--no-sandbox",
        "--disable-background-networking",
        f"--user-data-dir={tmp_path}/profile",
    ]
    command = [chromium, *options, "--dump-dom", (tmp_path / "page.html").as_uri()]
    check_page(subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout)


def test_broken_records_are_reported_and_counted(annotate, tmp_path):
    (tmp_path / "in.jsonl").write_text('{"text": "Kenya"}\n{"text": \n')
    result = annotate()
    assert len(result.out.splitlines()) == 1 and "line 2" in result.err and "Skipped 1." in result.err


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"in.jsonl": ""}, "no text to annotate"),
        ({"seeds.toml": "[[sets]]\nseeds = ['Narnia']"}, "Not in the corpus"),
        ({"seeds.toml": "Italy, France"}, "not valid TOML"),
    ],
)
def test_a_failure_keeps_the_earlier_output(annotate, tmp_path, files, cause):
    for name, text in {**files, "out.jsonl": "earlier"}.items():
        (tmp_path / name).write_text(text)
    result = annotate("-o", "out.jsonl")
    assert result.status == 1 and cause in result.err.splitlines()[-1]
    assert (tmp_path / "out.jsonl").read_text() == "earlier" and len(list(tmp_path.iterdir())) == 3


def test_an_input_is_never_overwritten(annotate):
    assert "among the files to read" in annotate("-o", "in.jsonl").err


def test_a_document_past_the_limit_is_refused(annotate, monkeypatch):
    monkeypatch.setattr("spacy_okgraph.pipeline.annotating.MAX_CHARS", 20)
    assert "longer than 20 characters" in annotate().err


def test_exported_patterns_load_in_an_entity_ruler(annotate, okgraph, kb_path):
    assert okgraph("export-patterns", kb_path, "--seeds", "seeds.toml", "-o", "patterns.jsonl").status == 0
    nlp = spacy.blank("en")
    nlp.add_pipe("entity_ruler").from_disk("patterns.jsonl")
    assert [(entity.text, entity.label_) for entity in nlp("In New Zealand.").ents] == [("New Zealand", LABEL)]


def test_an_extension_of_no_format_gets_a_warning(annotate):
    assert "Warning: out.csv will hold JSON Lines" in annotate("-o", "out.csv").err
    assert "Warning" not in annotate("-o", "out.jsonl").err + annotate("-o", "out.txt", "--format", "html").err
