import os
import sys

import numpy as np
import pytest
from gensim.models import Word2Vec

from spacy_okgraph.model.space import unit
from spacy_okgraph.settings import Word2VecSettings
from spacy_okgraph.training import word2vec


def train(kb, folder):
    counts = kb.model.lexicon.counts[: len(kb.model.vectors)]
    return word2vec.train_word2vec(kb.model.concordance, counts, Word2VecSettings(epochs=3), 1, folder)


@pytest.fixture
def names_given(monkeypatch):
    """The bytes that gensim's own reader is to open. The test fails where gensim would hang."""
    names, real_train = [], Word2Vec.train

    def checked_train(self, *arguments, corpus_file=None, **options):
        if corpus_file is not None:
            names.append(corpus_file if isinstance(corpus_file, bytes) else corpus_file.encode())
            assert os.access(names[-1], os.R_OK)
        return real_train(self, *arguments, corpus_file=corpus_file, **options)

    monkeypatch.setattr(Word2Vec, "train", checked_train)
    return names


@pytest.mark.skipif(sys.platform != "linux", reason="needs a file system that takes any bytes as a name")
def test_a_folder_whose_name_is_not_utf8_gives_the_same_vectors(kb, tmp_path, names_given):
    latin1 = tmp_path / os.fsdecode("café".encode("latin-1"))
    np.testing.assert_array_equal(train(kb, latin1), train(kb, tmp_path))
    assert len(names_given) == 2


@pytest.mark.parametrize(("folder", "is_plain"), [("Jose", True), ("José", False), ("long/" * 52, False)])
def test_on_windows_only_a_plain_path_goes_to_gensim(kb, tmp_path, monkeypatch, names_given, folder, is_plain):
    monkeypatch.setattr(word2vec, "_ON_WINDOWS", True)
    vectors = unit(train(kb, tmp_path / folder))
    assert bool(names_given) == is_plain
    monday, friday, zinc = (vectors[kb.model.lexicon.readings(word)[0]] for word in ("Monday", "Friday", "zinc"))
    assert monday @ friday > monday @ zinc + 0.3
