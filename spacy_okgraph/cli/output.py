"""Results on standard output, messages on standard error. Users' text never steers the terminal."""

import json
import re
import sys
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any

import typer

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
"""Characters that would steer a terminal, turn the rest of a line around, or fail to encode."""


def printable(text: str) -> str:
    """Return `text` on one line, with its control characters spelt out."""
    return _CONTROLS.sub(lambda match: ascii(match[0])[1:-1], " ".join(text.split()))


def note(message: str) -> None:
    """Write one line to standard error."""
    print(printable(message), file=sys.stderr, flush=True)


def print_json(value: Any) -> None:
    """Write JSON as UTF-8. A dataclass becomes an object of its fields, without those that are None."""
    text = json.dumps(value, default=_fields, ensure_ascii=False)
    typer.echo(_CONTROLS.sub(lambda match: f"\\u{ord(match[0]):04x}", text).encode())


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write rows in aligned columns. Numbers stand to the right, and floats have three decimals."""
    for line in table_lines(header, rows):
        typer.echo(line)


def table_lines(header: Sequence[str], rows: Iterable[Sequence[object]]) -> list[str]:
    """Return the header's line, in bold, and then one for each row."""
    from rich.cells import cell_len

    rows = list(rows)
    texts = [[_cell(value) for value in row] for row in (header, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*texts, strict=True)]
    numeric = [any(isinstance(row[index], int | float) for row in rows) for index in range(len(header))]

    def pad(text: str, width: int, right: bool) -> str:
        space = " " * (width - cell_len(text))
        return space + text if right else text + space

    first, *others = ("  ".join(map(pad, row, widths, numeric)).rstrip() for row in texts)
    return [typer.style(first, bold=True), *others]


def counted(count: int, noun: str) -> str:
    """Return "1 document" or "1,200 documents"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.3f}"
    return f"{value:,}" if isinstance(value, int) else printable(str(value))


def _fields(result: Any) -> dict[str, Any]:
    return asdict(result, dict_factory=lambda items: {k: v for k, v in items if v is not None})
