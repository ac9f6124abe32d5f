"""The abbreviations of a corpus, as results."""

from dataclasses import astuple

from corpus_store import CorpusStore
from corpus_store.abbreviations import Abbreviation, defined_abbreviations

from .answers import EXPLAINED_SENTENCES
from .results import Evidence, Explanation, Pair


def list_abbreviations(store: CorpusStore, explain: bool) -> list[Pair]:
    """Read the pairs from the text that the store holds now, so that they need no training."""
    found = defined_abbreviations(store)
    explanations = _explain(store, found) if explain else [None] * len(found)
    return [
        Pair((abbreviation.short, abbreviation.long), round(abbreviation.score, 6), explanation)
        for abbreviation, explanation in zip(found, explanations, strict=True)
    ]


def _explain(store: CorpusStore, abbreviations: list[Abbreviation]) -> list[Explanation]:
    shown = [abbreviation.sentences[:EXPLAINED_SENTENCES] for abbreviation in abbreviations]
    stored = store.sentences(id_ for ids in shown for id_ in ids)
    return [
        Explanation(
            {"definitions": float(abbreviation.count)},
            [Evidence(*astuple(stored[id_])) for id_ in ids if id_ in stored],
        )
        for abbreviation, ids in zip(abbreviations, shown, strict=True)
    ]
