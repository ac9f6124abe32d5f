"""User dictionaries: words that a segmenter should keep whole."""

import unicodedata
from collections.abc import Iterable
from os import PathLike

from ..tables import read_text


def read_user_dictionary(source: str | PathLike[str] | Iterable[str]) -> list[str]:
    """Return the sorted words of a list, or of a file that starts each line with one."""
    if isinstance(source, str | PathLike):
        source = read_text(source).splitlines()
    return sorted({unicodedata.normalize("NFC", line.split()[0]) for line in source if line.strip()})
