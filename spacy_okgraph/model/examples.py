"""The terms that a query is about."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from corpus_store.vocabulary import Shape

from .induction import surroundings
from .model import Model
from .rows import spread
from .space import unit

INDUCTION_MENTIONS = 200
RELIABLE_MENTIONS = 6


@dataclass(frozen=True, eq=False)
class Example:
    """A seed, a counter-example or any other term that a query is about."""

    text: str
    term: int
    """Its id, or `BOUNDARY` for a phrase that occurs in the corpus but was not mined."""
    vector: np.ndarray
    first: np.ndarray
    last: np.ndarray
    """Where each of its mentions starts and ends."""
    nested: bool = False
    """Whether those include the phrases that hold it."""

    @property
    def reliability(self) -> float:
        """How far the vector can be trusted, from 0 to 1."""
        return len(self.first) / (len(self.first) + RELIABLE_MENTIONS)

    @classmethod
    def of(cls, model: Model, term: int) -> "Example":
        """Return the example for a term id."""
        start, end = model.concordance.offsets[term : term + 2]
        positions = model.concordance.positions[start:end].astype(np.int64)
        return cls.at(model, model.lexicon.texts[term], int(term), positions, positions)

    @classmethod
    def at(cls, model: Model, text: str, term: int, first: np.ndarray, last: np.ndarray) -> "Example":
        if 0 < term < len(model.space) or not len(first):
            return cls(text, term, model.space[np.array(term)], first, last)
        some = slice(None, None, 1 + len(first) // INDUCTION_MENTIONS)
        around = surroundings(model.concordance, model.space, np.zeros(len(first[some]), int), first[some], last[some])
        listed = model.space[model.partners[term][0]].sum(axis=0)
        return cls(text, term, unit(unit(around[0] @ model.induction) + unit(listed)), first, last)


def mentions_of(examples: Sequence[Example], limit: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return up to `limit` evenly spread mentions of each example: its index, and their starts and ends."""
    sizes = np.array([len(example.first) for example in examples], np.int64)
    owners, cells = spread(np.cumsum(sizes) - sizes, sizes, limit)
    first, last = (
        np.concatenate([np.zeros(0, np.int64), *(getattr(e, end) for e in examples)]) for end in ("first", "last")
    )
    return owners, first[cells], last[cells]


def eligible(model: Model, terms: np.ndarray, like: Sequence[Example]) -> np.ndarray:
    """Whether each term could be of the examples' kind: a content word, or a number if one of them is."""
    lexicon, firsts = model.lexicon, np.concatenate([example.first[:1] for example in like])
    has_number = (lexicon.shapes[model.concordance.sequence[firsts]] == Shape.NUMBER).any()
    return np.asarray(lexicon.content[terms] if has_number else lexicon.is_word(terms))


def terms_of(examples: Sequence[Example]) -> np.ndarray:
    return np.array([example.term for example in examples], np.int64)
