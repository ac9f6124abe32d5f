"""Read the small files that people write by hand or in a spreadsheet: seeds, taxonomies, examples, gold."""

import os
import warnings
from collections.abc import Collection
from dataclasses import dataclass
from itertools import dropwhile
from pathlib import Path

from .readers.dialects import HEADER_ROWS, Dialect, RawRow, possible_dialects
from .readers.records import fold
from .readers.source import ReadOptions, Source, open_source

_SAMPLE_ROWS = 1000


@dataclass(frozen=True, slots=True)
class Row:
    """Stripped cells, less empty ones at the end, and the names of their columns if there is a header."""

    line: int
    cells: tuple[str, ...]
    columns: tuple[str, ...] = ()

    def get(self, column: str) -> str:
        """Return the cell under the header `column`, or "" if there is none."""
        return dict(zip(self.columns, self.cells, strict=False)).get(fold(column), "")


def read_text(path: str | os.PathLike[str], encoding: str | None = None) -> str:
    """Return the text of a small file in any encoding, with line feeds as line ends."""
    with open_source(Path(path), ReadOptions(encoding=encoding)) as source:
        return source.read()


def read_table(
    path: str | os.PathLike[str],
    *,
    header_names: Collection[str],
    min_columns: int = 1,
    max_columns: int | None = None,
    encoding: str | None = None,
) -> list[Row]:
    """Return the data rows of a table with commas, semicolons or tabs.

    A header is recognised by `header_names`, and the columns are put in the order of those names, followed
    by any others. So list synonyms together: ("parent", "broader", "child", "narrower").

    Every row has text in its first `min_columns` cells, and at most `max_columns` cells: further columns
    are left out if a header names them, and are otherwise an error. With `max_columns=1`, the commas in
    a list belong to its terms.
    """
    names = [fold(name) for name in header_names]
    with open_source(Path(path), ReadOptions(encoding=encoding)) as source:
        text = source.read()
    dialect = _choose_dialect(source, names, min_columns, max_columns)
    rows = [_to_row(source, raw) for raw in dialect.split(line + "\n" for line in text.split("\n"))]
    if header := _find_header(rows, names, min_columns):
        rows = _order_columns([row for row in rows if row.line > header.line], header, names)
    else:
        rows = _without_title(source, list(dropwhile(_is_comment, rows)), min_columns)
    for row in rows:
        _check_width(source, row, min_columns, len(header.cells) if header else max_columns)
    return [Row(row.line, row.cells[:max_columns], row.columns[:max_columns]) for row in rows]


def _is_comment(row: Row) -> bool:
    return bool(row.cells) and row.cells[0].startswith("# ")


def _to_row(source: Source, raw: RawRow) -> Row:
    if raw.cells is None:
        raise source.error('a quote mark is unmatched. Quote the whole cell, and write " in it as "".', raw.line)
    return Row(raw.line, tuple(cell.strip() for cell in raw.cells))


def _choose_dialect(source: Source, names: list[str], min_columns: int, max_columns: int | None) -> Dialect:
    """Take the delimiter that reveals a header, else tabs, else the one that splits the most rows."""
    samples = {dialect: _sample(source, dialect) for dialect in possible_dialects(source)}
    for dialect, rows in samples.items():
        if (header := _find_header(rows, names, min_columns)) and len(header.cells) > 1:
            return dialect
    split = {dialect: [row for row in rows if len(row.cells) > 1] for dialect, rows in samples.items()}
    tabs, *others = samples
    if not others or 2 * len(split[tabs]) >= len(samples[tabs]):
        return tabs
    runner_up, best = sorted(others, key=lambda dialect: len(split[dialect]))
    if min_columns == 1 and (
        max_columns == 1
        or source.path.suffix.lower() == ".tsv"
        or 2 * len(split[best]) <= len(samples[tabs])
        or _find_header(samples[tabs], names, 1)
    ):
        # One column. A delimiter that splits no row can still be there, as padding at the ends of lines.
        padding = (d for d in others if not split[d] and f"{d.delimiter}\n" in source.head)
        return next(padding, tabs)
    if split[best] and len(split[best]) == len(split[runner_up]):
        problem = "commas or semicolons could set the cells apart. Add a header row, or use tabs."
        raise source.error(problem, split[best][0].line)
    return best if len(split[best]) > len(split[tabs]) else tabs


def _sample(source: Source, dialect: Dialect) -> list[Row]:
    rows = (Row(raw.line, tuple(raw.cells or ())) for raw in dialect.first_rows(source.head, _SAMPLE_ROWS))
    return list(dropwhile(_is_comment, rows))


def _find_header(rows: list[Row], names: list[str], min_columns: int) -> Row | None:
    """Find a row of known names with nothing but titles and comments above it."""
    rows = list(dropwhile(_is_comment, rows[:HEADER_ROWS]))
    for index, row in enumerate(rows):
        known = len({fold(cell) for cell in row.cells}.intersection(names))
        if known < max(min_columns, 1):
            continue
        narrower = all(len(title.cells) < len(row.cells) for title in rows[:index])
        set_off = rows[index - 1].line + 1 < row.line
        if index == 0 or (known > 1 and (narrower or set_off)) or (index == 1 and set_off):
            return row
    return None


def _without_title(source: Source, rows: list[Row], min_columns: int) -> list[Row]:
    """Drop a lone cell above the data. It could be a short row, so say so unless an empty row sets it off."""
    if len(rows) < 2 or not len(rows[0].cells) == 1 < min_columns:
        return rows
    if rows[0].line + 1 == rows[1].line:
        warnings.warn(f"{source}, line {rows[0].line}: took {rows[0].cells[0]!r} for a title.", stacklevel=3)
    return rows[1:]


def _order_columns(rows: list[Row], header: Row, names: list[str]) -> list[Row]:
    found = [fold(cell) for cell in header.cells]
    order = sorted(range(len(found)), key=lambda i: names.index(found[i]) if found[i] in names else len(names))
    columns = tuple(found[i] for i in order)
    ordered = []
    for row in rows:
        cells = [row.cells[i] if i < len(row.cells) else "" for i in order] + list(row.cells[len(order) :])
        while not cells[-1]:
            cells.pop()
        if row.cells != header.cells:
            ordered.append(Row(row.line, tuple(cells), columns))
    return ordered


def _check_width(source: Source, row: Row, min_columns: int, max_columns: int | None) -> None:
    shown = ", ".join(repr(cell[:40]) for cell in row.cells[:5])
    if len(row.cells) < min_columns or not all(row.cells[:min_columns]):
        raise source.error(f"expected {min_columns} filled cells, found {shown}. Complete or remove the row.", row.line)
    if max_columns is not None and len(row.cells) > max_columns:
        problem = f"too many cells: {shown}. Quote cells that hold the delimiter, or add a full header."
        raise source.error(problem, row.line)
