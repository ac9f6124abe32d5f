"""Sentences that bear an answer out."""

from collections.abc import Iterable, Sequence
from dataclasses import astuple

import numpy as np

from corpus_store import CorpusStore

from .model import Model
from .model.cooccurrence import meetings
from .model.examples import Example
from .model.readings import every_mention
from .results import Evidence

SPARE = 20
"""Extra sentences fetched, so that exact spellings can go first."""


def sentences_at(model: Model, store: CorpusStore, positions: np.ndarray) -> list[Evidence]:
    """Return the distinct sentences around some positions, in their order, but for those since removed."""
    ids = model.concordance.sentence_ids[model.concordance.sentences_at(positions)].tolist()
    stored = store.sentences(ids)
    return [Evidence(*astuple(stored[id_])) for id_ in dict.fromkeys(ids) if id_ in stored]


def find_evidence(
    model: Model,
    store: CorpusStore,
    groups: Iterable[Sequence[Example]],
    k: int,
    spellings: Sequence[str] = (),
) -> list[Evidence]:
    """Return `k` different sentences that hold all the examples of any group.

    Those with the `spellings` come first, and then the tightest.
    """
    found = [meetings(model, group) for group in groups]
    spans = np.concatenate([np.zeros(0, int), *(np.ptp(rows, axis=1) for rows in found)])
    positions = np.concatenate([np.zeros(0, int), *(rows[:, 0] for rows in found)])[np.argsort(spans, kind="stable")]
    distinct: dict[str, Evidence] = {}
    for start in range(0, len(positions), k + SPARE):
        for sentence in sentences_at(model, store, positions[start : start + k + SPARE]):
            distinct.setdefault(sentence.text, sentence)
        if len(distinct) >= k:
            break
    return sorted(distinct.values(), key=lambda each: sum(spelling not in each.text for spelling in spellings))[:k]


def anywhere(model: Model, text: str, readings: Sequence[Example]) -> Example:
    """Join the readings of a typed term, with the phrases that hold them. Capitals keep it to those spelt so."""
    if not readings[0].term:
        return readings[0]
    lexicon = model.lexicon
    terms = lexicon.readings(text) or [example.term for example in readings]
    terms = [term for term in terms if not text.islower() and text in lexicon.forms(term)] or terms
    return Example(text, terms[0], readings[0].vector, *every_mention(model, terms), nested=True)
