"""Read and write SKOS. A vocabulary that is read and written again keeps all its other statements."""

import re
import uuid
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import numpy as np
import pyoxigraph as rdf

from corpus_store.errors import InputError

from ..outputs import replacing
from .hierarchy import Taxonomy, clean_name
from .rdf_files import FORMATS, number_blank_nodes, read_triples

SKOS = "http://www.w3.org/2004/02/skos/core#"
CONCEPT, BROADER, NARROWER, PREF_LABEL, IN_SCHEME = (
    rdf.NamedNode(SKOS + name) for name in ("Concept", "broader", "narrower", "prefLabel", "inScheme")
)
TYPE = rdf.NamedNode("http://www.w3.org/1999/02/22-rdf-syntax-ns#type")
LABEL = rdf.NamedNode("http://www.w3.org/2000/01/rdf-schema#label")
XL_PREF_LABEL, XL_LITERAL_FORM = (
    rdf.NamedNode(f"http://www.w3.org/2008/05/skos-xl#{name}") for name in ("prefLabel", "literalForm")
)


@dataclass(frozen=True)
class Vocabulary:
    """A SKOS file as it was read."""

    triples: list[rdf.Triple]
    prefixes: dict[str, str]
    nodes: list[Any]
    """The node of each concept."""
    lang: str | None
    """The commonest language of the labels that were chosen."""


def read(path: Path, lang: str, encoding: str | None) -> Taxonomy:
    triples, prefixes = read_triples(path, encoding)
    edges = [edge for triple in triples if (edge := _edge(triple))]
    if not edges:
        raise InputError(f"{path} has no skos:broader or skos:narrower statement.")
    typed = (t.subject for t in triples if t.predicate == TYPE and t.object == CONCEPT)
    nodes: list[Any] = sorted({*typed, *(node for edge in edges for node in edge)}, key=str)
    index = {node: number for number, node in enumerate(nodes)}
    labels = _labels(triples, lang.lower())
    chosen = [labels.get(node) or rdf.Literal(_local_name(node)) for node in nodes]
    usual = Counter(label.language for label in chosen).most_common(1)[0][0]
    return Taxonomy.build(
        [clean_name(label.value) for label in chosen],
        np.array(sorted((index[parent], index[child]) for parent, child in edges)),
        [node.value for node in nodes],
        Vocabulary(triples, prefixes, nodes, usual),
    )


def write(taxonomy: Taxonomy, path: Path) -> None:
    source = taxonomy.rdf or Vocabulary([], {}, [], None)
    with replacing(path) as draft:
        prefixes = {"skos": SKOS, **source.prefixes}
        triples = number_blank_nodes(_statements(taxonomy, source))
        rdf.serialize(triples, draft, FORMATS[path.suffix.lower()], prefixes=prefixes)


def _statements(taxonomy: Taxonomy, source: Vocabulary) -> Iterator[rdf.Triple]:
    """Yield the source less its broken edges, then the new concepts, each in its parent's schemes."""
    nodes = [*source.nodes, *_new_nodes(taxonomy.names[len(source.nodes) :], source.nodes)]
    edges = dict.fromkeys((nodes[parent], nodes[child]) for parent, child in taxonomy.edges.tolist())
    stated, schemes = set(), dict[Any, list[Any]]()
    for triple in source.triples:
        if (edge := _edge(triple)) is None or edge in edges:
            stated.add(edge)
            yield triple
        if triple.predicate == IN_SCHEME:
            schemes.setdefault(triple.subject, []).append(triple.object)
    for node, name in list(zip(nodes, taxonomy.names, strict=True))[len(source.nodes) :]:
        yield rdf.Triple(node, TYPE, CONCEPT)
        yield rdf.Triple(node, PREF_LABEL, rdf.Literal(name, language=source.lang))
    for parent, child in (edge for edge in edges if edge not in stated):
        yield rdf.Triple(child, BROADER, parent)
        yield rdf.Triple(parent, NARROWER, child)
        yield from (rdf.Triple(child, IN_SCHEME, scheme) for scheme in schemes.get(parent, ()))


def _new_nodes(names: list[str], old: list[Any]) -> Iterator[rdf.NamedNode]:
    """Derive an identifier from each name, so that writing twice gives the same file."""
    taken = {node.value for node in old}
    for name in names:
        iri = name
        while (iri := uuid.uuid5(uuid.NAMESPACE_URL, iri).urn) in taken:
            pass
        taken.add(iri)
        yield rdf.NamedNode(iri)


def _edge(triple: rdf.Triple) -> tuple[Any, Any] | None:
    if triple.predicate == BROADER:
        return triple.object, triple.subject
    return (triple.subject, triple.object) if triple.predicate == NARROWER else None


def _labels(triples: list[rdf.Triple], lang: str) -> dict[Any, rdf.Literal]:
    """Choose for each node a label in `lang`, else an untagged one, else one in the commonest language."""
    found = [item for item in _stated_labels(triples) if isinstance(item[1], rdf.Literal) and item[1].value.strip()]
    usage = Counter(label.language for _, label, _ in found)

    def merit(label: rdf.Literal, preferred: bool) -> tuple[Any, ...]:
        tag = label.language or ""
        return tag == lang, tag.split("-")[0] == lang, not tag, usage[label.language], preferred, str(label)

    return {node: label for node, label, _ in sorted(found, key=lambda item: merit(*item[1:]))}


def _stated_labels(triples: list[rdf.Triple]) -> Iterator[tuple[Any, Any, bool]]:
    """Yield each node with a label of it, and whether that is a preferred one."""
    forms: dict[Any, Any] = {t.subject: t.object for t in triples if t.predicate == XL_LITERAL_FORM}
    for triple in triples:
        if triple.predicate in (PREF_LABEL, LABEL):
            yield triple.subject, triple.object, triple.predicate == PREF_LABEL
        elif triple.predicate == XL_PREF_LABEL:
            yield triple.subject, forms.get(triple.object), True


def _local_name(node: Any) -> str:
    return unquote(re.split("[/#:]", node.value.rstrip("/#"))[-1]).replace("_", " ").strip() or node.value
