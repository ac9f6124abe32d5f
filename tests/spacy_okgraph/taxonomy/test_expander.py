import numpy as np
import pytest

from corpus_store.errors import InputError
from spacy_okgraph import TaxonomyExpander
from spacy_okgraph.taxonomy import EnsembleAttacher, TaxonomyWarning


def best(expander, *names, **options):
    return [parents[0].text for parents in expander.predict(names, **options)]


def test_parents_are_found_by_their_names_and_by_their_children(expander):
    assert expander.weights
    assert best(expander, "Flying  Squirrel", "basset hound") == ["squirrel", "dog"]


def test_a_model_applies_to_another_taxonomy(expander, plants):
    assert best(expander, "silver maple", "bee orchid", taxonomy=plants) == ["maple", "orchid"]


def test_every_concept_can_be_ranked_and_scores_fall(animals):
    expander = TaxonomyExpander.fit(animals, algorithm=EnsembleAttacher(candidates=5))
    for parents in expander.predict(["king salmon", "?!", "北京"], k=500):
        scores = [parent.score for parent in parents]
        assert sorted(parent.text for parent in parents) == sorted(expander.taxonomy.names)
        assert scores == sorted(scores, reverse=True) and 0 <= scores[-1] < scores[0] <= 1


def test_a_known_concept_goes_neither_under_itself_nor_under_a_descendant(expander):
    (parents,) = expander.predict(["Salmon"], k=5)
    assert len(parents) == 5 and not any("salmon" in parent.text for parent in parents)
    assert expander.predict(["animal"]) == [[]]


def test_fitting_is_repeatable(expander, animals):
    again = TaxonomyExpander.fit(animals, algorithm=expander.algorithm)
    assert again.predict(["king salmon"]) == expander.predict(["king salmon"])


@pytest.mark.parametrize("algorithm", ["ensemble", "bilinear"])
def test_the_corpus_places_names_whose_spelling_says_nothing(kb, world, algorithm):
    held_out = {members[2]: label for label, members in world.classes.items() if label != "condiment"}
    edges = [(label, m) for label, members in world.classes.items() for m in members if m not in held_out]
    expander = TaxonomyExpander.fit(edges, kb, algorithm=algorithm)
    assert best(expander, *held_out) == list(held_out.values())


@pytest.mark.parametrize("algorithm", ["ensemble", "bilinear"])
def test_one_edge_that_the_corpus_does_not_know(kb, algorithm):
    expander = TaxonomyExpander.fit([("qqq", "zzz")], kb, algorithm=algorithm)
    assert [len(parents) for parents in expander.predict(["xxx", "zinc"])] == [2, 2]


def test_a_script_without_spaces():
    edges = [("科学", "物理学"), ("科学", "化学"), ("物理学", "核物理学"), ("化学", "有机化学")]
    assert best(TaxonomyExpander.fit(edges), "天体物理学", "分析化学") == ["物理学", "化学"]


def test_extend_adds_each_new_concept_once(expander, animals):
    with pytest.warns(TaxonomyWarning, match="has them: 'dog'"):
        extended = expander.extend(["king salmon", "King Salmon", "dog"])
    assert list(extended) == [*animals, ("salmon", "king salmon")]
    with pytest.warns(TaxonomyWarning, match="no parent scores enough: 'xyz'"):
        assert list(expander.extend(["xyz"], min_score=0.999)) == animals


def test_a_saved_model_gives_the_same_answers(expander, plants, tmp_path):
    expander.save(path := tmp_path / "model")
    assert TaxonomyExpander.load(path).predict(["king salmon"]) == expander.predict(["king salmon"])
    assert best(TaxonomyExpander.load(path, taxonomy=plants), "silver maple") == ["maple"]


def test_a_saved_model_asks_for_what_it_was_fitted_with(kb, plants, tmp_path):
    def encoder(names):
        return np.eye(4)[[len(name) % 4 for name in names]]

    (expander := TaxonomyExpander.fit(plants, kb, encoder=encoder)).save(path := tmp_path / "model")
    with pytest.raises(InputError, match="with a corpus"):
        TaxonomyExpander.load(path)
    with pytest.raises(InputError, match="give it that function"):
        TaxonomyExpander.load(path, kb)
    assert TaxonomyExpander.load(path, kb, encoder=encoder).predict(["plum"]) == expander.predict(["plum"])


def test_bad_arguments(expander, plants):
    assert expander.predict([]) == []
    with pytest.raises(InputError, match="as a list"):
        expander.predict("optics")
    with pytest.raises(InputError, match="k must be"):
        expander.predict(["optics"], k=0)
    with pytest.raises(InputError, match="Choose from: bilinear, ensemble"):
        TaxonomyExpander.fit(plants, algorithm="best")
    with pytest.raises(InputError, match=r"OKGraph\.open"):
        TaxonomyExpander.fit(plants, "wiki.okg")
