"""What readers yield."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Document:
    """One text of a corpus.

    `markup` names the syntax of `text` ("html", "markdown" or "wikitext"). It is stripped by the worker
    that tokenizes the document, and stored offsets then count characters of the plain text.
    """

    text: str
    id: str | None = None
    title: str | None = None
    markup: str | None = None


@dataclass(frozen=True, slots=True)
class Skipped:
    """A record or a file that gave no document.

    `damaged` says that text may be there which could not be read. It is False where all was understood and there
    is nothing to store, as for a record with an empty text or a wiki's redirects.
    """

    source: str
    line: int | None
    reason: str
    damaged: bool = True

    def __str__(self) -> str:
        where = self.source if self.line is None else f"{self.source}, line {self.line}"
        return f"{where}: {self.reason}"
