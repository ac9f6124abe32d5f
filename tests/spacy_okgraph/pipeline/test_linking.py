import pickle

import numpy as np
import pytest
import spacy
from spacy.kb import KnowledgeBase
from spacy.tokens import Span
from spacy.training import Example

from spacy_okgraph.pipeline.linking import TermKnowledgeBase


def candidates(terms, text):
    doc = spacy.blank("en", vocab=terms.vocab)(f"in {text}")
    return {candidate.entity_: candidate.prior_prob for candidate in terms.get_candidates(doc[1:])}


@pytest.fixture(scope="module")
def terms(kb):
    return TermKnowledgeBase.from_okgraph(spacy.blank("en").vocab, kb)


def test_priors_follow_the_letter_case(terms):
    country, bird = candidates(terms, "Turkey"), candidates(terms, "turkey")
    assert list(country) == ["Turkey", "turkey"] and list(bird) == ["turkey", "Turkey"]
    assert sum(country.values()) == pytest.approx(1) and candidates(terms, "Narnia") == {}


def test_vectors_have_the_asked_length_and_keep_their_meaning(kb, terms):
    iron, zinc, monday = map(np.array, terms.get_vectors(["iron", "zinc", "Monday"]))
    assert isinstance(terms, KnowledgeBase) and len(iron) == 64 and iron @ zinc > iron @ monday
    assert terms.get_vector("Narnia") == [0] * 64
    assert len(TermKnowledgeBase.from_okgraph(terms.vocab, kb, 1000).get_vector("iron")) == 1000


def test_pickles(terms):
    assert candidates(pickle.loads(pickle.dumps(terms)), "Turkey") == candidates(terms, "Turkey")


def test_a_linker_trains_saves_and_loads(kb, tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    linker = nlp.add_pipe("entity_linker", config={"generate_empty_kb": {"@misc": "okgraph.EmptyKB.v1"}})
    linker.set_kb(lambda vocab: TermKnowledgeBase.from_okgraph(vocab, kb))
    gold = nlp.get_pipe("sentencizer")(nlp.make_doc("We ate turkey."))
    gold.ents = [Span(gold, 2, 3, "THING", kb_id="turkey")]
    examples = [Example(nlp.make_doc(gold.text), gold)]
    optimizer = nlp.initialize(lambda: examples)
    losses = [nlp.update(examples, sgd=optimizer)["entity_linker"] for _ in range(5)]
    assert losses[-1] < losses[0]
    nlp.to_disk(tmp_path)
    copy = spacy.util.load_model_from_config(nlp.config).from_bytes(nlp.to_bytes())
    for loaded in (spacy.load(tmp_path), copy):
        doc = loaded.make_doc(gold.text)
        doc.ents = [Span(doc, 2, 3, "THING")]
        assert [entity.kb_id_ for entity in loaded(doc).ents] == ["turkey"]


def test_the_example(example, kb_path, capsys):
    example("entity_linker.py", kb_path)
    lines = capsys.readouterr().out.splitlines()
    assert lines == ["turkey -> turkey", "Turkey -> Turkey", "metals -> metal", "NEW ZEALAND -> New Zealand"]
