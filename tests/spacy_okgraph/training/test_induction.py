"""What training learns about a language that it has no cue file for."""

import random
from itertools import product

import pytest

from spacy_okgraph import Document, OKGraph

SYLLABLES = ["".join(pair) for pair in product("bdgklmnprt", "aeio")]


@pytest.fixture(scope="module")
def language(tmp_path_factory):
    """A made-up language: lists are "A; B ur C", the class follows them after "wux", and plurals end in -uf."""
    rng = random.Random(0)
    words = iter(rng.sample(["".join(parts) for parts in product(SYLLABLES, repeat=3)], 2000))
    classes = {next(words): [next(words) for _ in range(12)] for _ in range(25)}
    topics = {label: [next(words) for _ in range(6)] for label in classes}
    fillers = [next(words) for _ in range(800)]

    def sentence():
        label = rng.choice(list(classes))
        members, (verb, adverb) = rng.sample(classes[label], 4), rng.sample(topics[label], 2)
        noun = rng.choice([label, members[0]]) + rng.choice(["", "", "uf"])
        return rng.choice([
            *[f"{rng.choice(fillers)} va {verb} su {noun}, {adverb} va {rng.choice(fillers)}."] * 6,
            f"{rng.choice(fillers)} va {'; '.join(members)} su {verb}.",
            f"{rng.choice(fillers)} su {'; '.join(members[:2])} ur {members[3]} va {verb}.",
            f"{rng.choice(fillers)} va {'; '.join(members[:3])} wux {label}.",
        ])  # fmt: skip

    documents = [Document("\n".join(sentence() for _ in range(20))) for _ in range(400)]
    return OKGraph.build(documents, tmp_path_factory.mktemp("made-up"), lang="xx", workers=1), classes


def term(kb, text):
    return kb.model.lexicon.readings(text)[0]


def test_function_words_are_induced(language):
    kb, classes = language
    content = kb.model.lexicon.content
    assert not any(content[term(kb, word)] for word in ["va", "su", "ur", "wux"])
    assert all(content[term(kb, label)] for label in classes)


def test_inflected_forms_are_one_term(language):
    kb, classes = language
    assert all(kb.model.lexicon.forms(term(kb, label)) == [label, f"{label}uf"] for label in classes)


def test_list_partners_are_siblings(language):
    kb, classes = language
    for first, *others in classes.values():
        assert {kb.model.lexicon.texts[partner] for partner in kb.model.partners[term(kb, first)][0][:5]} <= set(others)


def test_is_a_cue_after_the_list_is_induced(language):
    kb, classes = language
    members = [(member, label) for label, members in classes.items() for member in members]
    right = sum(kb.model.hypernyms[term(kb, member)][0][:1].tolist() == [term(kb, label)] for member, label in members)
    assert right >= 0.9 * len(members)


def test_sets_are_expanded_and_named(language):
    kb, classes = language
    for label, members in classes.items():
        assert {found.text for found in kb.expand_set(members[:3], k=9)} == set(members[3:])
        assert kb.label_set(members[:3])[0].text == label
