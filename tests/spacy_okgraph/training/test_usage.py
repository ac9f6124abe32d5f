"""What the way a term is used says about it: its article, its stem, and whether it can name a class."""

import random

import numpy as np
import pytest

from spacy_okgraph import Document, OKGraph

COUNTRIES = ["France", "Spain", "Italy", "Norway", "Poland", "the Netherlands"]
RIVERS = ["the Rhine", "the Elbe", "the Loire", "the Oder", "the Tagus"]
LAKES = ["Lake Erie", "Lake Huron", "Lake Malawi", "Lake Baikal", "Lake Kivu"]
FRAMES = [
    "She was born in {country}.",
    "They moved from {country} to {other}.",
    "He swam across {river}.",
    "Barges go up {river}.",
    "We camped on the shore of {lake}.",
    "Ice covers {lake} in winter.",
    "A lake can freeze, and a deep lake is cold.",
    "The pine is tall, and the pines are old.",
    "A pin is sharp, so take a pin, or two pins.",
]


@pytest.fixture(scope="module")
def kb(tmp_path_factory):
    rng = random.Random(0)

    def sentence():
        country, other = rng.sample(COUNTRIES, 2)
        return rng.choice(FRAMES).format(country=country, other=other, river=rng.choice(RIVERS), lake=rng.choice(LAKES))

    documents = [Document(" ".join(sentence() for _ in range(20))) for _ in range(80)]
    cues = tmp_path_factory.mktemp("cues") / "cues.toml"
    cues.write_text('function_words = "the a of in on from to and or is are so"\nendings = [["", "s"], ["", "es"]]')
    config = {"corpus": {"cues": str(cues)}, "phrases": {"threshold": 2, "mixed_threshold": 2}}  # Only names.
    return OKGraph.build(documents, tmp_path_factory.mktemp("usage"), config=config, workers=1)


def term(kb, text):
    return kb.model.lexicon.readings(text)[0]


def test_name_with_an_article_is_like_those_without(kb):
    terms = np.array([term(kb, name) for name in ("Netherlands", "France", "Rhine")])
    netherlands, france, rhine = kb.model.space[terms]
    assert netherlands @ france > netherlands @ rhine + 0.3


def test_plural_belongs_to_one_stem(kb):
    assert term(kb, "pines") == term(kb, "pine") != term(kb, "pin") == term(kb, "pins")


def test_word_that_members_share_names_their_class(kb):
    assert kb.label_set(LAKES[:3])[0].text == "lake"


def test_labels_share_a_score_of_one(kb):
    """A word that only ever stands inside a phrase is no label, and must not take a share."""
    assert sum(label.score for label in kb.label_set(LAKES[:3], k=500)) == pytest.approx(1, abs=0.01)
