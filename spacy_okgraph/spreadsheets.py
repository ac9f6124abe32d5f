"""Keep a spreadsheet from running a cell as a formula."""

import re

_FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠]")


def as_text(cell: str) -> str:
    """Put an apostrophe before a cell that starts as a formula does."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def from_text(cell: str) -> str:
    """Undo `as_text`."""
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell
