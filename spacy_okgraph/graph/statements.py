"""The places where the text says that a term belongs to a class."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from corpus_store.counting import find, pack

from ..model import Model
from ..model.cues import AFTER, BEFORE, WIDTH, Sightings
from .witnesses import meet

LABELS = 8
"""How many of each term's labels are looked for."""
CLEAR_CUE = 0.45
"""A statement of this weight shows that its label is a class name."""
CLEAR_SHARE = 0.1
RUNS_ON = {AFTER: 0.3, BEFORE: 0.6}
"""What is left of a cue's weight if a term runs on at its head's end, or at its other end."""


@dataclass(frozen=True)
class Statements:
    """For each statement: the positions of the member and of the label, the cue's hash and its weight."""

    members: np.ndarray
    labels: np.ndarray
    cues: np.ndarray
    weights: np.ndarray

    @classmethod
    def find(cls, model: Model, head_side: int) -> Self:
        """Trace the model's is-a evidence back to its sentences."""
        lexicon, sequence = model.lexicon, model.concordance.sequence
        terms = np.flatnonzero(lexicon.is_word(np.arange(len(lexicon))))
        owners, labels, _ = model.hypernyms.gather(terms, LABELS)
        members, labels = meet(model, terms[owners], labels)
        found, cues, weights = _read_cues(model, members, labels)
        members, labels = members[found], labels[found]
        if len(weights):  # Where no cue is well attested, the best ones are still taken at their word.
            weights = (weights * max(1, CLEAR_CUE / np.quantile(weights, 1 - CLEAR_SHARE))).clip(max=1)

        def runs_on(positions: np.ndarray, side: int) -> np.ndarray:
            beside = positions + side * head_side
            loose = lexicon.content[sequence[beside]] & (beside != members) & (beside != labels)
            return np.where(loose, RUNS_ON[side], 1)

        return cls(
            members,
            labels,
            cues,
            weights * runs_on(members, AFTER) * runs_on(members, BEFORE) * runs_on(labels, AFTER),
        )


def _read_cues(model: Model, members: np.ndarray, labels: np.ndarray) -> tuple[np.ndarray, ...]:
    """Find the cues that lead from each label to its member, or to a term that the member is listed with.

    Return the index of the meeting, the cue's hash and its weight.
    """
    sequence = model.concordance.sequence
    listed = np.sort(pack(*model.partners.gather(np.arange(len(model.lexicon)))[:2]))
    found = []
    for side in (BEFORE, AFTER):
        for distance in range(1, WIDTH + 1):
            index = np.flatnonzero(side * (labels - members) >= distance)
            items = labels[index] - side * distance
            fits = (items == members[index]) | (find(listed, pack(sequence[members[index]], sequence[items])) >= 0)
            seen = Sightings.find(model.lexicon, model.concordance, items[fits], side)
            index = index[fits][seen.mentions]
            weights = np.maximum(model.cues.weigh(seen.patterns), model.cues.weigh(seen.infixes))
            cued = (weights > 0) & (seen.labels == sequence[labels[index]])
            found.append((index[cued], seen.infixes[cued], weights[cued]))
    return tuple(map(np.concatenate, zip(*found, strict=True)))
