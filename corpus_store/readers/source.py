"""An opened input: decompressed bytes, or decoded text."""

import bz2
import codecs
import gzip
import io
import lzma
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from ..errors import InputError
from .encodings import detect_encoding

STDIN = Path("-")
MAX_RECORD_CHARS = 50_000_000
"""The longest record. Tolstoy's War and Peace has about 3 million characters."""
SAMPLE_BYTES = 1 << 20
"""How much of a file decides its encoding, its format and its delimiter."""
UNDECODABLE = "\udcff"
"""Stands for bytes that the encoding cannot decode. No valid text holds it."""

_DECOMPRESSORS: dict[bytes, Any] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh\d(1AY|\x17rE)": bz2.open,
    rb"\xfd7zXZ": lzma.open,
}
_MARK_ERRORS = "corpus_store.mark"
codecs.register_error(_MARK_ERRORS, lambda error: (UNDECODABLE, error.end))


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """What the user says about the files. Whatever is None is worked out from each file."""

    format: str | None = None
    encoding: str | None = None
    text_column: str | None = None


class Source:
    """What a reader is given. It reads either `binary`, or `text` and its shorthands."""

    def __init__(self, path: Path, binary: io.BufferedReader, options: ReadOptions) -> None:
        self.path, self.binary, self.options = path, binary, options
        self.name = "stdin" if path == STDIN else path.name
        self.sample = binary.peek(SAMPLE_BYTES)

    def __str__(self) -> str:
        return "standard input" if self.path == STDIN else str(self.path)

    def error(self, problem: str, line: int | None = None) -> InputError:
        """Return an error that names this file."""
        return InputError(f"{self}: {problem}" if line is None else f"{self}, line {line}: {problem}")

    @cached_property
    def encoding(self) -> str:
        """The encoding that was given, or else the detected one."""
        name = self.options.encoding or detect_encoding(self.sample, is_whole=len(self.sample) < SAMPLE_BYTES)
        if name is None:
            raise self.error("this is not a text file. Save it as text, or give --format or --encoding.")
        try:
            "a".encode(name)
        except (LookupError, ValueError):
            raise InputError(f"Unknown encoding {name!r}. Give one such as utf-8, cp1252 or gb18030.") from None
        return "utf-8-sig" if codecs.lookup(name).name == "utf-8" else name

    @property
    def decoding_problem(self) -> str:
        """What to tell the user about text that holds `UNDECODABLE`."""
        return f"holds bytes that are not {self.encoding.removesuffix('-sig')}; give the right --encoding"

    @cached_property
    def head(self) -> str:
        """The start of the text, without consuming it."""
        return self._decode(io.BytesIO(self.sample)).read()

    @cached_property
    def text(self) -> io.TextIOWrapper:
        """The text, with every line end read as a line feed and bad bytes as `UNDECODABLE`."""
        return self._decode(self.binary)

    def lines(self) -> Iterator[str]:
        """Yield the lines, refusing one past the limit before it is loaded."""
        for number, line in enumerate(iter(lambda: self.text.readline(MAX_RECORD_CHARS + 1), ""), 1):
            self.check_size(len(line), number)
            yield line

    def read(self) -> str:
        """Return the whole text, as one record."""
        text = self.text.read(MAX_RECORD_CHARS + 1)
        self.check_size(len(text))
        if UNDECODABLE in text:
            raise self.error(f"{self.decoding_problem}.", text.count("\n", 0, text.index(UNDECODABLE)) + 1)
        return text

    def check_size(self, chars: int, line: int | None = None) -> None:
        """Refuse a record past the limit."""
        if chars > MAX_RECORD_CHARS:
            raise self.error(f"a record is longer than {MAX_RECORD_CHARS:,} characters. Split it.", line)

    def _decode(self, binary: io.BufferedReader | io.BytesIO) -> io.TextIOWrapper:
        return io.TextIOWrapper(binary, self.encoding, _MARK_ERRORS)


@contextmanager
def open_source(path: Path, options: ReadOptions) -> Iterator[Source]:
    """Open a file or standard input. A failure to read it, now or later, is an `InputError`."""
    try:
        with ExitStack() as stack:
            file: Any = sys.stdin.buffer if path == STDIN else stack.enter_context(path.open("rb"))
            binary = io.BufferedReader(file, SAMPLE_BYTES)
            for magic, decompress in _DECOMPRESSORS.items():
                if re.match(magic, binary.peek()):
                    binary = io.BufferedReader(stack.enter_context(decompress(binary)), SAMPLE_BYTES)
            yield Source(path, binary, options)
    except (EOFError, OSError, lzma.LZMAError, zlib.error) as error:
        problem = getattr(error, "strerror", None) or "the archive is damaged or cut short. Fetch it again"
        raise InputError(f"Cannot read {path}: {problem}.") from None
    except UnicodeError as error:
        raise InputError(f"Cannot read {path}: {error}. Give the right --encoding.") from None
