"""Turn records with named fields into documents, whichever format they came in."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

from ..documents import Document, Skipped
from ..errors import InputError
from .source import Source

TEXT_NAMES = frozenset(
    {"text", "content", "contents", "body", "abstract", "article", "document", "page_content", "sentence"}
)
ID_NAMES = ("id", "_id", "doc_id", "docid", "document_id")
MAX_LEADING_SKIPS = 1000
"""A file is refused if this many records go by without a text column."""

Record = tuple[int, Mapping[str, Any]]
"""The line or row on which a record starts, and its fields."""


class NoTextColumnError(InputError):
    """A table has no column that could be the text."""

    def __init__(self, message: str, reason: str = "") -> None:
        super().__init__(message)
        self.reason = reason


def fold(name: str) -> str:
    """Return a column's name without regard to case, padding or the joint between its words."""
    return "_".join(name.casefold().replace("-", " ").split())


def find_text_column(source: Source, names: Collection[str]) -> str | None:
    """Pick the column that the user named, else `text`, else the only one with a usual name for text."""
    wanted = source.options.text_column
    if wanted is not None and wanted in names:
        return wanted
    found = [name for name in names if fold(name) == fold(wanted or "text")]
    if not found and not wanted:
        found = [name for name in names if fold(name) in TEXT_NAMES]
    if len(found) > 1:
        raise source.error(f"the text could be in {' or '.join(map(repr, found))}. Name one with --text-column.")
    return found[0] if found else None


def no_text_column(source: Source, names: Iterable[str]) -> NoTextColumnError:
    """Return the error for a file in which `find_text_column` found nothing."""
    shown = ", ".join(repr(name[:40]) for name in list(names)[:20])
    wanted = source.options.text_column or "text"
    reason = f"has no column {wanted!r} among {shown}. Name one with --text-column"
    return NoTextColumnError(f"{source}: {reason}.", reason)


def to_documents(source: Source, records: Iterable[Record | Skipped]) -> Iterator[Document | Skipped]:
    """Yield a document or a `Skipped` for each record. The first to have a text column sets it for all."""
    column, skips = None, 0
    names: dict[str, None] = {}
    for record in records:
        if isinstance(record, Skipped):
            yield record
            continue
        line, fields = record
        if column is None and (column := find_text_column(source, fields)) is None:
            names.update(dict.fromkeys(fields))
            if (skips := skips + 1) == MAX_LEADING_SKIPS:
                break
        yield _to_document(source, line, fields, column or "text")
    if column is None and skips:
        raise no_text_column(source, names)


def _to_document(source: Source, line: int, fields: Mapping[str, Any], column: str) -> Document | Skipped:
    text = fields.get(column)
    if isinstance(text, list) and all(isinstance(paragraph, str) for paragraph in text):
        text = "\n\n".join(text)
    if not isinstance(text, str) or not text.strip():
        return Skipped(str(source), line, f"has no text in {column!r}", damaged=False)
    source.check_size(len(text), line)
    labels = {
        fold(name): str(value).strip()
        for name, value in fields.items()
        if name != column and isinstance(value, str | int | float)
    }
    identifier = next(filter(None, map(labels.get, ID_NAMES)), f"{source.name}:{line}")
    return Document(text, identifier, labels.get("title") or None)
