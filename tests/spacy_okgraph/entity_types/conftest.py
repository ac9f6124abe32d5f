import random

import pytest

from spacy_okgraph import EntityTyper

ENDINGS = {"drug": ["mycin", "azole"], "town": ["ville", "burg"], "mineral": ["ite", "stone"]}


@pytest.fixture(scope="session")
def coin():
    """Return a function that makes up a word."""
    rng = random.Random(0)
    return lambda: "".join(rng.choice("bdfgklmnprstv") + rng.choice("aeiou") for _ in range(3))


@pytest.fixture(scope="session")
def spelt(coin):
    """Ten examples a type, which their endings give away."""
    return [(coin() + end, type_) for type_, ends in ENDINGS.items() for end in ends * 5]


@pytest.fixture(scope="session")
def speller(spelt):
    return EntityTyper.fit(spelt)


@pytest.fixture(scope="session")
def world_split(world):
    """Examples from the made-up world, and the types of its other terms, which only contexts can tell."""
    pairs = [(name, type_, index) for type_, names in world.classes.items() for index, name in enumerate(names)]
    examples = [(name, type_) for name, type_, index in pairs if 0 < index < 5]
    return examples, {name: type_ for name, type_, index in pairs if not 0 < index < 5}


@pytest.fixture(scope="session")
def typer(kb, world_split):
    return EntityTyper.fit(world_split[0], kb=kb)
