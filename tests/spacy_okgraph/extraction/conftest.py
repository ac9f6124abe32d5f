"""A made-up trade journal. Its classes are open: most of their members are rare, and new text has others."""

import random
from itertools import product
from types import SimpleNamespace

import pytest
import spacy

from spacy_okgraph import Document, OKGraph

SYLLABLES = ["ba", "co", "di", "fe", "gu", "ka", "lo", "mi", "nu", "pra", "ro", "si", "tu", "ve", "zo"]
FRAMES = [
    "Patients were treated with {drug} for {n} days.",
    "A dose of {drug} was given after {n} hours.",
    "The trial compared {drug} with {drug2} in {n} patients.",
    "Both {drug} and {drug2} reduced the pain.",
    "{firm} said it agreed to buy {firm2} for {n} million.",
    "Shares of {firm} rose on the news.",
    "The board of {firm} approved the merger.",
    "According to {person}, the {thing} was {state}.",
    "The chairman, {person}, declined to comment.",
    "{person} told reporters that the {thing} is {state}.",
    "The {thing} near the {thing2} looked {state} in the morning.",
    "Nobody had seen the {thing} since the {thing2} was {state}.",
]
THINGS = "road bridge garden window market harbour station kitchen library meadow tower cellar factory school"
STATES = "empty busy broken clean closed quiet ready damp bright crowded"


@pytest.fixture(scope="session")
def journal(tmp_path_factory):
    rng = random.Random(0)
    stems = ["".join(parts) for parts in rng.sample(list(product(SYLLABLES, repeat=3)), 900)]
    classes = {
        "drug": [stem + rng.choice(["mycin", "azepam", "oxacin"]) for stem in stems[:300]],
        "firm": [f"{stem.title()}x {rng.choice(['Inc', 'Ltd'])}" for stem in stems[300:600]],
        "person": [f"{rng.choice(['Anna', 'Boris', 'Clara', 'Derek'])} {stem.title()}n" for stem in stems[600:]],
    }

    def sentence():
        words = {"thing": THINGS.split(), "state": STATES.split(), **classes}
        drawn = {kind: rng.choices(some, [1 / (8 + n) for n in range(len(some))], k=2) for kind, some in words.items()}
        fill = {kind + suffix: word for kind, two in drawn.items() for suffix, word in zip(("", "2"), two, strict=True)}
        return rng.choice(FRAMES).format(n=rng.randint(2, 90), **fill)

    path = tmp_path_factory.mktemp("journal") / "kb"
    kb = OKGraph.build([Document(" ".join(sentence() for _ in range(10))) for _ in range(500)], path, workers=1)
    sets = [{"label": kind.upper(), "seeds": members[:5]} for kind, members in classes.items()]
    return SimpleNamespace(kb=kb, path=str(path), classes=classes, sets=sets)


@pytest.fixture(scope="session")
def tagging():
    """Return a function that makes a pipeline from a knowledge base's path and the entries of a seed file."""

    def make(path, entries, **settings):
        nlp = spacy.blank("en")
        sets = nlp.add_pipe("okgraph_sets", config={"kb": str(path), **settings})
        for entry in entries:
            sets.add_set(**entry)
        return nlp

    return make
