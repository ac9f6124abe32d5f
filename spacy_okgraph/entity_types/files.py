"""Tables of examples, and of entities to type."""

import os
import warnings
from collections import Counter, defaultdict
from collections.abc import Sequence

from corpus_store.errors import InputError
from corpus_store.tables import Row, read_table

from ..errors import SkippedInputWarning
from .entities import Entity, Link

HEADERS = {
    "name": ("name", "names", "entity", "entities", "term", "terms", "mention"),
    "type": ("type", "types", "label", "labels", "class", "category"),
    "description": ("description", "definition"),
    "links": ("links", "link"),
}
SEPARATOR = "|"
"""Stands between the types, or the links, of one cell."""

_HEADER_NAMES = [name for names in HEADERS.values() for name in names]


def read_examples(path: str | os.PathLike[str], encoding: str | None = None) -> list[tuple[Entity, str]]:
    """Read (entity, type) pairs from the columns name, type and, optionally, description and links."""
    rows = read_table(path, header_names=_HEADER_NAMES, min_columns=0, encoding=encoding)
    records = [(row.line, _record(path, row, list(HEADERS), required=2)) for row in rows]
    complete = [(line, record) for line, record in records if record["name"] and _split(record["type"])]
    if 2 * len(complete) <= len(rows):
        raise InputError(f"{path} has a name and a type in {len(complete)} of its {len(rows)} rows. Give both columns.")
    if skipped := sorted({row.line for row in rows} - {line for line, _ in complete}):
        lines = ", ".join(map(str, skipped[:5])) + (f" and {len(skipped) - 5} more" if skipped[5:] else "")
        warnings.warn(f"{path}, line {lines}: skipped, with no name or no type.", SkippedInputWarning, stacklevel=2)
    pairs = [(_entity(path, *row), type_) for row in complete for type_ in _split(row[1]["type"])]
    if not rows[0].columns:
        _check_layout(path, pairs)
    # The rows of a name with several types need its description and links only once.
    described = defaultdict(set)
    for entity, _ in pairs:
        if entity.description or entity.links:
            described[entity.name].add(entity)
    only = {name: entities.pop() for name, entities in described.items() if len(entities) == 1}
    return [(only.get(entity.name, entity), type_) for entity, type_ in pairs]


def read_entities(path: str | os.PathLike[str], encoding: str | None = None) -> list[Entity]:
    """Read a list of names, or a table whose header has name and, optionally, description and links."""
    rows = read_table(path, header_names=_HEADER_NAMES, encoding=encoding, max_columns=1)
    if rows and rows[0].columns:
        rows = read_table(path, header_names=_HEADER_NAMES, encoding=encoding)
    return [_entity(path, row.line, _record(path, row, ["name"], required=1)) for row in rows]


def _check_layout(path: object, pairs: list[tuple[Entity, str]]) -> None:
    """Warn if a table with no known header seems to have its columns swapped, or a header of other words."""
    (first, first_type), types = pairs[0], Counter(type_ for _, type_ in pairs)
    rare = [type_ for type_, count in types.items() if count == 1]
    if len(types) >= 2 * len({entity.name for entity, _ in pairs}) or (rare == [first_type] and len(types) > 2):
        message = f"{path}: took {first.name!r} for a name and {first_type!r} for its type."
        warnings.warn(f"{message} If that is wrong, head the columns name and type.", stacklevel=3)


def _record(path: object, row: Row, fields: Sequence[str], required: int) -> dict[str, str]:
    """Name a row's cells by the header, or else take them for `fields`, of which the first are `required`."""
    if not row.columns:
        if len(row.cells) > required:
            raise InputError(
                f"{path}, line {row.line}: {len(row.cells)} cells and no header. Quote a name that holds the "
                f"delimiter, join types with {SEPARATOR}, or add a header such as: {', '.join(HEADERS)}."
            )
        return dict.fromkeys(HEADERS, "") | dict(zip(fields, row.cells, strict=False))
    if len(row.cells) > len(row.columns):
        raise InputError(f"{path}, line {row.line}: more cells than columns. Quote cells that hold the delimiter.")
    columns = {field: next((n for n in names if n in row.columns), None) for field, names in HEADERS.items()}
    if missing := [field for field in fields[:required] if columns[field] is None]:
        raise InputError(f"{path} has no column called {missing[0]}. Its first row has: {', '.join(row.columns)}.")
    return {field: row.get(column) if column else "" for field, column in columns.items()}


def _entity(path: object, line: int, record: dict[str, str]) -> Entity:
    try:
        return Entity(record["name"], record["description"], [_link(link) for link in _split(record["links"])])
    except InputError as error:
        raise InputError(f"{path}, line {line}: {error}") from None


def _link(text: str) -> Link:
    relation, joined, name = text.partition("=")
    return (relation.strip(), name.strip()) if joined else text


def _split(cell: str) -> list[str]:
    return [part.strip() for part in cell.split(SEPARATOR) if part.strip()]
