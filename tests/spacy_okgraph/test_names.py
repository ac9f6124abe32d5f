import numpy as np

from spacy_okgraph.names import Names, name_vectors, words_of


def test_words_are_normalised_and_split_where_the_script_changes():
    assert words_of(" Guinea-Bissau's  CAFÉ ") == ["guinea", "bissau", "s", "café"]
    assert words_of("DNA复制 हिन्दी") == ["dna", "复制", "हिन्दी"]


def test_a_term_has_its_own_vector_and_other_names_a_composed_one(kb):
    zinc, composed, compound, unknown, mango = name_vectors(
        kb.model, ["ZINC", "zinc, copper", "qqqcopper", "qqq", "mango"]
    )
    np.testing.assert_allclose(zinc, kb.model.vectors[kb.model.lexicon.readings("zinc")[0]])
    assert np.isclose(np.linalg.norm(composed), 1, atol=1e-3)
    assert composed @ zinc > composed @ mango
    assert compound @ zinc > compound @ mango
    assert not unknown.any()


def test_letter_case_chooses_the_reading(kb):
    terms = Names.find(kb.model, ["Turkey", "turkey"]).terms
    assert [kb.model.lexicon.texts[term] for term in terms] == ["Turkey", "turkey"]


def test_no_names(kb):
    assert name_vectors(kb.model, []).shape == (0, kb.model.vectors.shape[1])
