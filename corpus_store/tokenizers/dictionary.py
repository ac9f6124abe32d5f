"""User dictionaries: words and phrases that are to be terms, and that a segmenter should keep whole."""

import re
import unicodedata
from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from ..errors import InputError
from ..normalize import is_unspaced
from ..tables import read_table, read_text
from .characters import INVISIBLE
from .chunks import MAX_TOKEN_CHARS

HEADER_NAMES = ("term", "terms", "word", "words", "entry", "phrase", "name")

_INVISIBLE = re.compile(f"[{INVISIBLE}]")
_JIEBA_COLUMNS = re.compile(r"(?: \d+)?(?: [a-z]{1,4})?$")
"""The frequency and the part of speech that may follow a word in one of Jieba's dictionaries."""


def read_user_dictionary(source: str | PathLike[str] | Iterable[str]) -> list[str]:
    """Return the sorted entries of a list, of a file with one on each line, or of a table's first column."""
    entries = list(_read_file(Path(source)) if isinstance(source, str | PathLike) else source)
    for entry in entries:
        if not isinstance(entry, str):
            raise InputError(f"A user dictionary is a list of words and phrases, and {entry!r} is neither.")
    return sorted(set(map(_tidy, entries)) - {""})


def single_words(entries: Iterable[str]) -> list[str]:
    """Return the entries that a segmenter could keep as one token."""
    return [entry for entry in entries if " " not in entry and len(entry) <= MAX_TOKEN_CHARS]


def _read_file(path: Path) -> list[str]:
    if path.suffix.lower() in (".csv", ".tsv"):
        return [row.cells[0] for row in read_table(path, header_names=HEADER_NAMES)]
    lines = [_tidy(line.strip().partition("\t")[0]) for line in read_text(path).splitlines()]
    return [_JIEBA_COLUMNS.sub("", line) if is_unspaced(line) else line for line in lines if not line.startswith("# ")]


def _tidy(entry: str) -> str:
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub(" ", entry).split()))
