"""The visible text of HTML, XHTML and other XML."""

import html
import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from typing import TYPE_CHECKING, TypeVar
from xml.etree import ElementTree

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode

Node = TypeVar("Node")
Stripped = tuple[str | None, list[str]]
"""A title, if there is one, and paragraphs."""

LEFT_OUT = frozenset({"nav", "noscript", "select", "template", "svg", "math"})
"""Elements that hold markup but no prose."""
RAW_TEXT = frozenset({"script", "style", "iframe", "noembed", "noframes", "title", "textarea", "xmp"})
"""Elements inside which a browser sees no tags."""
MAX_NESTED_TAGS = 4000
"""A page with more tags is flattened, since HTML's tree building takes quadratic time on tags that stay open."""

_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_BLOCKS = {
    *_HEADINGS,
    *("address", "article", "aside", "blockquote", "body", "br", "button", "caption", "center", "dd", "details"),
    *("div", "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "header", "hr", "legend", "li"),
    *("main", "nav", "ol", "option", "p", "pre", "section", "summary", "table", "td", "textarea", "th", "tr", "ul"),
}
_INVISIBLE = {*LEFT_OUT, "script", "style", "iframe", "noembed", "noframes", "rt", "rp", "title"}
_NEVER_FLATTENED = {*_HEADINGS, "ruby", "rt", "rp"}
_ATTRIBUTES = r"""(?:[^>=]++|=\s*+(?:"[^"]*+"|'[^']*+')?)*+"""
_TOKEN = re.compile(
    r"<!--(?:-?>|.*?(?:--!?>|\Z))"
    r"|<!\[CDATA\[(?P<cdata>.*?)(?:\]\]>|\Z)"
    rf"|<(?P<raw>{'|'.join(sorted(RAW_TEXT))})(?=[\s>]){_ATTRIBUTES}(?<!/)>.*?(?:</(?P=raw)\s*>|\Z)"
    rf"|<(?P<end>/)?(?P<name>[a-z][^\s/>]*+){_ATTRIBUTES}(?:>|\Z)",
    re.DOTALL | re.IGNORECASE,
)
_FIRST_TAG = re.compile(r"<(?:[\w.-]+:)?([^\W\d][\w.-]*)")
_ESCAPED_HTML = re.compile(r"</[a-z]\w*>|<(?:p|br|img)\b", re.IGNORECASE)


def strip_page(page: str) -> Stripped:
    """Read XML with an XML parser, and HTML, or XML that is not well formed, as a browser does."""
    page = page.lstrip()
    first_tag = _FIRST_TAG.search(page)
    root_name = first_tag[1].lower() if first_tag else "html"
    is_declared = page.startswith("<?xml")
    is_html = root_name in {"html", "head", "title"} or (root_name in _BLOCKS and not is_declared)
    if is_html and not is_declared:
        return strip_html(page)
    try:
        root = ElementTree.fromstring(page)
    except (ElementTree.ParseError, UnicodeError):
        return strip_html(page, all_blocks=is_declared and not is_html)
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2].lower()
    if not is_html:
        _translate_to_html(root)
    return _read_tree(root, _xml_content)


def strip_html(page: str, left_out: Collection[str] = LEFT_OUT, *, all_blocks: bool = False) -> Stripped:
    """Return the title and paragraphs of HTML. With `all_blocks`, every tag ends a paragraph."""
    from selectolax.lexbor import LexborHTMLParser

    root = LexborHTMLParser(_simplify(page, left_out, all_blocks).encode(errors="replace")).root
    return _read_tree(root, _html_content) if root else (None, [])


def _simplify(page: str, left_out: Collection[str], all_blocks: bool) -> str:
    """Cut out each element of `left_out` from its start tag to its own end tag, and flatten a long page.

    A parser lets such an element run on to the end of the page if a table in it is left open. A browser shows
    that text all the same, so it must not go with the element.
    """
    flatten = all_blocks or page.count("<") > MAX_NESTED_TAGS
    parts: list[str] = []
    opened: list[tuple[str, int]] = []  # The name of each open element of `left_out`, and its place in `parts`.
    depths: Counter[str] = Counter()
    position = 0
    for token in _TOKEN.finditer(page):
        parts.append(page[position : token.start()])
        position = token.end()
        name = (token["name"] or "").lower()
        if name in left_out and not token["end"] and not token[0].endswith("/>"):
            opened.append((name, len(parts)))
            depths[name] += 1
        elif token["end"] and depths[name]:
            closed = None
            while closed != name:
                closed, start = opened.pop()
                depths[closed] -= 1
            del parts[start:]

        if token["cdata"] is not None:
            parts.append(html.escape(token["cdata"]))
        elif name in left_out or name in RAW_TEXT or (flatten and name and name not in _NEVER_FLATTENED):
            parts.append("<br>" if all_blocks or name in _BLOCKS else "<wbr>")
        else:
            parts.append(token[0])
    return "".join([*parts, page[position:]])


def _translate_to_html(root: ElementTree.Element) -> None:
    """Make the elements of other XML paragraphs, unless they stand amid text. Unwrap a feed's escaped HTML."""
    title = next(root.iter("title"), None)
    for parent in list(root.iter()):
        has_text = any(text and text.strip() for text in [parent.text, *(child.tail for child in parent)])
        for child in parent:
            if child.tag not in _BLOCKS and child.tag != "math":
                child.tag = "span" if has_text else "p"
        if not len(parent) and _ESCAPED_HTML.search(parent.text or ""):
            escaped, parent.text = parent.text or "", None
            for paragraph in strip_html(escaped)[1]:
                ElementTree.SubElement(parent, "p").text = paragraph
    root.tag = "body"
    if title is not None:
        title.tag = "h1"


def _xml_content(element: ElementTree.Element) -> tuple[str, list[ElementTree.Element | str]]:
    content: list[ElementTree.Element | str] = [element.text or ""]
    for child in element:
        content += child, child.tail or ""
    return element.tag, content


def _html_content(node: "LexborNode") -> tuple[str, list["LexborNode | str"]]:
    children = node.iter(include_text=True)
    return node.tag or "", [child.text() if child.tag == "-text" else child for child in children]


def _read_tree(root: Node, content_of: Callable[[Node], tuple[str, Sequence[Node | str]]]) -> Stripped:
    """Walk a tree of any depth. `content_of` gives an element's tag, and its texts and children in order."""
    paragraphs: list[list[str]] = [[]]
    title, headings = "", []
    pending: list[Node | str | None] = [root]  # None marks the end of a block.
    while pending:
        item = pending.pop()
        if item is None:
            paragraphs.append([])
        elif isinstance(item, str):
            paragraphs[-1].append(item)
        else:
            tag, content = content_of(item)
            if tag == "title" and not title:
                title = "".join(text for text in content if isinstance(text, str)).strip()
            if tag in _BLOCKS:
                paragraphs.append([])
                pending.append(None)
            if tag in _HEADINGS:
                headings.append(paragraphs[-1])
            if tag not in _INVISIBLE:
                pending += reversed(content)
    first_heading = next(filter(str.strip, map("".join, headings)), None)
    return title or first_heading, ["".join(parts) for parts in paragraphs]
