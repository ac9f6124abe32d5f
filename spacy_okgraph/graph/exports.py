"""Write a graph in the format that a file's extension names."""

import csv
import json
import re
from collections.abc import Callable, Iterator
from dataclasses import asdict
from importlib.resources import files
from os import PathLike
from pathlib import Path
from urllib.parse import quote

from corpus_store.errors import InputError

from ..drafts import is_stream
from ..outputs import is_standard_output, replacing
from ..spreadsheets import as_text
from .triples import IS_A, Graph

PREFIXES = {
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "dcterms": "http://purl.org/dc/terms/",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
    "okg": "urn:okgraph:schema:",
    "term": "urn:okgraph:term:",
    "relation": "urn:okgraph:relation:",
}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def export(graph: Graph, path: str | PathLike[str]) -> None:
    """Write `graph` to `path`. A failure leaves an earlier file as it was."""
    write = writer_for(path)
    with replacing(path) as draft:
        write(graph, draft)


def writer_for(path: str | PathLike[str]) -> Callable[[Graph, Path], None]:
    """Return the writer for a file's extension, or say why there is none. A pipe without one gets JSON Lines."""
    file = Path(path).expanduser()
    if not file.suffix and (is_stream(file) or is_standard_output(file)):
        return write_jsonl
    if file.suffix.lower() not in WRITERS:
        raise InputError(f"Cannot tell the format of {path}. End its name with one of: {', '.join(WRITERS)}.")
    return WRITERS[file.suffix.lower()]


def write_jsonl(graph: Graph, path: Path) -> None:
    """Write an object for each triple. Unicode's line breaks are escaped, as some readers split there."""
    breaks = {ord(mark): json.dumps(mark)[1:-1] for mark in "\x85\u2028\u2029"}
    with path.open("w", encoding="utf-8", newline="\n") as file:
        for triple in graph:
            print(json.dumps(asdict(triple), ensure_ascii=False).translate(breaks), file=file)


def write_csv(graph: Graph, path: Path) -> None:
    """Write a row for each triple, with its best sentence. The byte order mark tells Excel the encoding."""
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        table = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        table.writerow(["subject", "predicate", "object", "score", "evidence", "document", "start", "end"])
        for triple in graph:
            best = triple.evidence[0]
            names = triple.subject, triple.predicate, triple.object
            cells = *names, triple.score, best.text, best.document, best.start, best.end
            table.writerow(as_text(str(cell)) for cell in cells)


def write_turtle(graph: Graph, path: Path) -> None:
    """Write terms as SKOS concepts, and each triple both plainly and as a statement with its evidence."""
    import pyoxigraph as rdf

    def name(prefix: str, local: str) -> rdf.NamedNode:
        # rdflib cannot read a prefixed name that ends in a dot.
        return rdf.NamedNode(PREFIXES[prefix] + quote(local, safe="").replace(".", "%2E"))

    def statements() -> Iterator[rdf.Triple]:
        kind = name("rdf", "type")
        for term in dict.fromkeys(term for triple in graph for term in (triple.subject, triple.object)):
            yield rdf.Triple(name("term", term), kind, name("skos", "Concept"))
            yield rdf.Triple(name("term", term), name("skos", "prefLabel"), rdf.Literal(term))
        for label in dict.fromkeys(triple.predicate for triple in graph if triple.predicate != IS_A):
            yield rdf.Triple(name("relation", label), kind, name("rdf", "Property"))
            yield rdf.Triple(name("relation", label), name("rdfs", "label"), rdf.Literal(label))
        for number, triple in enumerate(graph):
            link = name("skos", "broader") if triple.predicate == IS_A else name("relation", triple.predicate)
            fact = rdf.Triple(name("term", triple.subject), link, name("term", triple.object))
            statement = rdf.BlankNode(f"s{number}")
            yield fact
            yield rdf.Triple(statement, kind, name("rdf", "Statement"))
            for role, node in zip(("subject", "predicate", "object"), fact, strict=True):
                yield rdf.Triple(statement, name("rdf", role), node)
            yield rdf.Triple(statement, name("okg", "score"), rdf.Literal(triple.score))
            for rank, sentence in enumerate(triple.evidence):
                evidence = rdf.BlankNode(f"s{number}e{rank}")
                yield rdf.Triple(statement, name("okg", "evidence"), evidence)
                yield rdf.Triple(evidence, name("rdf", "value"), rdf.Literal(sentence.text))
                yield rdf.Triple(evidence, name("dcterms", "source"), rdf.Literal(sentence.document))

    rdf.serialize(statements(), path, rdf.RdfFormat.TURTLE, prefixes=PREFIXES)


def write_graphml(graph: Graph, path: Path) -> None:
    """Write an edge for each triple, with its best sentence. Characters that XML forbids become U+FFFD."""
    import networkx

    network = networkx.MultiDiGraph()
    for number, triple in enumerate(graph):
        best = triple.evidence[0]
        subject, predicate, object_, text, document = (
            _NOT_XML.sub("\ufffd", value)
            for value in (triple.subject, triple.predicate, triple.object, best.text, best.document)
        )
        network.add_nodes_from((term, {"label": term}) for term in (subject, object_))
        network.add_edge(
            subject,
            object_,
            f"e{number}",
            predicate=predicate,
            score=triple.score,
            evidence=text,
            document=document,
        )
    with path.open("wb") as file:
        networkx.write_graphml(network, file, named_key_ids=True)


def write_page(graph: Graph, path: Path) -> None:
    """Write one page that holds the graph, and the style and script that browse it."""
    sentences: dict[tuple[str, str], int] = {}
    triples = [
        [t.subject, t.predicate, t.object, t.score]
        + [sentences.setdefault((found.text, found.document), len(sentences)) for found in t.evidence]
        for t in graph
    ]
    data = json.dumps({"triples": triples, "sentences": list(sentences)}, ensure_ascii=False, separators=(",", ":"))
    html, style, script = (
        (files(__package__) / "page" / name).read_text("utf-8") for name in ("page.html", "page.css", "page.js")
    )
    # With no "<" in the data, nothing in it can end its element.
    path.write_text(html.format(style=style, script=script, data=data.replace("<", r"\u003c")), "utf-8")


WRITERS = {
    ".jsonl": write_jsonl,
    ".csv": write_csv,
    ".ttl": write_turtle,
    ".graphml": write_graphml,
    ".html": write_page,
}
