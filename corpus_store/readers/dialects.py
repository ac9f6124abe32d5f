"""Split the lines of a CSV or TSV file into cells, for corpora and for small tables alike."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice

from .source import MAX_RECORD_CHARS, Source

DELIMITERS = "\t;,"
HEADER_ROWS = 10
"""A header is looked for among this many rows that are not empty."""

_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t]*$', re.IGNORECASE | re.MULTILINE)
_FENCE = re.compile(r"```\w*\s*$")
_NEEDLESSLY_QUOTED = re.compile(r'"[^",;]+"')
_QUOTED_OR_NUMBER = re.compile(r'".*"|[\d.,eE+-]*')


@dataclass(frozen=True, slots=True)
class RawRow:
    """The cells on lines `line` to `last_line`, less empty ones at the end; None if quoting is broken."""

    line: int
    last_line: int
    cells: list[str] | None


@dataclass(frozen=True, slots=True)
class Dialect:
    """How cells are set apart.

    Many tab-separated files are written with no quoting, so there a quote mark belongs to the text unless it is
    used as a spreadsheet would use it.
    """

    delimiter: str

    def split(self, lines: Iterable[str]) -> Iterator[RawRow]:
        """Yield the rows, leaving out empty ones, Excel's `sep=` line and Markdown's code fences."""
        lines = iter(lines)
        first = next(lines, "")
        for row in self._rows(chain(["" if _SEP_LINE.match(first) else first], lines)):
            while row.cells and not row.cells[-1].strip():
                row.cells.pop()
            if row.cells is None or len(row.cells) > 1 or (row.cells and not _FENCE.match(row.cells[0])):
                yield row

    def first_rows(self, head: str, count: int = HEADER_ROWS) -> list[RawRow]:
        """Return the first rows of the text `head`."""
        return list(islice(self.split(line + "\n" for line in head.split("\n")), count))

    def _rows(self, lines: Iterator[str]) -> Iterator[RawRow]:
        """Yield every row. One with broken quoting is a single line, and the lines that it ran into are read again."""
        csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_CHARS))
        again: deque[str] = deque()
        number = width = broken_until = 0
        is_tsv, quotes_everything = self.delimiter == "\t", False

        def next_line() -> str | None:
            return again.popleft() if again else next(lines, None)

        while (line := next_line()) is not None:
            number += 1
            # A quote that opens among the lines that another ran into would break at the same place.
            cells, taken = self._parse(line, iter(next_line, None) if number >= broken_until else ())
            if cells is None or (is_tsv and _are_tsv_rows(taken, width)):
                broken_until = max(broken_until, number + len(taken) - 1)
                again.extendleft(reversed(taken[1:]))
                taken = [line]
                cells = self._plain_cells(line) if is_tsv else None
            elif is_tsv and '"' in line and len(taken) == 1:
                written = self._plain_cells(line)
                quotes_everything = quotes_everything or _quotes_all_text(written, is_first=not width)
                if not quotes_everything:
                    cells = _with_own_quote_marks(cells, written)
            if cells and line.strip():
                width = len(cells)
            yield RawRow(number, number + len(taken) - 1, cells)
            number += len(taken) - 1

    def _parse(self, line: str, following: Iterable[str]) -> tuple[list[str] | None, list[str]]:
        """Return the cells of the row that starts at `line`, or None, and the lines that were taken for it."""
        taken = [line]
        if '"' not in line:
            return self._plain_cells(line), taken

        def lines() -> Iterator[str]:
            yield line
            for text in following:
                taken.append(text)
                yield text

        try:
            return next(csv.reader(lines(), delimiter=self.delimiter, skipinitialspace=True, strict=True)), taken
        except csv.Error:
            return None, taken

    def _plain_cells(self, line: str) -> list[str]:
        return [cell.lstrip(" ") for cell in line.removesuffix("\n").split(self.delimiter)]


def possible_dialects(source: Source) -> list[Dialect]:
    """Return the dialects in which a file may be written, tabs first."""
    declared = _SEP_LINE.match(source.head)
    return [Dialect(delimiter) for delimiter in (declared[1] if declared else DELIMITERS)]


def _quotes_all_text(written: list[str], is_first: bool) -> bool:
    """Tell whether a row comes from a program that quotes all but numbers. Further down, one cell could be chance."""
    quoted = sum(cell.startswith('"') for cell in written)
    return quoted >= (1 if is_first else 2) and all(map(_QUOTED_OR_NUMBER.fullmatch, written))


def _with_own_quote_marks(cells: list[str], written: list[str]) -> list[str]:
    """Give back its quote marks to each cell that no program would have had to quote."""
    if len(cells) != len(written):
        return cells
    return [plain if _NEEDLESSLY_QUOTED.fullmatch(plain) else cell for cell, plain in zip(cells, written, strict=True)]


def _are_tsv_rows(lines: list[str], width: int) -> bool:
    """Tell whether the lines of a cell are whole rows, up to a quote mark that only seems to close the cell."""
    if width < 2 or len(lines) < 2:
        return False
    first, *others = (line.split("\t") for line in lines if line.strip())
    is_numbered = first[0].isdigit()
    return len(first) >= width and all(
        len(cells) == width and cells[0].strip() and cells[0].isdigit() == is_numbered for cells in others
    )
