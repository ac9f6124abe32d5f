import subprocess
import sys

import numpy as np
import pytest

from spacy_okgraph import Document, OKGraph
from spacy_okgraph.model.space import unit
from spacy_okgraph.tasks.set_expansion import (
    CentroidBoostExpander,
    DepthExpander,
    MutualExpander,
    PowellExpander,
)

SET_EXPANDERS = ["centroid", "centroid_boost", "depth", "mutual", "powell"]
SET_LABELERS = ["hyperrank", "windows"]
RELATION_EXPANDERS = ["offset", "bootstrap"]
CAPITALS = [("Italy", "Rome"), ("Germany", "Berlin"), ("France", "Paris")]
UNMINED = "pear from the orchard"


def texts(answers):
    return [answer.text for answer in answers]


def assert_sound(answers):
    scores = [answer.score for answer in answers]
    assert scores == sorted(scores, reverse=True)
    assert all(0 <= score <= 1 for score in scores)


def at(*degrees):
    return np.column_stack([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])


@pytest.mark.parametrize("algorithm", SET_EXPANDERS)
class TestSetExpansion:
    @pytest.mark.parametrize("seeds", [["apple"], ["apple", "pear", "plum"]])
    def test_finds_the_class(self, kb, world, algorithm, seeds):
        answers = kb.expand_set(seeds, k=4, algorithm=algorithm, explain=True)
        assert len(set(texts(answers)) & set(world.classes["fruit"]) - set(seeds)) == 4
        assert "score" not in answers[0].explanation.signals
        assert answers == kb.expand_set(seeds, k=4, algorithm=algorithm)
        assert_sound(answers)

    def test_ends_with_the_class(self, kb, world, algorithm):
        seeds, rest = world.classes["weekday"][:3], world.classes["weekday"][3:]
        found = set(texts(kb.expand_set(seeds, k=None, algorithm=algorithm)))
        assert found <= set(rest) and len(found) >= len(rest) - 1

    def test_counter_examples_push_their_kind_down(self, kb, world, algorithm):
        answers = kb.expand_set(["apple", "zinc"], k=4, exclude=["pear", "plum"], algorithm=algorithm)
        assert set(texts(answers)) < set(world.classes["metal"])

    def test_takes_an_unmined_seed(self, kb, world, algorithm):
        assert kb.resolver.terms([UNMINED])[0].term == 0
        assert set(texts(kb.expand_set([UNMINED, "plum"], k=8, algorithm=algorithm))) & set(world.classes["fruit"])


def test_boosting_moves_towards_the_best_neighbours():
    (scores,) = CentroidBoostExpander(rounds=2, step=1).signals(at(0), at(10, 20, -25, 30)).values()
    assert scores[3] > scores[2]


def test_depth_counts_arrivals():
    visits = DepthExpander(width=1, depth=2).signals(at(0), at(10, 15, -20))["visits"]
    assert visits.tolist() == [1, 1, 0]


def test_mutual_drops_a_neighbour_that_has_nearer_ones():
    signals = MutualExpander(siblings=2, reach=1).signals(at(0), at(20, -25, 30, 31, 32, 33, -55))
    assert signals["cosine"][0] > signals["cosine"][1]
    assert np.prod(list(signals.values()), axis=0).argmax() == 1


def test_powell_moves_away_from_a_crowd_that_outranks_the_seeds():
    seeds, crowd = at(0, 2, 4, 60), at(*range(15, 30))
    (scores,) = PowellExpander().signals(seeds, crowd).values()
    assert scores.mean() < (crowd @ unit(seeds.sum(axis=0))).mean() - 0.01


@pytest.mark.parametrize("seeds", [["zinc"], ["zinc", "tin", "copper"]])
def test_windows_find_the_name_of_a_set(kb, seeds):
    answers = kb.label_set(seeds, k=10, algorithm="windows")
    assert any(text.startswith("metal") for text in texts(answers))
    assert not {"the", "of", ","} & set(texts(answers))


