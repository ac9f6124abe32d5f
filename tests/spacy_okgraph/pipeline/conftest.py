import runpy
from pathlib import Path

import pytest
import spacy

COUNTRIES, METALS = ["Italy", "France", "Germany"], ["iron", "copper", "lead"]
CAPITALS = [("Italy", "Rome"), ("France", "Paris"), ("Germany", "Berlin")]
COMPONENTS = ["okgraph_sets", "okgraph_labels", "okgraph_relations"]


@pytest.fixture(scope="session")
def learnt(kb_path):
    """The bytes of each component, seeded from the made-up world."""
    nlp = spacy.blank("en")
    sets, _, relations = (nlp.add_pipe(name, config={"kb": str(kb_path)}) for name in COMPONENTS)
    sets.add_set(COUNTRIES, k=11)
    sets.add_set(METALS, "METAL", k=4)
    sets.add_set(["olive oil", "soy sauce"], "CONDIMENT", k=4)
    sets.add_set(["Spain", "Portugal"], "IBERIA", k=1)
    relations.add_relation(CAPITALS)
    return {name: pipe.to_bytes() for name, pipe in nlp.pipeline}


@pytest.fixture(scope="session")
def add_components(learnt):
    """Add the seeded components to a pipeline. Keywords are settings of `okgraph_sets`."""

    def add(nlp, **settings):
        for name, data in learnt.items():
            nlp.add_pipe(name, config=settings if name == "okgraph_sets" else {}).from_bytes(data)
        return nlp

    return add


@pytest.fixture(scope="session")
def nlp(add_components):
    """Shared, so change nothing in it."""
    return add_components(spacy.blank("en"))


@pytest.fixture(scope="session")
def annotations():
    """All that the components wrote to a Doc, alike whether its lists came back as lists or as tuples."""

    def of(doc):
        group = doc.spans["okgraph"]
        spans = [(s.start_char, s.end_char, s.label_, list(map(list, s._.okg_labels))) for s in group]
        triples = [
            {key: list(value) if key.endswith("chars") else value for key, value in triple.items()}
            for triple in doc._.okg_triples
        ]
        return spans, list(group.attrs["scores"]), triples

    return of


@pytest.fixture
def example(monkeypatch):
    """Run a script of examples/ with some arguments, and return its globals."""

    def run(name, *arguments, run_name="__main__"):
        monkeypatch.setattr("sys.argv", [name, *map(str, arguments)])
        return runpy.run_path(str(Path(__file__).parents[3] / "examples" / name), run_name=run_name)

    return run
