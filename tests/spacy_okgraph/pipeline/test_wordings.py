"""Relations in a corpus that words them in several ways, and states one of them with no name at all."""

import random

import pytest
import spacy

from spacy_okgraph import Document, OKGraph

LANDS = ["Arden", "Borea", "Calder", "Dorne", "Elvia", "Fenwick", "Gault", "Harn", "Istra", "Jora"]
TOWNS = ["Abbot", "Brill", "Crewe", "Dunn", "Eppin", "Frome", "Goole", "Hythe", "Ilkley", "Jarrow"]
WRITERS = ["Moss", "Nash", "Orr", "Pike", "Quill", "Ross", "Shaw", "Tate", "Usher", "Vane"]
BOOKS = ["Embers", "Tides", "Ashes", "Thorns", "Echoes", "Masks", "Bells", "Crows", "Veils", "Lanterns"]
FRAMES = [
    "{town} is the capital of {land}.",
    "We saw {town}, the capital of {land}.",
    "They flew to {land}'s capital, {town}.",
    "{town} is the capital and port of {land}.",
    "{town} is not the capital of {other}.",
    "The king of {land} signed a treaty with {other}.",
    "The old streets of {town} are narrow.",
    "We admire provincial towns, provincial manners and provincial life.",
    'She enjoyed {writer}\'s "{book}" last year.',
    "Critics praised {writer} for a clear style.",
    'A copy of "{book}" lay on the shelf.',
]


@pytest.fixture(scope="module")
def stated(tmp_path_factory):
    rng = random.Random(0)

    def sentence():
        n, m = rng.sample(range(10), 2)
        terms = {"land": LANDS[n], "town": TOWNS[n], "writer": WRITERS[n], "book": BOOKS[n], "other": LANDS[m]}
        return rng.choice(FRAMES).format(**terms)

    path = tmp_path_factory.mktemp("wordings") / "kb"
    OKGraph.build([Document(" ".join(sentence() for _ in range(20))) for _ in range(60)], path, workers=1)
    nlp = spacy.blank("en")
    relations = nlp.add_pipe("okgraph_relations", config={"kb": str(path)})
    relations.add_relation(list(zip(LANDS, TOWNS, strict=True))[:5], "capital")
    relations.add_relation(list(zip(WRITERS, BOOKS, strict=True))[:5], "AUTHOR")
    return lambda text: [f"{each['subject']}={each['object']}" for each in nlp(text)._.okg_triples]


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        ("Narnia's capital, Cair Paravel, is far.", ["Narnia=Cair Paravel"]),
        ("Brill, the capital and port of Harn, is far.", ["Harn=Brill"]),
        ("Brill is the provincial capital of Harn.", ["Harn=Brill"]),
        ("Brill (Dornish: Bryl, ]) is the capital of Harn.", ["Harn=Brill"]),
        ("Brill is Harn's capital.", ["Harn=Brill"]),
        ("Harn's capital is Brill.", ["Harn=Brill"]),
        ("We did not see Brill, the capital of Harn.", ["Harn=Brill"]),
        ('He read Ann Lee\'s "The Name of the Wind".', ["Ann Lee=The Name of the Wind"]),
        ("Brill is not the capital of Harn.", []),
        ("It is not true that Brill is the capital of Harn.", []),
        ("He drove from Brill to the capital of Harn.", []),
        ('Moss met Nash near "Tides".', []),
        ('He heard Moss\'s "good morning".', []),
    ],
)
def test_wordings_carry_over_to_new_sentences_and_denials_do_not(stated, text, pairs):
    assert stated(text) == pairs


def test_a_sentence_may_hold_thousands_of_statements(stated):
    assert stated("Brill is the capital of Harn while " * 2000) == ["Harn=Brill"] * 2000
