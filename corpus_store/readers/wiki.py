"""MediaWiki XML dumps, and the `<doc>` output of WikiExtractor."""

import html
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError, XMLPullParser

from ..documents import Document, Skipped
from ..registry import readers
from .source import UNDECODABLE, Source

_HIDDEN_NAMESPACES = {"6": "File", "14": "Category"}
_LINK_PREFIX = re.compile(r"(?<=\[\[)[^\[\]:|\n]++(?=:)")
_CHUNK_CHARS = 1 << 16
_DOC_ATTRIBUTE = re.compile(r' (id|title)="(.{0,1000}?)"(?= \w+="|>)')


@readers.register("mediawiki")
def read_mediawiki(source: Source) -> Iterator[Document | Skipped]:
    """Read the last revision of each article. One `Skipped` at the end counts all other pages."""
    others = 0
    english_names: dict[str, str] = {}
    prefixes: set[str | None] = set()
    for tag, element in _elements(source):
        if tag == "namespace":
            prefixes.add(element.text)
            if element.text and (name := _HIDDEN_NAMESPACES.get(element.get("key", ""))):
                english_names[_fold(element.text)] = name
        elif tag == "page":
            text = element.findtext("{*}revision/{*}text", "")
            if _is_article(element, text, prefixes):
                text = _LINK_PREFIX.sub(lambda prefix: english_names.get(_fold(prefix[0]), prefix[0]), text)
                yield Document(text, element.findtext("{*}id"), element.findtext("{*}title"), "wikitext")
            else:
                others += 1
    if others:
        yield Skipped(str(source), None, f"pages that are redirects, empty or not articles: {others:,}", damaged=False)


def _fold(namespace: str) -> str:
    return " ".join(namespace.casefold().replace("_", " ").split())


def _is_article(page: Element, text: str, prefixes: set[str | None]) -> bool:
    prefix, colon, _ = page.findtext("{*}title", "").partition(":")
    namespace = page.findtext("{*}ns", prefix if colon and prefix in prefixes else "0")  # Old dumps have no ns.
    redirects = page.find("{*}redirect") is not None or text[:9].upper() == "#REDIRECT"
    return namespace.strip() == "0" and not redirects and bool(text.strip())


def _elements(source: Source) -> Iterator[tuple[str, Element]]:
    """Yield each element as it ends, with its bare tag. Earlier pages and revisions are let go."""
    parents: list[Element] = []
    for event, element in _events(source):
        tag = element.tag.rpartition("}")[2]
        if event == "start":
            if not parents and tag != "mediawiki":
                raise source.error("this XML is not a MediaWiki dump. To read all its text, give --format html.")
            if tag == "revision" and (earlier := parents[-1].find(element.tag)) not in (None, element):
                parents[-1].remove(earlier)
            parents.append(element)
        else:
            yield tag, parents.pop()
            if len(parents) == 1:
                parents[0].clear()


def _events(source: Source) -> Iterator[tuple[str, Element]]:
    parser: XMLPullParser[Element] = XMLPullParser(("start", "end"))
    line, open_chars = 1, 0
    try:
        # Chunks grow with the open revision, since the parser scans an unfinished tag again for each.
        while chunk := source.text.read(max(_CHUNK_CHARS, open_chars // 2)):
            if UNDECODABLE in chunk:
                raise source.error(f"{source.decoding_problem}.", line + chunk.count("\n", 0, chunk.index(UNDECODABLE)))
            parser.feed(chunk.lstrip() if line == 1 and not open_chars else chunk)
            open_chars = 1 if "</revision>" in chunk else open_chars + len(chunk)
            source.check_size(open_chars, line)
            line += chunk.count("\n")
            yield from parser.read_events()  # type: ignore[misc]
        parser.close()
        yield from parser.read_events()  # type: ignore[misc]
    except ParseError as error:
        raise source.error(f"the XML is damaged or cut short ({error}). Fetch it again.") from None


@readers.register("wikiextractor")
def read_wikiextractor(source: Source) -> Iterator[Document | Skipped]:
    """Read `<doc>` blocks, or the JSON Lines that `--json` writes."""
    if source.head.lstrip().startswith("{"):
        yield from readers.get("jsonl")(source)
        return
    for line, block in _blocks(source):
        attributes = {name: html.unescape(value) for name, value in _DOC_ATTRIBUTE.findall(block[0])}
        title = attributes.get("title")
        text = html.unescape("".join(block[1:-1])).strip()
        first_line, _, rest = text.partition("\n")
        text = rest.strip() if first_line.strip() == title else text
        if not block[0].startswith("<doc ") or block[-1].strip() != "</doc>":
            yield Skipped(str(source), line, "is not between <doc> and </doc>")
        elif UNDECODABLE in text or UNDECODABLE in block[0]:
            yield Skipped(str(source), line, source.decoding_problem)
        elif not text:
            yield Skipped(str(source), line, "has no text", damaged=False)
        else:
            yield Document(text, attributes.get("id") or f"{source.name}:{line}", title)


def _blocks(source: Source) -> Iterator[tuple[int, list[str]]]:
    """Group lines into blocks that start at `<doc` or end at `</doc>`, each with its first line's number."""
    block: list[str] = []
    start = size = 0
    for number, line in enumerate(source.lines(), 1):
        if block and (line.lstrip().startswith("<doc ") or block[-1].strip() == "</doc>"):
            yield start, block
            block = []
        if block:
            block.append(line)
            source.check_size(size := size + len(line), start)
        elif line.strip():
            block, start, size = [line.lstrip()], number, 0
    if block:
        yield start, block
