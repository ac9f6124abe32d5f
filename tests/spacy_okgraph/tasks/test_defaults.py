"""The default algorithms, on a world whose facts are known."""

import warnings

import numpy as np
import pytest

from corpus_store import InputError
from spacy_okgraph import Document, OKGraph, UnknownTermError, UnknownTermWarning
from spacy_okgraph.model.space import unit
from spacy_okgraph.tasks import Ranking
from spacy_okgraph.tasks.relation_expansion import EnsembleRelationExpander
from spacy_okgraph.tasks.set_expansion import EnsembleSetExpander, pool

CAPITALS = [("Italy", "Rome"), ("Germany", "Berlin")]
PORTS = [("Italy", "Genoa"), ("Germany", "Hamburg")]


def texts(answers):
    return [answer.text for answer in answers]


@pytest.mark.parametrize("label", ["country", "fruit", "metal", "bird", "condiment", "weekday"])
@pytest.mark.parametrize("size", [1, 3])
def test_set_is_expanded_and_named(kb, world, label, size):
    seeds, rest = (
        world.classes[label][1 : 1 + size],
        world.classes[label][:1] + world.classes[label][1 + size :],
    )
    assert set(texts(kb.expand_set(seeds, k=len(rest)))) == set(rest)
    assert kb.label_set(seeds)[0].text == label


def test_open_ended_set_stops_at_its_last_member(kb):
    found = kb.expand_set(["Monday", "Tuesday", "Friday"], k=None)
    assert set(texts(found)) == {"Wednesday", "Thursday", "Saturday", "Sunday"}


def test_counter_examples_push_their_kind_down(kb, world):
    def capitals_among(**options):
        return len(set(texts(kb.expand_set(["Paris", "Genoa"], k=6, **options))) & set(world.capitals.values()))

    assert capitals_among(exclude=["Hamburg", "Porto"]) == 6
    assert capitals_among(exclude=["Berlin", "Lisbon"]) == 0


def test_ambiguous_seed_takes_the_reading_that_fits(kb, world):
    assert set(texts(kb.expand_set(["turkey", "Spain"], k=4))) <= set(world.classes["country"])
    assert set(texts(kb.expand_set(["Turkey", "goose"], k=4))) <= set(world.classes["bird"])


def test_plural_seed_is_its_singular(kb):
    assert kb.expand_set(["fruits", "metals"]) == kb.expand_set(["fruit", "metal"])


def test_seed_may_have_an_ending_that_the_corpus_never_gives_it(kb):
    assert kb.expand_set(["pears", "Cherries"]) == kb.expand_set(["pear", "cherry"])
    assert kb.expand_set(["engineer"]) == kb.expand_set(["engineers"])
    assert "Italies" not in kb


def test_phrase_that_was_not_mined_is_found_by_position(kb, world):
    assert "ripe pear" not in kb.store.phrases()
    assert all("ripe pear" in found.text for found in kb.evidence("ripe pear"))
    assert set(texts(kb.expand_set(["ripe pear", "apple"], k=3))) <= set(world.classes["fruit"])


@pytest.mark.parametrize(("seeds", "facts"), [(CAPITALS, "capitals"), (PORTS, "ports"), (PORTS[:1], "ports")])
def test_relations_between_the_same_classes_stay_apart(kb, world, seeds, facts):
    expected = set(getattr(world, facts).items()) - set(seeds)
    assert {pair.terms for pair in kb.expand_relation(seeds, k=len(expected))} == expected
    assert kb.complete_relation(seeds, "Spain")[0].text == getattr(world, facts)["Spain"]


def test_pairs_keep_the_order_of_the_seeds(kb, world):
    for capital, country in (pair.terms for pair in kb.expand_relation([("Rome", "Italy")], k=5)):
        assert world.capitals[country] == capital


def test_open_ended_relation_has_all_pairs_and_no_others(kb, world):
    assert {pair.terms for pair in kb.expand_relation(CAPITALS, k=None)} == world.capitals.items() - CAPITALS


def test_excluded_pair_gives_way_to_another_tail(kb):
    found = [
        pair.terms
        for pair in kb.expand_relation([("Italy", "Rome"), ("Norway", "Bergen")], exclude=[("Spain", "Madrid")])
    ]
    assert ("Spain", "Valencia") in found and ("Spain", "Madrid") not in found


def test_longer_tuples_are_completed_column_by_column(kb, world):
    found = kb.expand_relation([("Italy", "Rome", "Genoa"), ("Germany", "Berlin", "Hamburg")], k=5)
    assert len(found) == 5
    assert all(pair.terms[1:] == (world.capitals[pair.terms[0]], world.ports[pair.terms[0]]) for pair in found)


