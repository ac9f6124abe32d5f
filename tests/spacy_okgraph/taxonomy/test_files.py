import pytest
import rdflib
from hypothesis import given, settings
from hypothesis import strategies as st
from rdflib.namespace import SKOS

from corpus_store.errors import InputError
from spacy_okgraph.taxonomy import Taxonomy, TaxonomyWarning, read_concepts, read_taxonomy, write_taxonomy

EDGES = [("food", "café"), ("café", "flat white")]
TURTLE = """
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix : <http://example.org/> .
:a skos:prefLabel "water"@en-GB, "Wasser"@de ; skos:narrower :b ; skos:broader :rain_water .
:b skos:prefLabel "fresh water"@en-GB, "Süßwasser"@de ; skos:altLabel "sweet water"@en ; skos:inScheme :s .
:rain_water skos:broader :b .
:root skos:prefLabel "nature"@en-GB ; skos:narrower :a .
"""


def saved(path, text, encoding="utf-8"):
    path.write_bytes(text.encode(encoding))
    return path


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("a.tsv", "food\tcafé\ncafé\tflat white\nfood\tcafé\n", "utf-8"),
        ("a.csv", "Menu\r\n\r\nChild;Parent;Note\r\ncafé;food;x\r\n;;\r\nflat white;café;\r\n", "utf-8-sig"),
        ("a.csv", "concept,broader\ncafé,food\nflat white,café\n", "utf-8"),
        ("a.txt", "hyponym\thypernym\ncafé\tfood\nflat white\tcafé", "utf-16"),
    ],
)
def test_tables_as_people_save_them(tmp_path, name, text, encoding):
    assert list(read_taxonomy(saved(tmp_path / name, text, encoding))) == EDGES


@pytest.mark.parametrize(
    ("text", "message"),
    [("b,a\nc,a\n", "children may stand first"), ("from,to\na,b\na,c\n", "may be a header")],
)
def test_a_table_that_may_be_misread_is_reported(tmp_path, text, message):
    with pytest.warns(TaxonomyWarning, match=message):
        read_taxonomy(saved(tmp_path / "a.csv", text))


def test_concepts_keep_their_commas(tmp_path):
    path = saved(tmp_path / "new.txt", "Concept\noptics, linear\n\ntea\n")
    assert read_concepts(path) == ["optics, linear", "tea"]
    assert read_concepts(saved(tmp_path / "new.terms", "7\ttea\n")) == ["tea"]


@pytest.mark.parametrize("suffix", [".tsv", ".csv", ".taxo", ".ttl", ".nt", ".rdf"])
@settings(derandomize=True, max_examples=15, deadline=None)
@given(names=st.lists(st.text("ab北 ,;\"'=<&#\\", min_size=1).filter(str.strip), min_size=1, max_size=4))
def test_round_trip(tmp_path_factory, suffix, names):
    taxonomy = Taxonomy.from_edges([("root", name) for name in names])
    write_taxonomy(taxonomy, path := tmp_path_factory.getbasetemp() / f"round{suffix}")
    assert sorted(read_taxonomy(path)) == sorted(taxonomy)


def test_a_formula_stays_text(tmp_path):
    write_taxonomy(Taxonomy.from_edges([("sums", "=1+1")]), path := tmp_path / "a.csv")
    assert path.read_text("utf-8-sig") == "parent,child\nsums,'=1+1\n"


def test_a_pair_keeps_its_ids_and_its_concepts_of_one_name(tmp_path):
    saved(tmp_path / "a.terms", "0\tthing\n7\tbank\n8\tbank\n")
    taxonomy = read_taxonomy(saved(tmp_path / "a.taxo", "0\t7\n0\t8\n")).attach(["sandbank"], [[(2, 1.0)]])
    write_taxonomy(taxonomy, tmp_path / "b.terms")
    assert (tmp_path / "b.terms").read_text() == "0\tthing\n7\tbank\n8\tbank\n1\tsandbank\n"
    assert (tmp_path / "b.taxo").read_text() == "0\t7\n0\t8\n8\t1\n"
    with pytest.warns(TaxonomyWarning, match="merges concepts of one name: 'bank'"):
        write_taxonomy(taxonomy, tmp_path / "b.tsv")


