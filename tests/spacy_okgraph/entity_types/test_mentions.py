import numpy as np
import pytest

from spacy_okgraph.entity_types.contexts import Usage
from spacy_okgraph.learning.mentions import MAX_MENTIONS
from spacy_okgraph.learning.spelling import known_pieces, split_words


@pytest.mark.parametrize("name", ["exports from Spain grew", "New Zealand signed", "iron, copper", "Madrid is the"])
def test_finds_every_mention_of_an_unmined_name(kb, world, name):
    count = sum(document.text.lower().count(name.lower()) for document in world.documents)
    mentions = Usage(kb.model, ["grew Spain", name.lower(), "atlantis"], cased=False).mentions
    assert 0 < count <= MAX_MENTIONS and mentions.owners.tolist() == [1] * count
    terms = kb.model.concordance.sequence[mentions.first[0] : mentions.last[0] + 1]
    assert split_words(" ".join(kb.model.lexicon.texts[term] for term in terms)) == split_words(name)


def test_letter_case_chooses_a_reading_only_if_it_counts(kb):
    def readings(name, cased):
        return sorted(kb.model.lexicon.texts[term] for term in Usage(kb.model, [name], cased).terms)

    assert readings("turkey", cased=False) == ["Turkey", "turkey"]
    assert (readings("TURKEY", cased=True), readings("turkey", cased=True)) == (["Turkey"], ["turkey"])
    assert readings("spain", cased=True) == ["Spain"]


def test_a_name_that_the_corpus_lacks_shows_nothing(kb):
    usage = Usage(kb.model, ["atlantis"], cased=False)
    assert not any(group.nnz for group in usage.features())
    assert not np.any(usage.vectors()) and not np.any(usage.traits())


def test_unknown_words_are_cut_into_known_pieces():
    known = {"lake", "winter", "bourne", "北京", "大学", "学"}.__contains__
    assert known_pieces("Lake Xwinterbourne", known) == ["lake", "winter", "bourne"]
    assert known_pieces("北京甲大学", known) == ["北京", "大学"]
