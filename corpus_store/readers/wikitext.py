"""The prose of a wiki page.

Wikitext parsers backtrack, and take quadratic time on brackets that never close. Each step here is one pass.
"""

import html
import re
from collections.abc import Callable

from .wikitemplates import mark_template, place_templates, without_marks

MAX_DEPTH = 40
"""Brackets nested deeper than this are taken to be unclosed."""

_HIDDEN_TAGS = (
    "ref|references|gallery|imagemap|timeline|math|chem|ce|score|hiero|graph|mapframe|source|syntaxhighlight"
    "|pre|table|includeonly|templatedata|script|style"
)
_HIDDEN_START = re.compile(rf"<!--|<(nowiki|{_HIDDEN_TAGS})(?:\s[^<>]*|/)?>", re.IGNORECASE)
_TEMPLATE_BRACKETS = re.compile(r"(\{\{)|\}\}")
_TABLE_BRACKETS = re.compile(r"^[ :]*(\{\|)|^ *\|\}", re.MULTILINE)
_LINK_BRACKETS = re.compile(r"(\[\[)(?!\[)|\]\]")
_HIDDEN_LINK = re.compile(
    r"(?i:category|file|image) *:|([a-z]{2,3}(-[a-z]+)*|simple):[^|]*$"
    r"|[^:|]+:[^|]*\.(?i:jpe?g|png|svg|gif|tiff?|webp|og[gva]|webm|pdf|djvu|mp3|flac|opus|wav|mid) *(\||$)"
    r"|[^:|]+:[^|]*\.\w{3,4} *\|[^|]*\|"  # Only a file has options as well as a label.
)
_TRAILING_PREFIXED_LINKS = re.compile(
    r"(?:^|(?<=[.!?。！？]))(?:[ \t]*+\[\[[^\[\]:|\n]++:(?! )[^\[\]\n]*+\]\])++[ \t]*+$", re.MULTILINE
)
"""Links with a prefix that are in no sentence. They are categories under an alias, which a dump does not list."""
_SWITCH = re.compile(r"__[^\W_]++(?:_[^\W_]++)*+__")
_EXTERNAL_LINK = re.compile(r"\[(?:https?:|ftp:)?//[^\s\[\]]*+ *+((?:[^\[\]\n]|\[\[[^\[\]]*+\]\])*+)\]")
_HEADING = re.compile(r"^=++(.*)=[ \t]*$", re.MULTILINE)
_REPLACEMENTS = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in [
        (r"-\{(?:zh[\w-]*+:([^{};]*+)[^{}]*+|([^{}]*+))\}-", r"\1\2"),  # Chinese script variants: the first.
        (r"(?i)</?(?:br|p|div|li|dd|dt|blockquote)\b[^<>]*>", "\n"),
        (r"</?[a-zA-Z][^<>\n]*>|''+", ""),  # Other tags and emphasis.
        (r"^(?:[|!]|----).*", ""),  # Rules, and rows of a table that a template opened.
        (r"^[*#:;]+(.*)", r"\n\1\n"),  # List items.
        (r"[(（][ ,;:，；、]*+[)）]", ""),  # What removed templates leave of a parenthesis.
        (r"\([ ,;]++", "("),
        (r"(?<![ ,;])[ ,;]++\)", ")"),
        (r"(?<! ) ++([,.])(?!\S)", r"\1"),
    ]
]


def wikitext_paragraphs(text: str) -> list[str]:
    """Return the headings, paragraphs and list items of a page."""
    text = _drop_hidden(without_marks(text))
    text = place_templates(_rewrite_nested(text, _TEMPLATE_BRACKETS, mark_template))
    text = _rewrite_nested(text, _TABLE_BRACKETS, lambda table: "")
    text = _EXTERNAL_LINK.sub(r"\1", text)
    text = _SWITCH.sub(_switch_text, text)
    text = _TRAILING_PREFIXED_LINKS.sub("", text)
    text = _rewrite_nested(text, _LINK_BRACKETS, _link_text)
    text = _HEADING.sub(lambda match: f"\n{match[1].rstrip('=')}\n", text)
    for pattern, replacement in _REPLACEMENTS:
        text = pattern.sub(replacement, text)
    paragraphs = map(html.unescape, re.split(r"\n[ \t]*\n", text))
    return [paragraph for paragraph in paragraphs if any(map(str.isalnum, paragraph))]


def _drop_hidden(text: str) -> str:
    """Remove comments and elements that hold no prose, and shield what is inside `<nowiki>`."""
    kept, position = [], 0
    unclosed = set()
    while start := _HIDDEN_START.search(text, position):
        kept.append(text[position : start.start()])
        position = start.end()
        tag = (start[1] or "").lower()
        closing = re.compile(rf"</{tag}\s*>" if tag else "-->", re.IGNORECASE)
        if start[0].endswith("/>"):
            kept.append(start[0] if tag == "nowiki" else "")  # An empty one keeps other markup apart.
            continue
        if tag in unclosed or not (end := closing.search(text, position)):
            unclosed.add(tag)
            continue
        if tag == "nowiki":
            kept.append(re.sub(r"[][{}<>|'=*]", lambda mark: f"&#{ord(mark[0])};", text[position : end.start()]))
        position = end.end()
    return "".join([*kept, text[position:]])


def _rewrite_nested(text: str, brackets: re.Pattern[str], rewrite: Callable[[str], str]) -> str:
    """Replace each pair of brackets with `rewrite(content)`, inner ones first. Group 1 marks an opening."""
    parts: list[str] = []
    openings: list[int] = []
    position = 0
    for bracket in brackets.finditer(text):
        parts.append(text[position : bracket.start()])
        position = bracket.end()
        if bracket[1]:
            openings = [*openings[1 - MAX_DEPTH :], len(parts)]
        elif openings:
            start = openings.pop()
            parts[start:] = [rewrite("".join(parts[start:]))]
    return "".join([*parts, text[position:]])


def _switch_text(switch: re.Match[str]) -> str:
    """Drop `__NOTOC__` and its like in any language. A name in lower case, such as `__init__`, is a word."""
    return switch[0] if any(map(str.islower, switch[0])) else ""


def _link_text(link: str) -> str:
    """Return a link's label, or nothing for files, categories and links to other languages."""
    if ":" in link and _HIDDEN_LINK.match(link.strip()):
        return ""
    target, _, label = link.partition("|")
    return label or target.lstrip(":")
