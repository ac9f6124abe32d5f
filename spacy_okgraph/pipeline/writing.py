"""Annotated Docs as JSON Lines, a DocBin or a displaCy page."""

import json
from collections.abc import Callable, Iterable
from html import escape
from itertools import groupby
from typing import Any, BinaryIO

from spacy import displacy
from spacy.tokens import Doc, DocBin

from .factories import SPANS_KEY

_COLOURS = ["#7aecec", "#feca74", "#bfeeb7", "#c887fb", "#ff9561", "#e4e7d2", "#ffeb80", "#9cc9cc", "#ff8197"]
_PAGE_HEAD = """<!DOCTYPE html>
<html><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>Annotations</title>
<style>
body { font: 16px system-ui, sans-serif; max-width: 60rem; margin: 2rem auto; padding: 0 1rem }
section { border-top: 1px solid #ccc; padding-bottom: 1rem; content-visibility: auto }
h2 { font-size: 1rem; color: #555 }
th, td { text-align: start; padding: .2rem 1.5rem .2rem 0 }
.entities { unicode-bidi: plaintext }
</style></head><body>
"""


def as_record(doc: Doc) -> dict[str, Any]:
    """Return a Doc as JSON can hold it. Prodigy reads its `text` and `spans`."""
    group: Any = doc.spans.get(SPANS_KEY, ())
    spans = [
        {
            "start": span.start_char,
            "end": span.end_char,
            "text": span.text,
            "label": span.label_,
            "score": group.attrs["scores"][index],
            "hypernyms": span._.okg_labels,
        }
        for index, span in enumerate(group)
    ]
    about = {key: doc.user_data[key] for key in ("id", "title") if doc.user_data.get(key)}
    return {**about, "text": doc.text, "spans": spans, "triples": triples_of(doc)}


def triples_of(doc: Doc) -> list[dict[str, Any]]:
    return getattr(doc._, "okg_triples", None) or []


def write_lines(records: Iterable[dict[str, Any]], file: BinaryIO) -> None:
    for record in records:
        line = json.dumps(record, ensure_ascii=False)
        file.write(f"{line.translate(_LINE_BREAKS)}\n".encode())


_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (*range(0x7F, 0xA0), 0x2028, 0x2029)}
"""What JSON leaves as it is, though some programs take it for the end of a line or a terminal's command."""


def write_jsonl(docs: Iterable[Doc], file: BinaryIO) -> None:
    write_lines(map(as_record, docs), file)


def write_docbin(docs: Iterable[Doc], file: BinaryIO) -> None:
    """Mark all other tokens as outside any entity: `ner` learns nothing from tokens that are merely unset."""
    docbin = DocBin(["ORTH", "SENT_START", "ENT_IOB", "ENT_TYPE"], store_user_data=True)
    for doc in docs:
        doc.set_ents(list(doc.ents), default="outside")
        for entity in doc.ents:
            for token in entity[1:]:  # A name may be wrapped where a line seemed to end a sentence.
                token.is_sent_start = False
        docbin.add(doc)
    file.write(docbin.to_bytes())


def write_html(docs: Iterable[Doc], file: BinaryIO) -> None:
    """displaCy escapes the text but not the labels, which may come from the corpus."""
    colours: dict[str, str] = {}
    file.write(_PAGE_HEAD.encode())
    for record in map(as_record, docs):
        marks = [
            {"start": start, "end": end, "label": escape(" | ".join(span["label"] for span in spans))}
            for (start, end), spans in groupby(record["spans"], lambda span: (span["start"], span["end"]))
        ]
        for mark in marks:
            colours.setdefault(mark["label"], _COLOURS[len(colours) % len(_COLOURS)])
        marked = {"text": record["text"], "ents": marks}
        text = displacy.render(marked, "ent", manual=True, jupyter=False, options={"colors": colours})
        title = escape(record.get("title") or record.get("id", ""))
        file.write(f"<section><h2>{title}</h2>{text}{_table(record['triples'])}</section>\n".encode())
    file.write(b"</body></html>\n")


def _table(triples: list[dict[str, Any]]) -> str:
    columns = ("subject", "predicate", "object", "score")
    header = "".join(f"<th>{column}</th>" for column in columns)
    rows = ("".join(f"<td>{escape(str(triple[column]))}</td>" for column in columns) for triple in triples)
    return f"<table>{''.join(f'<tr>{row}</tr>' for row in (header, *rows))}</table>" if triples else ""


WRITERS: dict[str, Callable[[Iterable[Doc], BinaryIO], None]] = {
    "jsonl": write_jsonl,
    "docbin": write_docbin,
    "html": write_html,
}
