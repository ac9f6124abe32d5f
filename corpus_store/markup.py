"""Plain text from HTML, Markdown and wikitext."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace

from .documents import Document
from .errors import InputError
from .readers.wikitext import wikitext_paragraphs

_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_BLOCKS = {
    *_HEADINGS,
    *("address", "article", "aside", "blockquote", "body", "br", "button", "caption", "dd", "details", "div"),
    *("dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "header", "hr", "li", "main", "nav"),
    *("ol", "p", "pre", "section", "summary", "table", "td", "th", "title", "tr", "ul"),
}
_HIDDEN = {"script", "style", "template", "noscript", "nav", "svg", "math", "select", "iframe", "rt", "rp"}
_MAX_OPEN_TAGS = 256
_CHUNK = re.compile(r".{1,4096}[^<]*", re.DOTALL)
_SPACES = re.compile(r"[ \t\r\n\f]+")
_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+)[ \t]*\n(\w[\w-]* *[:=].*?\n)(?:\1|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
_FOOTNOTE_MARK = re.compile(r'<sup class="footnote-[\w-]+">(<a [^<>]*>)?\d+(</a>)?</sup>')
_FRONT_MATTER_TITLE = re.compile(r"^title *[:=](.*)", re.MULTILINE)

Stripped = tuple[str | None, list[str]]
"""A title, if there is one, and paragraphs."""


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


class _Page:
    """Collects the visible text from the events of an HTML parser, without building a tree."""

    def __init__(self, hidden: set[str]) -> None:
        self.hidden = hidden
        self.open_tags = self.open_hidden = 0
        self.parts: list[str] = []
        self.paragraphs: list[str] = []
        self.title: str | None = None

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self.open_tags += 1
        self.open_hidden += tag in self.hidden
        if tag in _BLOCKS:
            self._end_paragraph()

    def data(self, text: str) -> None:
        if not self.open_hidden:
            self.parts.append(text)

    def end(self, tag: str) -> None:
        self.open_tags -= 1
        self.open_hidden -= tag in self.hidden
        if (tag == "title" or tag in _HEADINGS) and not self.title:
            self.title = "".join(self.parts).strip()
        if tag == "title":
            self.parts.clear()
        elif tag in _BLOCKS:
            self._end_paragraph()

    def close(self) -> None:
        self._end_paragraph()
        self.open_tags = self.open_hidden = 0

    def _end_paragraph(self) -> None:
        self.paragraphs.append("".join(self.parts))
        self.parts.clear()


def _strip_html(text: str, hidden: set[str] = _HIDDEN) -> Stripped:
    from lxml import etree

    page = _Page(hidden)
    parser = etree.HTMLParser(target=page, encoding="utf-8", huge_tree=True)
    for chunk in _CHUNK.finditer(text or " "):
        if page.open_tags > _MAX_OPEN_TAGS:
            parser.close()  # Start afresh: the parser searches all open tags for each stray closing one.
        parser.feed(chunk[0].encode(errors="replace"))
    parser.close()
    return page.title, page.paragraphs


def _strip_markdown(text: str) -> Stripped:
    from pyromark import Options, html

    title = None
    if front_matter := _FRONT_MATTER.match(text):
        text = text[front_matter.end() :]
        if field := _FRONT_MATTER_TITLE.search(front_matter[2]):
            title = field[1].strip(" \"'")
    syntax = Options.ENABLE_TABLES | Options.ENABLE_STRIKETHROUGH | Options.ENABLE_TASKLISTS
    page = html(text, options=syntax | Options.ENABLE_FOOTNOTES)
    page = _FOOTNOTE_MARK.sub("", page)
    heading, paragraphs = _strip_html(page, _HIDDEN | {"pre"})
    return title or heading, paragraphs


_STRIPPERS: dict[str, Callable[[str], Stripped]] = {
    "html": _strip_html,
    "markdown": _strip_markdown,
    "wikitext": lambda text: (None, wikitext_paragraphs(text)),
}