def test_hyperrank_prefers_frequent_terms_that_are_evenly_near(kb):
    answers = kb.label_set(["apple", "pear"], k=50, algorithm="hyperrank", explain=True)
    signals = {answer.text: answer.explanation.signals for answer in answers}
    fruit = next(values for text, values in signals.items() if text.startswith("fruit"))
    assert fruit["generality"] > signals["plum"]["generality"]
    assert_sound(answers)


@pytest.mark.parametrize("seeds", [CAPITALS[:1], CAPITALS])
def test_windows_find_the_name_of_a_relation(kb, seeds):
    assert texts(kb.label_relation(seeds, k=1, algorithm="windows")) == ["capital"]


def test_windows_have_no_name_for_terms_that_never_meet(kb):
    assert kb.label_relation([("zinc", "Monday")], algorithm="windows") == []


@pytest.mark.parametrize("seeds", [CAPITALS[:1], CAPITALS])
def test_bootstrap_tells_capitals_from_ports(kb, world, seeds):
    pairs = kb.expand_relation(seeds, k=8, algorithm="bootstrap")
    assert len({pair.terms for pair in pairs} & set(world.capitals.items())) >= 7
    assert texts(kb.complete_relation(seeds, "Spain", k=1, algorithm="bootstrap")) == ["Madrid"]


@pytest.mark.parametrize("algorithm", RELATION_EXPANDERS)
class TestRelationExpansion:
    def test_keeps_each_column_to_its_class(self, kb, world, algorithm):
        seeds = [(country, capital, world.ports[country]) for country, capital in CAPITALS]
        answers = kb.expand_relation(seeds, k=4, algorithm=algorithm, explain=True)
        assert len(answers) == 4
        for country, capital, port in (answer.terms for answer in answers):
            assert country in world.capitals
            assert capital in world.capitals.values()
            assert port in world.ports.values()
        assert "head" in answers[0].explanation.signals
        assert_sound(answers)

    def test_a_counter_example_is_not_answered(self, kb, algorithm):
        best = kb.expand_relation(CAPITALS, k=1, algorithm=algorithm)[0].terms
        answers = kb.expand_relation(CAPITALS, k=50, exclude=[best], algorithm=algorithm)
        assert answers
        assert best not in [answer.terms for answer in answers]

    def test_ends_by_itself(self, kb, world, algorithm):
        heads = {pair.terms[0] for pair in kb.expand_relation(CAPITALS, k=None, algorithm=algorithm)}
        assert len(heads) > 3
        assert heads < set(world.capitals)


@pytest.mark.parametrize("text", ["Cats chase mice. Dogs chase cats all day.", "Cats mice"])
def test_every_method_copes_with_a_tiny_corpus(tmp_path, text):
    kb = OKGraph.build([Document(text)], tmp_path / "kb", workers=1)
    whole = text.split(".")[0]
    for name in SET_EXPANDERS:
        assert_sound(kb.expand_set(["cats"], None, exclude=["mice"], algorithm=name))
        assert_sound(kb.expand_set(["cats", whole], algorithm=name))
    for name in SET_LABELERS:
        assert_sound(kb.label_set(["cats", whole], algorithm=name))
    for name in RELATION_EXPANDERS:
        assert_sound(kb.expand_relation([("cats", "mice")], None, exclude=[("mice", "cats")], algorithm=name))
        assert_sound(kb.expand_relation([(whole, "cats"), ("mice", whole)], algorithm=name))
        assert_sound(kb.complete_relation([("cats", "mice")], whole, algorithm=name))
    assert_sound(kb.label_relation([("cats", "mice"), (whole, "mice")], algorithm="windows"))


def test_registering_imports_no_heavy_library():
    code = "import sys, spacy_okgraph.tasks; sys.exit(bool({'scipy', 'sklearn'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
