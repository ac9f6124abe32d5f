import re
from pathlib import Path

import catalogue
import pytest

from corpus_store.errors import InputError
from spacy_okgraph import make_algorithm
from spacy_okgraph.tasks.set_expansion import DepthExpander


def test_a_block_gives_a_configured_algorithm(kb):
    algorithm = make_algorithm({"@okg_set_expanders": "depth", "width": 1, "depth": 1, "cutoff": 1})
    assert algorithm == DepthExpander(width=1, depth=1, cutoff=1)
    assert len(kb.expand_set(["apple"], algorithm=algorithm)) == 1


@pytest.mark.parametrize(
    ("block", "message"),
    [
        ({"width": 3}, "has one of .*@okg_set_expanders"),
        ({"@okg_readers": "csv"}, "has one of"),
        ({"@okg_set_expanders": "deep"}, "Choose from: centroid"),
        ({"@okg_set_expanders": "depth", "widht": 3}, "'widht'. Its settings: .*width"),
        ({"@okg_set_expanders": "depth", "width": 2.5}, "width of the algorithm depth cannot be 2.5"),
        ({"@okg_set_expanders": "depth", "width": True}, "cannot be True"),
        ({"@okg_set_expanders": "depth", "width": -1}, "cannot be -1"),
    ],
)
def test_a_wrong_block_is_explained(block, message):
    with pytest.raises(InputError, match=message):
        make_algorithm(block)


def test_the_manual_s_examples_run(kb_copy, world, monkeypatch):
    monkeypatch.chdir(kb_copy.rename(kb_copy.with_name("my.okg")).parent)
    monkeypatch.setattr(catalogue, "REGISTRY", dict(catalogue.REGISTRY))
    page = (Path(__file__).parents[2] / "docs" / "algorithms.md").read_text("utf-8")
    exec("\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), names := {})
    assert names["answers"][0].text in world.capitals