@pytest.mark.filterwarnings("ignore:Left out edges")
def test_skos_labels_follow_the_language(tmp_path):
    path = saved(tmp_path / "a.ttl", TURTLE)
    assert set(read_taxonomy(path)) == {
        ("nature", "water"),
        ("water", "fresh water"),
        ("fresh water", "rain water"),
    }
    assert {("nature", "Wasser"), ("Wasser", "Süßwasser")} < set(read_taxonomy(path, lang="de"))


@pytest.mark.parametrize("name", ["b.ttl", "b.rdf"])
def test_extended_skos_keeps_all_but_the_broken_edge(tmp_path, name):
    with pytest.warns(TaxonomyWarning, match="'rain water' > 'water'"):
        taxonomy = read_taxonomy(saved(tmp_path / "a.ttl", TURTLE))
    write_taxonomy(taxonomy.attach(["<spring>"], [[(taxonomy.find("fresh water")[0], 1.0)]]), tmp_path / name)
    before, after = (rdflib.Graph().parse(tmp_path / file) for file in ("a.ttl", name))
    example = rdflib.Namespace("http://example.org/")
    assert set(before - after) == {(example.a, SKOS.broader, example.rain_water)}
    new = after.value(None, SKOS.prefLabel, rdflib.Literal("<spring>", lang="en-gb"))
    assert (after.value(new, SKOS.broader), after.value(new, SKOS.inScheme)) == (example.b, example.s)


def test_rdf_xml_as_xml_allows_it(tmp_path):
    text = f"""<?xml version="1.0" encoding="latin-1"?><!DOCTYPE r:RDF [<!ENTITY e 'http://example.org/'>]>
    <r:RDF xmlns:r="{rdflib.RDF}" xmlns="{SKOS}" xml:lang="de"><Concept r:about="&e;c1"><broader r:resource="&e;food"/>
    <prefLabel>Kaffee</prefLabel><prefLabel xml:lang=''>café</prefLabel><note xml:lang="">xml:lang=""</note>
    </Concept></r:RDF>"""
    taxonomy = read_taxonomy(saved(tmp_path / "a.rdf", text, "latin-1"), encoding="latin-1")
    assert list(taxonomy) == [("food", "café")]
    write_taxonomy(taxonomy, tmp_path / "b.ttl")
    assert list(rdflib.Graph().parse(tmp_path / "b.ttl").objects(None, SKOS.note)) == [rdflib.Literal('xml:lang=""')]


@pytest.mark.parametrize("name", ["b.ttl", "b.nt", "b.rdf"])
def test_skos_xl_with_blank_nodes_and_relative_iris(tmp_path, name):
    text = f"""@prefix skos: <{SKOS}> . @prefix xl: <http://www.w3.org/2008/05/skos-xl#> . @prefix : <../> .
    <#c1> xl:prefLabel _:1, _:b1 ; xl:altLabel [xl:literalForm "mocha"@en] ; skos:broader :c2 .
    _:1 xl:literalForm "café"@en . _:b1 xl:literalForm "Kaffee"@de . :c2 xl:prefLabel [xl:literalForm "food"@en] ."""
    (tmp_path / "private" / "notes").mkdir(parents=True)
    write_taxonomy(read_taxonomy(saved(tmp_path / "private" / "notes" / "a b.ttl", text)), path := tmp_path / name)
    assert list(read_taxonomy(path)) == [("food", "café")]
    assert list(read_taxonomy(path, lang="de")) == [("food", "Kaffee")]
    assert "private" not in path.read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.tsv", "", "has no edges"),
        ("a.tsv", "a\tb\nc\n", "line 2"),
        ("a.tsv", f"a\tb\nc\t{'d' * 501}\n", "line 2: A name may have"),
        ("a.taxo", "1\t2\n1\t3\n", "line 2: a.terms has no id '3'"),
        ("a.terms", "1\ta\n1\tb\n", "line 2: the id '1'"),
        ("b.taxo", "1\t2\n", r"Cannot read .*b\.terms"),
        ("a.ttl", "<a> <b", "not valid RDF"),
        ("a.ttl", "<a> <b> <c> .", "no skos:broader"),
    ],
)
def test_bad_files_are_explained(tmp_path, name, text, message):
    saved(tmp_path / "a.terms", "1\ta\n2\tb\n")
    with pytest.raises(InputError, match=message):
        read_taxonomy(saved(tmp_path / name, text))
