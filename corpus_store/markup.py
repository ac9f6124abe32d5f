"""Plain text from HTML, Markdown and wikitext."""

import re
from collections.abc import Callable
from dataclasses import replace

from .documents import Document
from .errors import InputError
from .readers.markdown import strip_markdown
from .readers.pages import Stripped, strip_page
from .readers.wikitext import wikitext_paragraphs

_SPACES = re.compile(r"[ \t\r\n\f]+")
_STRIPPERS: dict[str, Callable[[str], Stripped]] = {
    "html": strip_page,
    "markdown": strip_markdown,
    "wikitext": lambda text: (None, wikitext_paragraphs(text)),
}


def strip_markup(document: Document) -> Document:
    """Return `document` as plain text, with blank lines between its headings, paragraphs and list items."""
    if document.markup is None:
        return document
    if document.markup not in _STRIPPERS:
        raise InputError(f"Unknown markup {document.markup!r}. Choose from: {', '.join(_STRIPPERS)}.")
    title, paragraphs = _STRIPPERS[document.markup](document.text.replace("\r\n", "\n"))
    text = "\n\n".join(filter(None, map(_one_line, paragraphs)))
    return replace(document, text=text, title=document.title or _one_line(title or "") or None, markup=None)


def _one_line(text: str) -> str:
    return _SPACES.sub(" ", text).strip()
