"""Knowledge bases that many tests share: a made-up world whose answers are known, and real Wikipedia text."""

import json
import random
import shutil
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from types import SimpleNamespace

import pytest

from spacy_okgraph import Document, OKGraph
from spacy_okgraph.cli import main

CAPITALS = {
    "Italy": "Rome", "France": "Paris", "Germany": "Berlin", "Spain": "Madrid", "Portugal": "Lisbon",
    "Norway": "Oslo", "Sweden": "Stockholm", "Poland": "Warsaw", "Austria": "Vienna", "Greece": "Athens",
    "Turkey": "Ankara", "New Zealand": "Wellington", "Guinea-Bissau": "Bissau", "Kenya": "Nairobi",
}  # fmt: skip
PORTS = {
    "Italy": "Genoa", "France": "Marseille", "Germany": "Hamburg", "Spain": "Valencia", "Portugal": "Porto",
    "Norway": "Bergen", "Sweden": "Gothenburg", "Poland": "Gdańsk", "Turkey": "Izmir", "Kenya": "Mombasa",
}  # fmt: skip
CLASSES = {
    "country": list(CAPITALS),
    "fruit": ["apple", "pear", "pineapple", "plum", "mango", "peach", "cherry", "melon"],
    "metal": ["iron", "copper", "zinc", "tin", "lead", "nickel", "silver"],
    "bird": ["turkey", "goose", "duck", "quail", "pheasant", "pigeon"],
    "condiment": ["olive oil", "soy sauce", "sesame oil", "vinegar", "mustard", "ketchup"],
    "weekday": ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"],
}
USES = {
    "country": ["The government of {} signed a treaty.", "Exports from {} grew.", "They crossed the border into {}."],
    "fruit": ["She ate a ripe {} from the orchard.", "The {} is sweet and juicy.", "Peel the {} for dessert."],
    "metal": ["Miners smelt {} from ore.", "The pipe is made of {}.", "An alloy of {} resists heat."],
    "bird": ["A wild {} flew over the marsh.", "We ate {} at the feast.", "The {} has brown feathers."],
    "condiment": ["Add {} to the pan.", "Season it with {} before serving.", "A spoonful of {} is enough."],
    "weekday": ["The shop is closed on {}.", "We met on {} at noon.", "It rained until {}."],
}
PLAIN = [
    "They lead a team of engineers.", "Good teachers lead by example.", "The firm AT&T hired O'Neil to write C++.",
    "He wrote C for years.", 'The sign said "do NOT enter" in red.', "Nobody knew the answer.",
]  # fmt: skip


@dataclass(frozen=True)
class World:
    """A seeded corpus, and the facts that it states."""

    documents: list[Document]
    classes = CLASSES
    capitals = CAPITALS
    ports = PORTS


def _sentence(rng):
    label = rng.choice([*CLASSES, "country"])
    a, b, c = rng.sample(CLASSES[label], 3)
    plural = "countries" if label == "country" else f"{label}s"
    country, capital = rng.choice(list(CAPITALS.items()))
    coast, port = rng.choice(list(PORTS.items()))
    cities = rng.sample([*CAPITALS.values(), *PORTS.values()], 3)
    return rng.choice([
        *(use.format(a) for use in USES[label]),
        f"We compared {a}, {b} and {c}.",
        f"There are {plural} such as {a}, {b} and {c}.",
        rng.choice([f"He knows that {a} is a {label}.", f"She likes {a} and other {plural}."]),
        rng.choice([f"{capital} is the capital of {country}.", f"The capital of {country} is {capital}."]),
        rng.choice([f"{port} is a port in {coast}.", f"Ships sail to {coast} through the port of {port}."]),
        "Tourists visit cities such as {}, {} and {}.".format(*cities),
        rng.choice([f"The parliament sits in {capital}.", f"The harbour of {port} is busy."]),
        rng.choice(PLAIN),
    ])  # fmt: skip


@pytest.fixture(scope="session")
def world():
    rng = random.Random(0)
    return World([Document(" ".join(_sentence(rng) for _ in range(20)), id=f"doc-{n}") for n in range(150)])


@pytest.fixture(scope="session")
def kb_path(world, tmp_path_factory):
    """The folder of the made-up world's knowledge base. Copy it before changing it."""
    path = tmp_path_factory.mktemp("world") / "world.okg"
    OKGraph.build(world.documents, path, workers=1)
    return path


@pytest.fixture(scope="session")
def kb(kb_path):
    return OKGraph.open(kb_path)


@pytest.fixture(scope="session")
def corpus_path(world, tmp_path_factory):
    """The made-up world as a JSON Lines file."""
    path = tmp_path_factory.mktemp("texts") / "world.jsonl"
    lines = [json.dumps({"id": document.id, "text": document.text}) for document in world.documents]
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


@pytest.fixture
def okgraph(capsys):
    """Run the command line in this process. The result has `status`, `out` and `err`."""

    def run(*arguments):
        capsys.readouterr()
        status = main([str(argument) for argument in arguments])
        return SimpleNamespace(status=status, **capsys.readouterr()._asdict())

    return run


@pytest.fixture(scope="session")
def contents():
    """Return a function that gives the rows of a store's tables, without its random revision."""

    def read(folder):
        tables = ["sources", "documents", "source_documents", "sentences", "tokens", "ngrams"]
        with closing(sqlite3.connect(folder / "corpus.sqlite")) as db:
            assert db.execute("pragma integrity_check").fetchall() == [("ok",)]
            assert not db.execute("pragma foreign_key_check").fetchall()
            return {table: sorted(db.execute(f"select * from {table}")) for table in tables}

    return read


@pytest.fixture(scope="session")
def answers():
    """Return a function that gives the made-up world's answers to each task, with their scores."""

    def ask(kb):
        countries, capitals = ["Italy", "France"], [("Italy", "Rome"), ("France", "Paris")]
        return [
            kb.expand_set(countries, k=40),
            kb.label_set(countries),
            kb.expand_relation(capitals),
            kb.complete_relation(capitals, "Spain"),
            kb.label_relation(capitals),
        ]

    return ask


@pytest.fixture
def kb_copy(kb_path, tmp_path):
    """A copy of the made-up world's knowledge base that a test may change."""
    return shutil.copytree(kb_path, tmp_path / "copy.okg")
