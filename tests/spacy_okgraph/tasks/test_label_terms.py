import numpy as np
import pytest

from spacy_okgraph.model.examples import Example
from spacy_okgraph.tasks.distinct import distinct_terms
from spacy_okgraph.tasks.set_labeling import EnsembleSetLabeler, relatives


@pytest.mark.parametrize("batch_terms", [7, 400])
def test_terms_are_named_in_bulk_as_they_are_alone(kb, batch_terms, monkeypatch):
    monkeypatch.setattr(relatives, "BATCH_TERMS", batch_terms)
    model, labeler = kb.model, EnsembleSetLabeler()
    terms = np.flatnonzero(model.lexicon.is_word(np.arange(len(model.space))))
    in_bulk = labeler.label_terms(model, terms, 3)
    for term in terms.tolist():
        seeds = [Example.of(model, term)]
        alone = distinct_terms(model, labeler(model, seeds, 3), seeds, 3)
        labels, scores = in_bulk[term]
        assert labels.tolist() == alone.terms.tolist(), seeds[0].text
        assert scores == pytest.approx(alone.scores, abs=0.002)


def test_many_texts_have_the_readings_that_each_has_alone(kb):
    lexicon, texts = kb.model.lexicon, ["turkey", "", "Narnia", "OLIVE-OIL", "metals", "turkey"]
    found = list(zip(*lexicon.all_readings(texts), strict=True))
    assert found and found == [(index, term) for index, text in enumerate(texts) for term in lexicon.readings(text)]
