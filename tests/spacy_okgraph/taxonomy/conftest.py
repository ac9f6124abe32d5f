import pytest

from spacy_okgraph import TaxonomyExpander

KINDS = ["red", "wild", "dwarf", "giant", "northern", "spotted", "common", "golden"]


def named_after_parents(root, heads):
    return [(root, head) for head in heads] + [(head, f"{kind} {head}") for head in heads for kind in KINDS]


@pytest.fixture(scope="session")
def animals():
    """Most are named after their parents. The hounds are like their siblings alone."""
    hounds = [("dog", f"{kind} hound") for kind in KINDS]
    return [*named_after_parents("animal", ["squirrel", "salmon", "beetle"]), ("animal", "dog"), *hounds]


@pytest.fixture(scope="session")
def plants():
    return named_after_parents("plant", ["maple", "orchid"])


@pytest.fixture(scope="session", params=["ensemble", "bilinear"])
def expander(request, animals):
    return TaxonomyExpander.fit(animals, algorithm=request.param)
