import csv
import json
from dataclasses import asdict
from xml.etree import ElementTree

import pytest
import rdflib
from hypothesis import given, settings
from hypothesis import strategies as st
from rdflib import DCTERMS, RDF, RDFS, SKOS

from corpus_store.errors import InputError
from spacy_okgraph import Evidence, Graph, Triple
from spacy_okgraph.graph import exports

OKG = rdflib.Namespace("urn:okgraph:schema:")


def flat(graph):
    return sorted(
        (t.subject, t.predicate, t.object, t.score, t.evidence[0].text, t.evidence[0].document) for t in graph
    )


def read_jsonl(path):
    rows = map(json.loads, path.read_text("utf-8").splitlines())
    return flat(Triple(**row | {"evidence": [Evidence(**found) for found in row["evidence"]]}) for row in rows)


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return sorted(
            (
                row["subject"],
                row["predicate"],
                row["object"],
                float(row["score"]),
                row["evidence"],
                row["document"],
            )
            for row in csv.DictReader(file)
        )


def read_turtle(path):
    rdf, rows = rdflib.Graph().parse(path), []
    for statement in rdf.subjects(RDF.type, RDF.Statement):
        subject, link, object_ = (rdf.value(statement, role) for role in (RDF.subject, RDF.predicate, RDF.object))
        assert (subject, link, object_) in rdf
        evidence = rdf.value(statement, OKG.evidence)
        values = (
            rdf.value(subject, SKOS.prefLabel),
            rdflib.Literal("is_a") if link == SKOS.broader else rdf.value(link, RDFS.label),
            rdf.value(object_, SKOS.prefLabel),
            rdf.value(statement, OKG.score),
            rdf.value(evidence, RDF.value),
            rdf.value(evidence, DCTERMS.source),
        )
        rows.append(tuple(value.toPython() for value in values))
    return sorted(rows)


def read_graphml(path):
    rows = []
    for edge in ElementTree.parse(path).iterfind(".//{*}edge"):
        data = {cell.get("key"): cell.text for cell in edge}
        ends = edge.get("source"), data["predicate"], edge.get("target")
        rows.append((*ends, float(data["score"]), data["evidence"], data["document"]))
    return sorted(rows)


READERS = {".jsonl": read_jsonl, ".csv": read_csv, ".ttl": read_turtle, ".graphml": read_graphml}


def one(text):
    return Graph([Triple(text, text, "class", 0.5, [Evidence(text, text, 0, 1)])])


@pytest.mark.parametrize("extension", READERS)
def test_an_export_reads_back(extension, awkward, tmp_path):
    for graph in (awkward, Graph()):
        graph.export(path := tmp_path / f"graph{extension}")
        assert READERS[extension](path) == flat(graph)


@pytest.mark.parametrize("extension", [".jsonl", ".ttl"])
@settings(derandomize=True, max_examples=25, deadline=None)
@given(text=st.text(min_size=1))
def test_any_text_reads_back(extension, tmp_path_factory, text):
    one(text).export(path := tmp_path_factory.getbasetemp() / f"any{extension}")
    assert READERS[extension](path) == flat(one(text))


def test_json_lines_have_every_field(graph, tmp_path):
    graph.export(path := tmp_path / "graph.JSONL")
    assert [json.loads(line) for line in path.read_text("utf-8").splitlines()] == list(map(asdict, graph))


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "＝1"])
def test_no_csv_cell_is_a_formula(text, tmp_path):
    one(text).export(path := tmp_path / "graph.csv")
    assert read_csv(path) == flat(one(f"'{text}"))


def test_graphml_replaces_what_xml_forbids(tmp_path):
    one("a\x00\x0cb").export(path := tmp_path / "graph.graphml")
    assert read_graphml(path) == flat(one("a\ufffd\ufffdb"))


def test_networkx_keeps_parallel_edges(awkward):
    edges = awkward.to_networkx().edges(keys=True, data=True)
    assert flat(Triple(s, key, o, data["score"], data["evidence"]) for s, o, key, data in edges) == flat(awkward)


def test_the_page_keeps_its_data_apart_from_its_markup(awkward, tmp_path):
    from selectolax.lexbor import LexborHTMLParser

    awkward.export(path := tmp_path / "graph.html")
    page = LexborHTMLParser(path.read_text("utf-8"))
    assert not page.css("b, [src], link")
    triples = json.loads(page.css_first("script#data").text())["triples"]
    assert [Triple(*row[:4], []) for row in triples] == awkward


@pytest.mark.parametrize(("name", "cause"), [("graph.xlsx", "one of: .jsonl"), ("no/graph.csv", "no folder")])
def test_a_bad_path_is_refused(name, cause, awkward, tmp_path):
    with pytest.raises(InputError, match=cause):
        awkward.export(tmp_path / name)


def test_a_failed_export_keeps_the_earlier_file(awkward, tmp_path, monkeypatch):
    def fill_the_disk(graph, path):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    (path := tmp_path / "graph.csv").write_text("good")
    monkeypatch.setitem(exports.WRITERS, ".csv", fill_the_disk)
    with pytest.raises(InputError, match="No space"):
        awkward.export(path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["good"]
