"""Files that are one text: plain, Markdown and HTML."""

import re
from collections.abc import Iterator

from ..documents import Document, Skipped
from ..registry import readers
from .source import UNDECODABLE, Source

PIECE_CHARS = 1_000_000
"""A longer plain text is cut into documents, so that memory stays level and all workers get a share."""

_CUTS = [re.compile(f"(?s).*{cut}") for cut in (r"\n[^\S\n]*\n", r"\n", r"([.!?]\s|[。！？।။។།])", r"\s")]


@readers.register("text")
def read_plain(source: Source) -> Iterator[Document | Skipped]:
    """Yield a text as `name`, and the further pieces of a long one as `name#2`, `name#3` and so on."""
    line = 1
    for number, piece in enumerate(_pieces(source), 1):
        lines = piece.split("\n")
        for index, content in enumerate(lines):
            if UNDECODABLE in content:
                lines[index] = ""
                yield Skipped(str(source), line + index, source.decoding_problem)
        line += len(lines) - 1
        if (text := "\n".join(lines)).strip():
            yield Document(text, source.name if number == 1 else f"{source.name}#{number}")


@readers.register("markdown")
def read_markdown(source: Source) -> Iterator[Document]:
    if (text := source.read()).strip():
        yield Document(text, source.name, markup="markdown")


@readers.register("html")
def read_html(source: Source) -> Iterator[Document]:
    if (text := source.read()).strip():
        yield Document(text, source.name, markup="html")


def _pieces(source: Source) -> Iterator[str]:
    rest = ""
    while len(rest := rest + source.text.read(PIECE_CHARS - len(rest))) == PIECE_CHARS:
        end = _last_cut(rest)
        yield rest[:end]
        rest = rest[end:]
    yield rest


def _last_cut(text: str) -> int:
    """Find the last blank line in the second half of `text`, else line end, sentence end or space."""
    matches = (cut.match(text, len(text) // 2) for cut in _CUTS)
    return next((match.end() for match in matches if match), len(text))
