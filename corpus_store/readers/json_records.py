"""JSON Lines, and JSON files that hold an array of records."""

import html
import json
import re
from collections.abc import Iterator
from typing import Any

from ..documents import Document, Skipped
from ..registry import readers
from .records import Record, to_documents
from .source import MAX_RECORD_CHARS, SAMPLE_BYTES, UNDECODABLE, Source

_DECODER = json.JSONDecoder(strict=False)
_BETWEEN_RECORDS = re.compile(r"[\s,]*")
_WIKIEXTRACTOR_FIELDS = {"id", "revid", "url", "title", "text"}


@readers.register("jsonl")
@readers.register("json")
def read_json(source: Source) -> Iterator[Document | Skipped]:
    """Read a document from each record."""
    return to_documents(source, read_json_records(source))


def read_json_records(source: Source) -> Iterator[Record | Skipped]:
    """Read records, one a line or in an array. The content says which, as the extensions get mixed up."""
    spans_lines = re.match(r"\s*(\[|\{[^\S\n]*\n)", source.head)
    return _stream_records(source) if spans_lines else _line_records(source)


def _line_records(source: Source) -> Iterator[Record | Skipped]:
    for number, line in enumerate(source.lines(), 1):
        if not (line := line.lstrip("\ufeff").strip()):
            continue
        try:
            value = _DECODER.decode(line.removesuffix(","))
        except (ValueError, RecursionError) as error:
            yield Skipped(str(source), number, _describe(error))
        else:
            yield _to_record(source, number, line, value)


def _stream_records(source: Source) -> Iterator[Record | Skipped]:
    """Decode one value after another from a window on the text, which doubles until a value fits."""
    window = source.text.read(SAMPLE_BYTES)
    in_array = window.lstrip().startswith("[")
    start = window.index("[") + 1 if in_array else 0
    line, counted = 1, 0
    while True:
        start = _BETWEEN_RECORDS.match(window, start).end()  # type: ignore[union-attr]
        line, counted = line + window.count("\n", counted, start), start
        if in_array and window.startswith("]", start):
            in_array, start = False, start + 1
            continue
        try:
            value, end = _DECODER.raw_decode(window, start)
        except (ValueError, RecursionError) as error:
            held = len(window) - start
            problem = _describe(error)
            if held > MAX_RECORD_CHARS:
                problem += f" or is longer than {MAX_RECORD_CHARS:,} characters"
            elif more := source.text.read(min(max(held, SAMPLE_BYTES), MAX_RECORD_CHARS + 1 - held)):
                window, start, counted = window[start:] + more, 0, 0
                continue
            if held or in_array:
                raise source.error(f"the record that starts here {problem}. Mend the file.", line) from None
            return
        yield _to_record(source, line, window[start:end], value)
        start = end


def _to_record(source: Source, line: int, raw: str, value: Any) -> Record | Skipped:
    if UNDECODABLE in raw:
        return Skipped(str(source), line, source.decoding_problem)
    if isinstance(value, str):
        return line, {source.options.text_column or "text": value}
    if not isinstance(value, dict):
        return Skipped(str(source), line, "is not a JSON object")
    if value.keys() == _WIKIEXTRACTOR_FIELDS:
        value |= {name: html.unescape(value[name]) for name in ("title", "text") if isinstance(value[name], str)}
    return line, value


def _describe(error: Exception) -> str:
    cause = error.msg if isinstance(error, json.JSONDecodeError) else "too deep or too long a value"
    return f"is not valid JSON ({cause.removesuffix(' at').removesuffix(' starting')})"
