import numpy as np
import pytest

from spacy_okgraph.taxonomy.spaces import Spaces
from spacy_okgraph.taxonomy.usage import Usage
from spacy_okgraph.taxonomy.words import Words


@pytest.fixture(scope="module")
def words(kb):
    return Words(kb.model)


@pytest.mark.parametrize(("word", "kin"), [("copperology", ["copper"]), ("qqcopper", ["copper"]), ("qqq", [])])
def test_an_unknown_word_stands_for_those_that_begin_or_end_like_it(kb, words, word, kin):
    assert [kb.model.lexicon.texts[term] for term in words.meanings([word]).nonzero()[1]] == kin


def test_a_name_that_was_not_mined_shares_passages_with_its_words(words):
    usage = Usage(words, ["exports from Spain grew", "Spain", "qqq"])
    passages = usage.passages().toarray()
    assert usage.terms[0] == 0 < usage.frequencies()[0]
    assert passages[0] @ passages[1] > 0 and not passages[2].any() and not usage.contexts()[2].any()


def test_mutual_cosines_are_close_to_the_blend(kb, world):
    spaces = Spaces([member for members in world.classes.values() for member in members], kb.model, None)
    exact = sum(share * spaces.cosines(space, spaces.concepts) for space, share in spaces.shares.items())
    assert abs(spaces.mutual_cosines(np.arange(len(exact))[None])[0] - exact).mean() < 0.03
