import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest

from corpus_store.errors import InputError
from spacy_okgraph import evaluate
from spacy_okgraph.evaluation.query import GoldWarning
from spacy_okgraph.tasks import Ranking
from spacy_okgraph.tasks.set_expansion import CentroidExpander

EXAMPLES = Path(__file__).parents[3] / "examples" / "gold"
FRUIT = {"task": "expand_set", "group": "fruit", "seeds": ["apple"], "gold": ["pear", "plum"]}


@dataclass
class Fixed:
    """An algorithm for any task, with fixed answers."""

    answers: list

    def __call__(self, model, *_):
        terms = np.vectorize(lambda text: model.lexicon.readings(text)[0])(self.answers)
        return Ranking(terms, np.linspace(1, 0.5, len(terms)))

    expand = complete = __call__


@pytest.fixture
def gold(tmp_path):
    def write(*lines, name="gold.jsonl"):
        text = "\n".join(line if isinstance(line, str) else json.dumps(line) for line in lines)
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return write


def test_a_set_is_measured_as_worked_out_by_hand(kb, gold):
    query = FRUIT | {"gold": [["Pear", "peach"], "plum", "mango", "melon"]}
    (score,) = evaluate(kb, gold(query), {"fixed": Fixed(["zinc", "pear", "peach", "plum", "mango"])})
    assert score.metrics == pytest.approx({"MAP": (1 / 2 + 2 / 4) / 4, "MRR": 1 / 2, "P@k": 2 / 4})


def test_a_relation_is_judged_where_the_gold_knows_the_head(kb, gold):
    tails = {"Spain": ["Madrid"], "France": "Paris"}
    query = {"task": "expand_relation", "seeds": [["Italy", "Rome"]], "gold": tails}
    answers = [("Kenya", "Nairobi"), ("Spain", "Madrid"), ("Spain", "Porto"), ("France", "Paris")]
    (score,) = evaluate(kb, gold(query), {"fixed": Fixed(answers)}, k=2)
    assert score.metrics == {"MAP": 1, "MRR": 1, "P@k": 1, "confirmed": 1 / 2}


def test_completion_averages_over_heads(kb, gold):
    tails = {"Spain": "Madrid", "France": "Paris", "Atlantis": "Paris", "Kenya": "Nairobi"}
    query = {"task": "complete-relation", "seeds": [["Italy", "Rome"]], "gold": tails}
    (score,) = evaluate(kb, gold(query), {"fixed": Fixed(["Madrid", "Paris"])})
    assert score.metrics == {"MRR": 1.5 / 4, "Hit@1": 1 / 4, "Hit@k": 2 / 4}


def test_unknown_seeds_score_nothing_and_are_counted(kb, gold):
    path = gold(FRUIT, FRUIT | {"group": "absent", "seeds": ["durian"]})
    scores = evaluate(kb, path, {"fixed": Fixed(["pear", "plum"])}, by_group=True)
    assert [(s.group, s.queries, s.unknown, s.metrics["MAP"]) for s in scores] == [
        (None, 2, 1, 0.5),
        ("absent", 1, 1, 0),
        ("fruit", 1, 0, 1),
    ]


def test_each_algorithm_runs_on_the_tasks_that_it_can_do(kb):
    algorithms = {
        "windows": "windows",
        "few": CentroidExpander(),
        "far": {"@okg_relation_expanders": "offset"},
    }
    assert [(s.task, s.algorithm) for s in evaluate(kb, EXAMPLES / "queries.jsonl", algorithms)] == [
        ("expand_set", "few"),
        ("label_set", "windows"),
        ("expand_relation", "far"),
        ("complete_relation", "far"),
        ("label_relation", "windows"),
    ]
    with pytest.raises(InputError, match="'offset' is no algorithm for the gold's tasks"):
        evaluate(kb, EXAMPLES / "classes.csv", ["offset"])
    with pytest.raises(InputError, match="Say with tasks="):
        evaluate(kb, EXAMPLES / "classes.csv", {"fixed": Fixed([])})


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ("{broken", "not valid JSON"),
        (FRUIT | {"task": "expand"}, "Unknown task 'expand'"),
        (FRUIT | {"gold": []}, '"gold" is missing or empty'),
        (FRUIT | {"gold": {"a": "b"}}, "expected a term"),
        (FRUIT | {"task": "label_relation"}, "list of pairs"),
    ],
)
def test_a_broken_record_is_named(kb, gold, record, message):
    with pytest.raises(InputError, match=f"gold.jsonl, line 2.*{message}"):
        evaluate(kb, gold(FRUIT, record))


def test_a_table_of_classes_holds_its_seeds_out_and_accepts_plurals(kb, gold, world):
    path = gold(*(f"metals,{metal}" for metal in world.classes["metal"]), name="gold.csv")
    (expansion,) = evaluate(kb, path, {"fixed": Fixed(world.classes["metal"])}, tasks=["expand_set"])
    assert (expansion.queries, expansion.metrics["MAP"]) == (3, 1)
    (label,) = evaluate(kb, path, {"fixed": Fixed(["zinc", "metal"])}, tasks="label_set", seeds=6, draws=1)
    assert label.metrics["Hit@k"] == 1


def test_a_table_gives_the_same_queries_however_it_is_typed(kb, gold):
    rows = [line.split(",") for line in (EXAMPLES / "relations.csv").read_text("utf-8").splitlines()[1:]]
    typed = [f"{tail};checked;{head};{relation}" for relation, head, tail in [*reversed(rows), rows[0]]]
    expected = evaluate(kb, EXAMPLES / "relations.csv", ["offset", "windows"])
    assert [score.task for score in expected] == ["expand_relation", "complete_relation", "label_relation"]
    for lines in ["My gold", "", "Object;Note;Subject;Relation", *typed], map("\t".join, rows):
        assert evaluate(kb, gold(*lines, name="gold.txt"), ["offset", "windows"]) == expected


def test_a_group_without_seeds_is_reported(kb, gold):
    with pytest.warns(GoldWarning, match="Left out 'gem', 'tree'"):
        evaluate(kb, gold("gem,opal", "gem,jade", "tree,plum", "metal,tin", "metal,zinc", name="gold.csv"))
    with pytest.raises(InputError, match="line 2: expected 2 filled cells"):
        evaluate(kb, gold("metal,tin", "capital,Italy,Rome", name="gold.csv"))
    with pytest.raises(InputError, match="gives no query"):
        evaluate(kb, gold("class,member", name="gold.csv"))


def test_the_command_compares_algorithms_in_one_table(kb_path, okgraph):
    arguments = "evaluate", kb_path, EXAMPLES / "classes.csv", "--config", EXAMPLES / "algorithms.cfg"
    header, *rows = okgraph(*arguments, "-a", "centroid", "--groups").out.splitlines()
    assert header.split()[:8] == ["task", "group", "algorithm", "queries", "k", "MAP", "MRR", "P@k"]
    assert len(rows) == 4 * 3
    scores = json.loads(okgraph(*arguments, "--json").out)
    assert sorted(score["algorithm"] for score in scores) == ["boost-often", "boost-once", "narrow-windows"]


def test_all_names_every_registered_algorithm(kb):
    scores = evaluate(kb, EXAMPLES / "queries.jsonl", ["all"], tasks=["label_set"])
    assert [score.algorithm for score in scores] == ["ensemble", "hyperrank", "windows"]
