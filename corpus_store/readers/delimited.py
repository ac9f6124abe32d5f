"""Corpora in CSV and TSV files."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from ..documents import Document, Skipped
from ..registry import readers
from .dialects import Dialect, possible_dialects
from .records import Record, find_text_column, no_text_column, to_documents
from .source import UNDECODABLE, Source


@readers.register("csv")
@readers.register("tsv")
def read_delimited(source: Source) -> Iterator[Document | Skipped]:
    """Read a document from each row. A number as the text column says that there is no header."""
    if source.head.strip():
        yield from to_documents(source, _records(source, *_find_header(source)))


def _find_header(source: Source) -> tuple[Dialect, int, list[str]]:
    """Return the dialect, the header's line (0 for none) and the names of the columns."""
    dialects = possible_dialects(source)
    rows = [
        (dialect, row.line, row.cells) for dialect in dialects for row in dialect.first_rows(source.head) if row.cells
    ]
    rows.sort(key=lambda row: (len(row[2]) == 1, row[1]))
    if rows and re.fullmatch("[1-9][0-9]?", source.options.text_column or ""):
        dialect, _, cells = min(rows, key=lambda row: (len(row[2]) == 1, row[0].delimiter != "\t"))
        return dialect, 0, [str(number) for number in range(1, len(cells) + 1)]
    for dialect, line, cells in rows:
        if find_text_column(source, cells):
            return dialect, line, cells
    raise no_text_column(source, rows[0][2] if rows else [])


def _records(source: Source, dialect: Dialect, header_line: int, names: list[str]) -> Iterator[Record | Skipped]:
    row_chars, line = 0, 1

    def measured_lines() -> Iterator[str]:
        nonlocal row_chars
        for text in source.lines():
            row_chars += len(text)
            source.check_size(row_chars, line)
            yield text

    for row in dialect.split(measured_lines()):
        row_chars, line = 0, row.last_line + 1
        if row.line <= header_line or (header_line and row.cells == names):
            continue
        if row.cells is None:
            yield Skipped(str(source), row.line, "has an unmatched quote mark")
        elif any(UNDECODABLE in cell for cell in row.cells):
            yield Skipped(str(source), row.line, source.decoding_problem)
        elif len(row.cells) > len(names):
            yield Skipped(str(source), row.line, f"has {len(row.cells)} cells, not {len(names)}; quote the text")
        else:
            yield row.line, dict(zip_longest(names, row.cells))
