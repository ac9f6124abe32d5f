"""Small seeded corpora in which some terms keep company."""

import random

import pytest

from spacy_okgraph import Document, OKGraph

ENGLISH = [
    "A review of {0} came out in week {n}.",
    "Some {kind} like {0}, {1} and {2} got a page each.",
    "Our notes rank {0} above {1}.",
    "The list has {0}, {1}, {2} and other {kind}.",
    "Nobody asked about {0} on day {n}.",
]
ASIDES = [
    "The {0} met the {1} at noon on day {n}.",
    "A {0} wrote to the {1} for {n} weeks.",
    "We paid a {0}, a {1} and a {2}.",
    "It was the {0} who left after {n} hours.",
]
TRADES = ["baker", "tailor", "porter", "sailor", "farmer", "miner", "weaver", "potter"]


def about(members, kind="things", frames=ENGLISH, asides=ASIDES, others=TRADES, documents=60):
    """Return texts of eight sentences, every other one about the members."""
    rng = random.Random(0)

    def text(frames, words):
        return " ".join(
            rng.choice(frames).format(*rng.sample(words, 3), kind=kind, n=rng.randrange(2, 99)) for _ in range(8)
        )

    return [text(frames, members) if index % 2 else text(asides, others) for index in range(2 * documents)]


@pytest.fixture(scope="session", name="about")
def about_fixture():
    return about


@pytest.fixture(scope="session")
def build(tmp_path_factory):
    def run(texts, lang="en", **config):
        return OKGraph.build(map(Document, texts), tmp_path_factory.mktemp("terms"), lang, config=config, workers=1)

    return run


@pytest.fixture(scope="session")
def terms():
    """Return a function that gives the terms which a text may spell."""
    return lambda kb, text: kb.model.lexicon.readings(text)


@pytest.fixture(scope="session")
def count():
    """Return a function that counts a text's uses as a whole term."""
    return lambda kb, text: sum(int(kb.model.lexicon.counts[term]) for term in kb.model.lexicon.readings(text))