def test_relation_is_named(kb):
    assert kb.label_relation(CAPITALS)[0].text == "capital"
    assert kb.label_relation(PORTS)[0].text == "port"


def every_task(kb, **options):
    return [
        kb.expand_set(["Italy", "France"], **options),
        kb.label_set(["apple", "pear"], **options),
        kb.expand_relation(CAPITALS, **options),
        kb.complete_relation(CAPITALS, "Spain", **options),
        kb.label_relation(CAPITALS, **options),
    ]


def test_scores_fall_from_at_most_one(kb):
    for answers in every_task(kb, k=30):
        scores = [answer.score for answer in answers]
        assert scores == sorted(scores, reverse=True) and 0 <= scores[-1] <= scores[0] <= 1


def test_every_answer_can_say_why(kb, world):
    documents = {document.id: document.text for document in world.documents}
    for answer, *_ in every_task(kb, explain=True):
        assert len(answer.explanation.signals) > 1 and answer.explanation.evidence
        for found in answer.explanation.evidence:
            assert documents[found.document][found.start : found.end] == found.text
            assert (answer.terms[1] if hasattr(answer, "terms") else answer.text) in found.text


def test_unknown_seed_is_named_and_the_rest_are_used(kb):
    with pytest.warns(UnknownTermWarning, match="Atlantis"):
        assert kb.expand_set(["Italy", "Atlantis"]) == kb.expand_set(["Italy"])
    with pytest.raises(UnknownTermError, match="Atlantis"):
        kb.complete_relation(CAPITALS, "Atlantis")


@pytest.mark.parametrize("seeds", ["Italy", [], [3], [("Italy", "Rome")]])
def test_malformed_seeds_are_refused(kb, seeds):
    with pytest.raises(InputError):
        kb.expand_set(seeds)


def test_weights_are_settings(kb):
    (answer,) = kb.expand_set(["Italy"], k=1, algorithm=EnsembleSetExpander(weights={"listed": 0}), explain=True)
    assert "listed" not in answer.explanation.signals
    with pytest.raises(InputError, match="Unknown signal 'ofset'"):
        kb.expand_relation(CAPITALS, algorithm=EnsembleRelationExpander(weights={"ofset": 1}))


@pytest.mark.parametrize(
    "text",
    [
        "tin zinc",
        "tin. zinc.",
        "tin zinc " * 400,
        "tin, zinc, 1, 2 and 3!",
        "Use tin and zinc.\n" * 30,
        "tin ! ? zinc - -",
    ],
    ids=range(6),
)
def test_any_scrap_of_text_builds_and_answers(tmp_path, text):
    with warnings.catch_warnings():
        warnings.simplefilter("error", RuntimeWarning)
        kb = OKGraph.build([Document(text)], tmp_path, workers=1)
        pair = [("tin", "zinc")]
        for answers in (
            kb.expand_set(["tin"], k=None),
            kb.label_set(["tin"]),
            kb.expand_relation(pair, k=None),
            kb.complete_relation(pair, "zinc"),
            kb.label_relation(pair),
        ):
            assert all(0 <= answer.score <= 1 for answer in answers)
    assert "tin" in kb.evidence("tin")[0].text


@pytest.mark.parametrize("text", ["!", "7", "the"])
def test_text_with_no_content_word_builds(tmp_path, text):
    assert OKGraph.build([Document(text)], tmp_path, workers=1).expand_set([text]) == []


@pytest.mark.parametrize(
    ("scores", "kept"),
    [
        ([1, 0.95, 0.9, 0.6, 0.58], 3),
        ([1, 0.98, 0.97, 0.8, 0.75, 0.7, 0.65], 6),
        ([1, 0.9, 0.8, 0.7, 0.66, 0.4], 5),
    ],
    ids=["at a step", "not at a step to good answers", "at a step just below the floor"],
)
def test_where_an_open_ended_ranking_stops(scores, kept):
    assert len(Ranking.of(np.arange(len(scores)), np.array(scores)).leading(0.68, 0.16)) == kept


def test_few_solver_steps_come_close_to_the_exact_discriminant():
    rng = np.random.default_rng(0)
    rows = unit(rng.standard_normal((350, 200)) / np.sqrt(np.arange(1, 201)))
    exact = np.linalg.solve(rows.T @ rows / len(rows) + pool.RIDGE * np.eye(200), rows[0])
    assert np.linalg.norm(pool._whitened(rows, rows[0]) - exact) < 0.1 * np.linalg.norm(exact)
