import random

import pytest

from corpus_store import (
    CorpusStore,
    Document,
    PhraseSettings,
    TokenizerSpec,
    ingest,
    mine_phrases,
    open_writer,
)

FRAGMENTS = [
    "New Zealand", "Bank of Norway", "Guinea-Bissau", "sesame oil", "new york city", "max_pool layer",
    "Oslo, Bergen and Tromsø. Bank of Norway",
]  # fmt: skip
FUNCTION_WORDS = {"of", "and", "we", "the"}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A store with each fragment 50 times, between ever other words."""
    rng = random.Random(0)

    def filler():
        return " ".join(f"w{rng.randrange(2000)}" for _ in range(4))

    texts = [f"We {filler()} {fragment} {filler()}." for fragment in FRAGMENTS for _ in range(50)]
    texts += ["We saw Rare Name today.", "They met Rare Name too."]
    folder = tmp_path_factory.mktemp("phrases")
    with open_writer(folder, create=True) as writer:
        ingest(writer, map(Document, texts), TokenizerSpec.for_language("en"))
    return folder


def mine(folder, **settings):
    with open_writer(folder) as writer:
        return mine_phrases(writer, PhraseSettings(**settings), function_words=FUNCTION_WORDS)


def test_names_and_compounds_are_phrases_and_none_crosses_punctuation(folder):
    assert sorted(mine(folder).texts) == sorted(FRAGMENTS[:-1])


def test_phrases_and_their_counts_are_the_same_after_reopening(folder):
    assert mine(folder).texts == mine(folder).texts
    assert CorpusStore.open(folder).phrases() == dict.fromkeys(FRAGMENTS[:-1], 50) | {"Bank of Norway": 100}


def test_phrase_becomes_one_unit_of_the_text(folder):
    corpus = mine(folder)
    units = [*corpus.vocabulary.forms, *corpus.texts]
    (block,) = corpus.blocks
    words = [units[id_] for id_ in block.forms]
    assert (words.count("New Zealand"), words.count("Zealand")) == (50, 0)
    assert [units[id_] for id_ in corpus.edges[corpus.texts.index("Bank of Norway")]] == ["Bank", "Norway"]


def test_settings_bound_count_and_length(folder):
    assert "Rare Name" in mine(folder, min_count=2).texts
    assert max(len(text.split()) for text in mine(folder, max_length=2).texts) == 2
    assert mine(folder, max_length=1).texts == []
