from urllib.parse import unquote

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus_store.errors import InputError
from spacy_okgraph import Document, OKGraph
from spacy_okgraph.settings import VectorSettings
from spacy_okgraph.training.imported import import_vectors
from spacy_okgraph.vectors.keys import vector_key


@settings(derandomize=True)
@given(st.text("a é_%5F20\u00a0\u3000\n\t"))
def test_a_key_has_no_space_and_decodes_to_its_term(text):
    key = vector_key(text)
    assert not any(map(str.isspace, key))
    assert unquote(key.replace("_", " ")) == text


@pytest.mark.parametrize("name", ["v.txt", "v.txt.gz", "v.bin", "v.bin.bz2"])
def test_gensim_reads_the_export_and_it_imports_back(kb, tmp_path, name):
    from gensim.models import KeyedVectors

    count = kb.export_vectors(tmp_path / name)
    theirs = KeyedVectors.load_word2vec_format(tmp_path / name, binary=".bin" in name)
    model = kb.model
    assert len(theirs) == count
    np.testing.assert_allclose(
        theirs["New_Zealand"], model.vectors[model.lexicon.readings("New Zealand")[0]], atol=1e-5
    )
    ours, coverage = import_vectors(model.lexicon, len(model.vectors), VectorSettings(tmp_path / name, 1000))
    np.testing.assert_allclose(ours, model.vectors, atol=0.01)
    assert coverage == {"terms": 1, "tokens": 1}


def test_spaces_and_underscores_stay_distinct(world, tmp_path):
    from gensim.models import KeyedVectors

    extra = [Document(f"Set {n} to New_Zealand, or {n}.") for n in range(50)]
    kb = OKGraph.build([*world.documents[:50], *extra], tmp_path / "kb", workers=1)
    kb.export_vectors(tmp_path / "v.txt")
    theirs = KeyedVectors.load_word2vec_format(tmp_path / "v.txt")
    assert theirs.similarity("New_Zealand", "New%5FZealand") < 0.99
    assert len({vector_key(text) for text in ("a b", "a_b", "a\u00a0b", "a%5Fb")}) == 4


def test_spacy_init_vectors_reads_every_spelling(kb, tmp_path):
    import spacy
    from spacy.training.initialize import convert_vectors

    assert kb.export_vectors(tmp_path / "v.txt", spellings=True) > kb.export_vectors(tmp_path / "few.txt")
    convert_vectors(nlp := spacy.blank("xx"), tmp_path / "v.txt", truncate=0, prune=-1)
    assert nlp.vocab["The"].similarity(nlp.vocab["the"]) == pytest.approx(1)
    assert nlp.vocab["Italy"].similarity(nlp.vocab["Spain"]) > nlp.vocab["Italy"].similarity(nlp.vocab["zinc"])


def test_an_unwritable_path_is_a_user_error(kb, tmp_path):
    with pytest.raises(InputError):
        kb.export_vectors(tmp_path)
