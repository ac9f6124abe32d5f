"""Triples while they are being found: term ids, scores and places in the corpus."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from typing import Self

import numpy as np

from corpus_store.counting import pack, run_starts

from ..model import Model
from ..model.rows import ranks_within
from .triples import Claim

EVIDENCE = 2
"""How many sentences a triple keeps."""


@dataclass(frozen=True)
class Links:
    """Pairs of terms under one predicate."""

    subjects: np.ndarray
    objects: np.ndarray
    scores: np.ndarray
    places: np.ndarray
    """A position in each of a pair's best sentences, or 0 where it has no more: (pairs, `EVIDENCE`)."""

    @classmethod
    def gather(cls, subjects: np.ndarray, objects: np.ndarray, merits: np.ndarray, positions: np.ndarray) -> Self:
        """Make a link of each distinct pair among sightings, with the merit and places of its best."""
        _, first, pairs = np.unique(pack(subjects, objects), return_index=True, return_inverse=True)
        order, ranks = ranks_within(pairs, merits)
        best = order[ranks < EVIDENCE]
        places = np.zeros((len(first), EVIDENCE), np.int64)
        places[pairs[best], ranks[ranks < EVIDENCE]] = positions[best]
        return cls(subjects[first], objects[first], merits[order[run_starts(pairs[order])]], places)

    @classmethod
    def join(cls, parts: list[Self]) -> Self:
        return cls(*(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(cls)))

    def __len__(self) -> int:
        return len(self.scores)

    def take(self, index: np.ndarray | slice) -> Self:
        return type(self)(self.subjects[index], self.objects[index], self.scores[index], self.places[index])

    def turned(self) -> Self:
        return type(self)(self.objects, self.subjects, self.scores, self.places)

    def best_first(self) -> Self:
        return self.take(np.argsort(-self.scores, kind="stable"))

    def claims(self, model: Model, predicate: str) -> Iterator[Claim]:
        texts = model.lexicon.texts
        columns = self.subjects.tolist(), self.objects.tolist(), self.scores.tolist(), self.places
        for subject, object_, score, places in zip(*columns, strict=True):
            yield Claim(texts[subject], predicate, texts[object_], round(score, 4), sentence_ids(model, places))


def sentence_ids(model: Model, places: np.ndarray) -> list[int]:
    """Return the store's ids of the distinct sentences at some positions, of which 0 stands for none."""
    concordance = model.concordance
    return list(dict.fromkeys(concordance.sentence_ids[concordance.sentences_at(places[places > 0])].tolist()))
