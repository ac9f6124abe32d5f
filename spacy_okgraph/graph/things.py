"""The terms that relations may join, and the set that each belongs to."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from corpus_store.counting import find, pack

from ..model import Model
from .links import Links

UNCLASSED = -1
MIN_SCORE, MIN_NAME_SCORE = 0.25, 0.08
"""The membership that makes a word a thing, and the one that gives a name its class."""
SURE = 0.4
MIN_CLASS_SIZE = 2
"""The sum of a label's sure memberships that makes it a class."""


@dataclass(frozen=True)
class Things:
    """Names, and words that are members of a class. The names of classes are no things."""

    classes: np.ndarray
    """For each term: its best class, `UNCLASSED`, or 0 if it is no thing."""
    is_class: np.ndarray
    memberships: np.ndarray
    """The packed member and class of every plausible membership, sorted."""

    @classmethod
    def of(cls, model: Model, links: Links) -> Self:
        lexicon = model.lexicon
        is_class = np.bincount(links.objects, links.scores * (links.scores > SURE), len(lexicon)) >= MIN_CLASS_SIZE
        is_name = lexicon.names & lexicon.content
        links = links.take(links.scores > np.where(is_name[links.subjects], MIN_NAME_SCORE, MIN_SCORE)).best_first()
        best = links.take(np.unique(links.subjects, return_index=True)[1])
        classes = np.where(is_name, UNCLASSED, 0)
        classes[best.subjects] = np.where(is_class[best.objects], best.objects, UNCLASSED)
        for label in np.flatnonzero(is_class).tolist():
            classes[lexicon.readings(lexicon.texts[label])] = 0  # "Airport", as well as "airport".
        return cls(classes, is_class, np.sort(pack(links.subjects, links.objects)))

    def belong(self, terms: np.ndarray, label: int) -> np.ndarray:
        return find(self.memberships, pack(terms, np.array(label))) >= 0
