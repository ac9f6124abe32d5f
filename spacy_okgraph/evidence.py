"""Sentences that bear an answer out."""

from collections.abc import Iterable, Sequence
from dataclasses import astuple
from itertools import islice, product

import numpy as np

from corpus_store import CorpusStore

from .model import Model
from .model.cooccurrence import meetings
from .model.examples import Example
from .results import Evidence

SPARE = 20
"""Extra sentences fetched, so that exact spellings can go first and repeated sentences be dropped."""
MAX_READINGS = 16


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
    """Return `k` sentences that hold all the examples of any group, those with `spellings` and the tightest first."""
    found = [meetings(model, group)[: k + SPARE] for group in groups]
    spans = np.concatenate([np.zeros(0, int), *(np.ptp(rows, axis=1) for rows in found)])
    positions = np.concatenate([np.zeros(0, int), *(rows[:, 0] for rows in found)])
    sentences = sentences_at(model, store, positions[np.argsort(spans, kind="stable")])
    seen: set[str] = set()

    def rank(sentence: Evidence) -> tuple[bool, int]:
        repeated = sentence.text in seen
        seen.add(sentence.text)
        return repeated, sum(spelling not in sentence.text for spelling in spellings)

    return sorted(sentences, key=rank)[:k]


def reading_groups(
    model: Model, texts: Sequence[str], readings: Sequence[list[Example]]
) -> Iterable[tuple[Example, ...]]:
    """Combine the readings of several typed terms. A term typed with capitals keeps to readings spelt so."""
    exact = [
        [example for example in found if not text.islower() and text in model.lexicon.forms(example.term)] or found
        for text, found in zip(texts, readings, strict=True)
    ]
    return islice(product(*exact), MAX_READINGS)
