"""Gold as a table of facts: rows of class and member, or of relation, head and tail."""

from dataclasses import dataclass
from pathlib import Path

from corpus_store.errors import InputError
from corpus_store.normalize import term_key
from corpus_store.tables import Row, read_table

GROUP = ("class", "category", "set", "type", "group", "label", "relation", "predicate")
MEMBER = ("member", "term", "name", "entity", "word", "item", "instance")
HEAD = ("head", "subject")
TAIL = ("tail", "object")

Cell = tuple[str, ...]
"""The spellings that a cell offers, with `|` between them."""


@dataclass(frozen=True)
class Group:
    """A class, each of whose facts is a member, or a relation, each of whose facts is a head and a tail."""

    name: Cell
    facts: list[tuple[Cell, ...]]


def read_groups(path: Path) -> list[Group]:
    """Read a table. Neither the order of its rows nor a repeated row makes a difference."""
    rows = read_table(path, header_names=(*GROUP, *HEAD, *TAIL, *MEMBER), min_columns=2)
    if not rows:
        return []
    columns = _columns(path, rows[0])
    groups: dict[Cell, tuple[Cell, dict[tuple[Cell, ...], tuple[Cell, ...]]]] = {}
    for row in rows:
        name, *fact = cells = [_cell(row, column) for column in columns]
        if not all(cells) or len(row.cells) > len(row.columns or columns):
            raise InputError(
                f"{path}, line {row.line}: expected {len(columns)} filled cells, as in line {rows[0].line}. "
                "Keep classes and relations in separate files, and name any further column in a header."
            )
        _, facts = groups.setdefault(_keys(name), (name, {}))
        facts.setdefault(tuple(map(_keys, fact)), tuple(fact))
    return [Group(name, [facts[key] for key in sorted(facts)]) for _, (name, facts) in sorted(groups.items())]


def _columns(path: Path, row: Row) -> list[int]:
    """Return where the group and the terms of a fact stand."""
    if not row.columns:
        return [0, 1, 2][: len(row.cells)]
    for roles in (GROUP, HEAD, TAIL), (GROUP, MEMBER):
        found = [[row.columns.index(name) for name in role if name in row.columns] for role in roles]
        if all(found):
            return [places[0] for places in found]
    raise InputError(f"{path}: the columns must be class and member, or relation, head and tail.")


def _cell(row: Row, column: int) -> Cell:
    spellings = row.cells[column].split("|") if column < len(row.cells) else []
    return tuple(" ".join(text.split()) for text in spellings if term_key(text))


def _keys(cell: Cell) -> Cell:
    return tuple(map(term_key, cell))
