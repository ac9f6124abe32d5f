"""Split the lines of a CSV or TSV file into cells, for corpora and for small tables alike."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice

from .source import MAX_RECORD_CHARS, SAMPLE_BYTES, Source

DELIMITERS = "\t;,"
HEADER_ROWS = 10
"""A header is looked for among this many rows that are not empty."""

_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t]*$', re.IGNORECASE | re.MULTILINE)
_FENCE = re.compile(r"```\w*\s*$")
_QUOTED_CELL = re.compile(r'(?<![^\t\n])"((?:[^"]|"")*+)"(?![^\t\n])')
_CUT_OFF_CELL = re.compile(r'(?<![^\t\n])"(?:[^"]|"")*+\Z')


@dataclass(frozen=True, slots=True)
class RawRow:
    """The cells on lines `line` to `last_line`, less empty ones at the end; None if quoting is broken."""

    line: int
    last_line: int
    cells: list[str] | None


@dataclass(frozen=True, slots=True)
class Dialect:
    """How cells are set apart."""

    delimiter: str
    quoted: bool

    def split(self, lines: Iterable[str]) -> Iterator[RawRow]:
        """Yield the rows, leaving out empty ones, Excel's `sep=` line and Markdown's code fences."""
        csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_CHARS))
        lines = iter(lines)
        first = next(lines, "")
        reader = csv.reader(
            chain(["" if _SEP_LINE.match(first) else first], lines),
            delimiter=self.delimiter,
            quoting=csv.QUOTE_MINIMAL if self.quoted else csv.QUOTE_NONE,
            skipinitialspace=True,
            strict=True,
        )
        while True:
            line = reader.line_num + 1
            try:
                cells = next(reader)
            except StopIteration:
                return
            except csv.Error:
                yield RawRow(line, reader.line_num, None)
                continue
            while cells and not cells[-1].strip():
                cells.pop()
            if len(cells) > 1 or (cells and not _FENCE.match(cells[0])):
                yield RawRow(line, reader.line_num, cells)

    def first_rows(self, head: str, count: int = HEADER_ROWS) -> list[RawRow]:
        """Return the first rows of the text `head`."""
        return list(islice(self.split(line + "\n" for line in head.split("\n")), count))


def possible_dialects(source: Source) -> list[Dialect]:
    """Return the dialects in which a file may be written, tabs first."""
    declared = _SEP_LINE.match(source.head)
    delimiters = declared[1] if declared else DELIMITERS
    return [Dialect(delimiter, delimiter != "\t" or _tsv_is_quoted(source)) for delimiter in delimiters]


def _tsv_is_quoted(source: Source) -> bool:
    """Tell a spreadsheet's TSV from a plain one, in which quote marks belong to the text.

    A program that quotes leaves no stray mark, and quotes either on every line or where a cell needs it.
    """
    cells, rest = _QUOTED_CELL.findall(source.head), _QUOTED_CELL.sub("_", source.head)
    if len(source.sample) == SAMPLE_BYTES:
        rest = _CUT_OFF_CELL.sub("_", rest)
    if '"' in rest:
        return False
    rows = sum(1 for line in rest.split("\n") if line.strip())
    return len(cells) >= rows or any(re.search(r'["\t\n,;]', cell) for cell in cells)
