"""Second names for one thing are kept out of an answer."""

import random

import pytest

from spacy_okgraph import Document, OKGraph

PEOPLE = ["Ada Lovelace", "Alan Turing", "Grace Hopper", "Edsger Dijkstra", "Barbara Liskov"]
BODIES = {"European Union": "EU", "African Union": "AU", "Arab League": "AL"}
PLACES = ["Sudan", "South Sudan", "Chad", "Niger"]


@pytest.fixture(scope="module")
def kb(tmp_path_factory):
    rng = random.Random(0)

    def document():
        person, (body, short), places = (
            rng.choice(PEOPLE),
            rng.choice(list(BODIES.items())),
            rng.sample(PLACES, 3),
        )
        deeds = [
            "A proof by {} is short.",
            "We read {} at school.",
            "Then {} wrote code.",
            "The prize went to {}.",
        ]
        sentences = [rng.choice(deeds).format(name) for name in (person, person.split()[1], person.split()[1])]
        sentences += [f"They joined the {body} ({short}).", f"The {rng.choice([body, short])} met."]
        sentences += ["Rain fell in {}, {} and {}.".format(*places), f"They went south to {places[0]}."]
        return Document(" ".join(sentences))

    return OKGraph.build([document() for _ in range(150)], tmp_path_factory.mktemp("names"), workers=1)


def test_each_person_is_listed_once(kb):
    surnames = [term.text.split()[-1] for term in kb.expand_set(["Ada Lovelace"], k=4)]
    assert sorted(surnames) == ["Dijkstra", "Hopper", "Liskov", "Turing"]


def test_abbreviation_of_a_seed_is_no_answer(kb):
    found = {term.text for term in kb.expand_set(["European Union"], k=20)}
    assert "EU" not in found and len(found & {"African Union", "AU"}) == 1


def test_names_that_are_listed_together_are_two_things(kb):
    assert "South Sudan" in [term.text for term in kb.expand_set(["Sudan", "Chad"], k=2)]
