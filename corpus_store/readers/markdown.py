"""The prose of a Markdown file."""

import html
import re

from .pages import LEFT_OUT, RAW_TEXT, Stripped, strip_html

_LEFT_OUT = LEFT_OUT | {"pre"}
_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+)[ \t]*\n(\w[\w-]* *[:=].*?\n)(?:\1|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
_FRONT_MATTER_TITLE = re.compile(r"^title *[:=](.*)", re.MULTILINE)
_FOOTNOTE_MARK = re.compile(r'<sup class="footnote-[\w-]+">(<a [^<>]*>)?\d+(</a>)?</sup>')

_LONG_BLOCKS = {
    **{f"<{name}": f"</{name}>" for name in ("script", "style", "textarea", "pre")},
    "<!--": "-->",
    "<?": "?>",
    "<![cdata[": "]]>",
}
"""The start and end of each kind of HTML block that CommonMark lets run on over blank lines."""
_LONG_BLOCK_START = re.compile(
    r"^[ >*+-]*+(?:\d+[.)] +)?(<(?:script|style|textarea|pre)(?=[\s>])|<!--|<\?|<!\[CDATA\[)",
    re.IGNORECASE | re.MULTILINE,
)
_HIDING_TAG = re.compile(
    rf"<(?P<name>{'|'.join(sorted({*_LEFT_OUT, *RAW_TEXT, 'plaintext'}))})(?P<attributes>[\s/][^<>]*)?>|<!--",
    re.IGNORECASE,
)
_END_OF_PROSE = r"</(?:p|li|t[dh]|h[1-6])>"


def strip_markdown(text: str) -> Stripped:
    """Return the title and paragraphs. A tag that would hide what follows, and is not closed, is only named."""
    import pyromark

    title = None
    if front_matter := _FRONT_MATTER.match(text):
        text = text[front_matter.end() :]
        if field := _FRONT_MATTER_TITLE.search(front_matter[2]):
            title = field[1].strip(" \"'")
    options = pyromark.Options
    syntax = options.ENABLE_TABLES | options.ENABLE_STRIKETHROUGH | options.ENABLE_TASKLISTS | options.ENABLE_FOOTNOTES
    page = pyromark.html(_LONG_BLOCK_START.sub(_escape_open_block, text), options=syntax)
    page = _HIDING_TAG.sub(_escape_open_tag, _FOOTNOTE_MARK.sub("", page))
    heading, paragraphs = strip_html(page, _LEFT_OUT)
    return title or heading, paragraphs


def _escape_open_block(start: re.Match[str]) -> str:
    """Escape the start of an HTML block, unless its end is on the same line or ends a later one."""
    opening, closing = re.escape(start[1]), re.escape(_LONG_BLOCKS[start[1].lower()])
    same_line = rf"(?:(?!{opening}).)*?{closing}"
    later_line = rf"(?s:(?!{opening}).)*?{closing}(?:[ \t]*$|<)"
    if re.compile(f"{same_line}|{later_line}", re.IGNORECASE | re.MULTILINE).match(start.string, start.end()):
        return start[0]
    return f"{start[0].removesuffix(start[1])}\\{start[1]}"


def _escape_open_tag(tag: re.Match[str]) -> str:
    """Escape a tag of the rendered page, unless it is closed. One amid prose must close in the same paragraph."""
    name, page = tag["name"], tag.string
    opening, closing = (rf"<{name}\b", rf"</{name}\s*>") if name else ("<!--", "-->")
    starts_line = not page[max(tag.start() - 8, 0) : tag.start()].rpartition("\n")[2].strip()
    too_late = opening if starts_line or not name or name.lower() == "pre" else f"{opening}|{_END_OF_PROSE}"
    found = re.compile(f"({closing})|{too_late}", re.IGNORECASE).search(page, tag.end())
    if found and found[1]:
        return tag[0]
    return "" if tag["attributes"] else html.escape(tag[0])
