import json
from types import SimpleNamespace

import pytest

from corpus_store.errors import InputError
from spacy_okgraph import Term, evaluate
from spacy_okgraph.evaluation import learners
from spacy_okgraph.evaluation.query import Query

GOLD = Query("", "", (), {"a": frozenset("xy"), "b": frozenset("z")})


def answering(*answers):
    return SimpleNamespace(predict=lambda *_, **__: [[Term(text, 1) for text in row] for row in answers])


@pytest.fixture
def taxonomy(world, tmp_path):
    edges = [(label, member) for label, members in world.classes.items() for member in members]
    edges += [("thing", label) for label in world.classes]
    (path := tmp_path / "taxonomy.tsv").write_text("\n".join(map("\t".join, edges)), "utf-8")
    return path


@pytest.fixture
def examples(world, tmp_path):
    rows = [f"{member},{label}" for label in ("fruit", "country") for member in world.classes[label][1:]]
    (path := tmp_path / "examples.csv").write_text("\n".join(rows), "utf-8")
    return path


def test_parents_are_measured_as_worked_out_by_hand():
    figures = learners.attach(None, answering("xwy", "wxz"), GOLD, 2)
    assert figures == pytest.approx({"MRR": (1 + 1 / 3) / 2, "Hit@1": 1 / 2, "Hit@k": 1 / 2, "R@k": 1 / 3})


def test_types_are_measured_as_worked_out_by_hand():
    figures = learners.type_terms(None, answering("x", "z"), GOLD, 10)
    assert figures == pytest.approx({"accuracy": 1 / 2, "micro-F1": 4 / 5, "macro-F1": (2 / 3 + 1) / 2})


def test_what_is_held_out_is_not_learnt_from(taxonomy, examples):
    leaves, entities = learners.hold_out_leaves(taxonomy), learners.hold_out_entities(examples)
    assert leaves.gold and not set(leaves.gold) & {name for edge in leaves.seeds for name in edge}
    assert len(entities.gold) == 4 and not set(entities.gold) & {entity for entity, _ in entities.seeds}
    examples.write_text("pear,fruit\nItaly,country")
    with pytest.raises(InputError, match="too small"):
        learners.hold_out_entities(examples)


def test_a_plain_taxonomy_is_gold_for_attach(kb, taxonomy):
    (score,) = evaluate(kb, taxonomy, {"mine": {"@okg_taxonomy_expanders": "bilinear"}}, tasks=["attach"])
    assert score.metrics["Hit@k"] > 0.5


def test_a_record_names_the_file_to_learn_from(kb, examples):
    record = {
        "task": "type_terms",
        "examples": examples.name,
        "gold": {"apple": "Fruit", "Italy": ["country"]},
    }
    (gold := examples.with_name("gold.jsonl")).write_text(json.dumps(record))
    (score,) = evaluate(kb, gold, {"contexts": {"@okg_entity_typers": "ensemble", "levels": ["contexts"]}})
    assert score.metrics["micro-F1"] == 1
