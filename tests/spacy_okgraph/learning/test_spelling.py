from spacy_okgraph.learning.spelling import words_of


def test_words_are_normalised_and_split_where_the_script_changes():
    assert words_of(" Guinea-Bissau's  CAFÉ ") == ["guinea", "bissau", "s", "café"]
    assert words_of("DNA复制 हिन्दी") == ["dna", "复制", "हिन्दी"]
