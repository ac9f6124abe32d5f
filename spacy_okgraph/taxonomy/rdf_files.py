"""Triples from and to RDF files, with what pyoxigraph leaves to its caller."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote

import pyoxigraph as rdf

from corpus_store.errors import InputError
from corpus_store.tables import read_text

FORMATS = {
    ".ttl": rdf.RdfFormat.TURTLE,
    ".nt": rdf.RdfFormat.N_TRIPLES,
    **dict.fromkeys([".rdf", ".xml"], rdf.RdfFormat.RDF_XML),
}
_XML_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")
_EMPTY_LANGUAGE = re.compile(r"""(<[^<>]*?\sxml:lang\s*=\s*)(?:""|'')""")
_NO_LANGUAGE = "x-none"
"""Stands for `xml:lang=""`, which XML allows and the parser refuses."""


def read_triples(path: Path, encoding: str | None) -> tuple[list[rdf.Triple], dict[str, str]]:
    """Return a file's triples and prefixes. Relative IRIs start from its name, so none gives its folder away."""
    text, format_ = read_text(path, encoding), FORMATS[path.suffix.lower()]
    if format_ == rdf.RdfFormat.RDF_XML:
        text = _XML_DECLARATION.sub("", text)  # The text is decoded already, whatever encoding it names.
        text = _EMPTY_LANGUAGE.sub(rf'\1"{_NO_LANGUAGE}"', text)
    parser = rdf.parse(text, format_, base_iri=f"file:///{quote(path.name, errors='replace')}")
    try:
        return [_without_stand_in(quad.triple) for quad in parser], parser.prefixes
    except SyntaxError as error:
        raise InputError(f"{path} is not valid RDF: {error.msg}") from None


def number_blank_nodes(triples: Iterable[rdf.Triple]) -> Iterator[rdf.Triple]:
    """Name blank nodes b1, b2 and so on. RDF/XML forbids some names that Turtle allows, such as `_:1`."""
    numbers: dict[rdf.BlankNode, int] = {}

    def rename(term: Any) -> Any:
        if isinstance(term, rdf.Triple):
            return rdf.Triple(rename(term.subject), term.predicate, rename(term.object))
        if isinstance(term, rdf.BlankNode):
            return rdf.BlankNode(f"b{numbers.setdefault(term, len(numbers) + 1)}")
        return term

    return map(rename, triples)


def _without_stand_in(triple: rdf.Triple) -> rdf.Triple:
    if isinstance(triple.object, rdf.Literal) and triple.object.language == _NO_LANGUAGE:
        return rdf.Triple(triple.subject, triple.predicate, rdf.Literal(triple.object.value))
    return triple
