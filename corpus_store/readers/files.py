"""Find the files of a corpus and give each to the reader of its format."""

import os
import re
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from ..documents import Document, Skipped
from ..errors import InputError
from ..registry import look_up, readers
from . import binary, delimited, json_records, text, wiki  # noqa: F401  (They register the readers.)
from .records import NoTextColumnError
from .source import STDIN, ReadOptions, Source, open_source

_COMPRESSED = {".gz", ".bz2", ".xz"}
_EXTENSIONS = {
    "htm": "html",
    "md": "markdown",
    "ndjson": "jsonl",
    "spacy": "docbin",
    "tab": "tsv",
    "txt": "text",
    "xhtml": "html",
    "xml": "mediawiki",
}
_TABLES = {"csv", "tsv", "json", "jsonl", "parquet"}
_DATA_SET_SUMMARIES = {"_metadata", "_common_metadata", "_SUCCESS"}
"""What Arrow, Dask and Spark write beside the parts of a data set."""
_MAGIC = {"parquet": rb"PAR1\x15", "docbin": rb"x\x9c"}
_OPENINGS = {
    "mediawiki": r"(<\?xml[^>]*>\s*)?<mediawiki\b",
    "wikiextractor": r"<doc id=",
    "html": r"(?i)(<\?xml[^>]*>\s*)?<(!doctype html|html)\b",
    "json": r'(\[\s*)?\{\s*"[^"\n]*"\s*:',
}


def find_files(
    sources: Iterable[str | os.PathLike[str]], options: ReadOptions | Callable[[Path], ReadOptions] | None = None
) -> Iterator[Path | Skipped]:
    """Yield files as they are and the files of folders in sorted order. "-" is standard input.

    A folder's files of no known format are `Skipped`, unless `options` names a format for them all.
    So are its tables that have no text column. `options` may be a function that gives those of each file.
    """
    options_for = options if callable(options) else lambda _: options or ReadOptions()
    for path in map(Path, sources):
        if path != STDIN and not path.exists():
            raise InputError(f"There is no file or folder {path}.")
        if path != STDIN and path.is_dir():
            yield from _walk(path, options_for, set())
        else:
            yield path


def read_file(path: Path, options: ReadOptions, name: str | None = None) -> Generator[Document | Skipped, None, None]:
    """Stream the documents of a file, with a `Skipped` for each broken record. Ids call the file `name`."""
    with open_source(path, options) as source:
        source.name = name or source.name
        read = look_up(readers, options.format or format_of(source), "format")
        number = 0
        for number, item in enumerate(read(source), 1):
            yield item if isinstance(item, Skipped) else _storable(item, f"{source.name}:{number}")
        if not number:
            yield Skipped(str(source), None, "has no text")


def _walk(folder: Path, options_for: Callable[[Path], ReadOptions], seen: set[Path]) -> Iterator[Path | Skipped]:
    if folder.resolve() in seen:
        return
    seen.add(folder.resolve())
    try:
        paths = sorted(folder.iterdir(), key=lambda path: path.name)
    except OSError as error:
        yield Skipped(str(folder), None, f"cannot be listed ({error.strerror})")
        return
    if folder / "corpus.sqlite" in paths:
        return
    for path in paths:
        if path.name.startswith(".") or path.name in _DATA_SET_SUMMARIES:
            continue
        options = options_for(path)
        if path.is_dir():
            yield from _walk(path, options_for, seen)
        elif not path.is_file():
            yield Skipped(str(path), None, "is not a regular file")
        elif not (format_ := options.format or _known_format(path, options)):
            yield Skipped(str(path), None, "is in no known format", damaged=_may_be_damaged(path))
        elif format_ in _TABLES and (reason := _why_no_text(path, options)):
            yield Skipped(str(path), None, reason)
        else:
            yield path


def _known_format(path: Path, options: ReadOptions) -> str | None:
    """Trust a known extension. Dumps and files with no extension are known by their content."""
    extension = _extension(path)
    if extension != "xml" and (by_extension := _format_by_extension(extension)):
        return by_extension
    try:
        with open_source(path, options) as source:
            by_content = _format_by_content(source)
    except InputError:
        return "text" if path.suffix in _COMPRESSED and not extension else None  # Reading it will say what is wrong.
    is_dump = by_content in {"mediawiki", "wikiextractor"}
    return by_content if is_dump or not extension or extension.isdigit() else None


def _may_be_damaged(path: Path) -> bool:
    """Tell whether a file of no known format could be a corpus file whose start is missing or garbled."""
    extension = _extension(path)
    return not extension or extension.isdigit() or extension.startswith("xml") or not path.stat().st_size


def _why_no_text(path: Path, options: ReadOptions) -> str | None:
    """Read a table up to its first document, and return the reason if it has no text column."""
    try:
        with closing(read_file(path, options)) as items:
            any(isinstance(item, Document) for item in items)
    except NoTextColumnError as error:
        return error.reason
    return None


def _extension(path: Path) -> str:
    plain = path.with_suffix("") if path.suffix.lower() in _COMPRESSED else path
    return plain.suffix[1:].lower()


def _format_by_extension(extension: str) -> str | None:
    if extension in _EXTENSIONS and extension not in readers:
        return _EXTENSIONS[extension]
    return extension if extension and extension in readers else None


def _format_by_content(source: Source) -> str:
    for name, magic in _MAGIC.items():
        if re.match(magic, source.sample):
            return name
    head = source.head.lstrip()
    return next((name for name, opening in _OPENINGS.items() if re.match(opening, head)), "text")


def format_of(source: Source) -> str:
    """Return the name of a file's format, by its extension or else its content."""
    name = _format_by_extension(_extension(source.path))
    if name == "text" and _format_by_content(source) == "wikiextractor":
        return "wikiextractor"
    return name or _format_by_content(source)


def _storable(document: Document, default_id: str) -> Document:
    """Give a document an id, and replace lone surrogates, which JSON escapes and file names can hold."""
    return replace(
        document,
        text=without_surrogates(document.text),
        id=without_surrogates(document.id or default_id),
        title=document.title and without_surrogates(document.title),
    )


def without_surrogates(string: str) -> str:
    """Replace each lone surrogate with one character, so that offsets still hold."""
    return string.encode("utf-32", "surrogatepass").decode("utf-32", "replace")
