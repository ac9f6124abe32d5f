"""Labelled documents from a DocBin, from JSON Lines, or from a folder of them."""

import warnings
from collections.abc import Iterator
from pathlib import Path

from spacy.tokens import Doc

from corpus_store.documents import Skipped
from corpus_store.errors import InputError
from corpus_store.readers import ReadOptions, Source, find_files
from corpus_store.readers.binary import read_docs
from corpus_store.readers.files import format_of
from corpus_store.readers.json_records import read_json_records
from corpus_store.readers.source import open_source

from ..pipeline.factories import SPANS_KEY
from ..pipeline.relations import TRIPLES_KEY
from .labelled import LabelledText, is_accepted, labelled_text
from .query import GoldWarning

ENTITIES = "ents"
"""The `spans_key` that asks for `doc.ents`."""
_NOT_GOLD = "is neither a DocBin nor JSON Lines"


def read_labelled(gold: Path, spans_key: str | None = None) -> Iterator[LabelledText]:
    """Stream the documents. A folder's other files are left out with a warning."""
    others: list[Skipped] = []
    for path in find_files([gold]):
        if isinstance(path, Skipped):
            others.append(path)
            continue
        with open_source(path, ReadOptions()) as source:
            if format_of(source) == "docbin":
                yield from _read_docbin(source, spans_key)
            elif format_of(source) in ("json", "jsonl") or (path == gold and source.head.lstrip().startswith("{")):
                yield from _read_json(source)
            elif path == gold:
                raise source.error(f"this {_NOT_GOLD}. A seed file is scored on text with labelled spans or triples.")
            else:
                others.append(Skipped(str(path), None, _NOT_GOLD))
    if others:
        more = f", and {len(others) - 1:,} more of the folder's files" if others[1:] else ""
        warnings.warn(f"Left out {others[0]}{more}.", GoldWarning, stacklevel=2)


def _read_json(source: Source) -> Iterator[LabelledText]:
    for record in read_json_records(source):
        if isinstance(record, Skipped):
            raise source.error(f"the record {record.reason}.", record.line)
        line, fields = record
        if is_accepted(fields):
            yield labelled_text(f"{source}, line {line}", fields)


def _read_docbin(source: Source, spans_key: str | None) -> Iterator[LabelledText]:
    """Spans that are all in another group than the one asked for are an error, and not a lack of gold."""
    groups, has_spans = set[str](), False
    for number, doc in enumerate(read_docs(source, advice="Export it again."), 1):
        document = _from_doc(f"{source}, Doc {number}", doc, spans_key)
        groups.update(name for name, group in doc.spans.items() if len(group))
        has_spans = has_spans or document.spans is not None
        yield document
    if not has_spans and (groups or spans_key):
        wanted = f"the span group {spans_key!r}" if spans_key else f"entities or the span group {SPANS_KEY!r}"
        choices = ", ".join([*sorted(groups), ENTITIES])
        raise InputError(f"{source}: no Doc has {wanted}. Choose with --spans-key from: {choices}.")


def _from_doc(place: str, doc: Doc, spans_key: str | None) -> LabelledText:
    key = spans_key or (SPANS_KEY if SPANS_KEY in doc.spans else ENTITIES)
    spans, unlabelled = doc.spans.get(key), []
    if spans is None and key == ENTITIES and doc.has_annotation("ENT_IOB"):
        spans = doc.ents
        unlabelled = [(token.idx, token.idx + len(token)) for token in doc if not token.ent_iob]
    record = {"text": doc.text, "triples": doc.user_data.get(TRIPLES_KEY)}
    if spans is not None:
        record["spans"] = [{"start": span.start_char, "end": span.end_char, "label": span.label_} for span in spans]
    return labelled_text(place, record, tuple(unlabelled))
