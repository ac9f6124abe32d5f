"""User dictionaries: words that a segmenter should keep whole."""

import unicodedata
from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from ..errors import InputError


def read_user_dictionary(source: str | PathLike[str] | Iterable[str]) -> list[str]:
    """Return the sorted words of a list, or of a file that starts each line with one."""
    if isinstance(source, str | PathLike):
        try:
            source = Path(source).read_text("utf-8-sig").splitlines()
        except (OSError, UnicodeError) as error:
            raise InputError(f"Cannot read the user dictionary {source}: {error}") from None
    return sorted({unicodedata.normalize("NFC", line.split()[0]) for line in source if line.strip()})
