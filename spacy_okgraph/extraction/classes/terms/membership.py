"""The members of some sets, as they are once the sets have grown."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from ....model import Model
from ....model.aliases import SURE
from ....tasks import Ranking
from ..classifiers import fitted
from ..definitions import Definition, identity
from .comparison import Comparison
from .growth import UNJUDGED, Growth
from .pool import Pool

MIN_CHANCE, MAX_CHANCE = 0.375, 0.99
"""The chances of a learnt member. A given one has 1."""
EXPLAINED = {
    "similarity": "cosine",
    "contrast": "ridge",
    "contexts": "contexts",
    "spelling": "pieces",
    "head": "heads",
    "listed": "lists",
    "shared_labels": "class names",
}
"""The signals that explain an answer, by the names that users see."""


class Member(NamedTuple):
    """One name of a member."""

    term: int
    """`BOUNDARY` for a given one that is no term of the lexicon."""
    text: str
    name: str
    """The main name of the thing."""
    chance: float


@dataclass(frozen=True)
class Membership:
    model: Model
    sets: Sequence[Definition]
    growth: Growth | None
    """None if every set is fixed."""

    @classmethod
    def learn(cls, model: Model, sets: Sequence[Definition]) -> Self:
        if all(each.is_fixed or not each.given for each in sets):
            return cls(model, sets, None)
        growth = Growth(Comparison(Pool(model, [each.given for each in sets])), sets)
        growth.run(fitted())
        return cls(model, sets, growth)

    def ranking(self, index: int) -> Ranking:
        """Rank the terms that were judged for a set, members or not. The given ones are left out."""
        if self.growth is None:
            return Ranking(np.zeros(0, np.int64), np.zeros(0))
        growth, chances = self.growth, self.growth.chances
        rows = np.flatnonzero((growth.log_odds[:, index] > UNJUDGED) & (chances.argmax(axis=1) == index))
        signals = {shown: growth.signals[name][rows, index] for shown, name in EXPLAINED.items()}
        return Ranking.of(growth.pool.terms[rows], chances[rows, index].clip(max=MAX_CHANCE), signals)

    def learnt(self, index: int) -> Ranking:
        ranking = self.ranking(index)
        return ranking.take(ranking.scores >= MIN_CHANCE)

    @cached_property
    def members(self) -> list[list[Member]]:
        """The names of each set's members: the given, the learnt, then the other names that the corpus has."""
        members = [self._own_members(index) for index in range(len(self.sets))]
        taken = {member.term for some in members for member in some}
        return [some + self._other_names(each, some, taken) for each, some in zip(self.sets, members, strict=True)]

    def _own_members(self, index: int) -> list[Member]:
        definition, texts, learnt = self.sets[index], self.model.lexicon.texts, self.learnt(index)
        names = {identity(alias.example): some[0].typed for some in definition.aliases for alias in some}
        given = {identity(each.example): each.example for each in definition.given}
        return [
            *(Member(example.term, example.text, names.get(key, example.text), 1.0) for key, example in given.items()),
            *(
                Member(t, texts[t], texts[t], p)
                for t, p in zip(learnt.terms.tolist(), learnt.scores.tolist(), strict=True)
            ),
        ]

    def _other_names(self, definition: Definition, members: list[Member], taken: set[int]) -> list[Member]:
        """Return the terms that usually mean a member and are not yet `taken`, which they then are."""
        barred = {example.term for example in (*definition.rejected, *definition.excluded)}
        variants, names = self.model.variants, []
        owners, terms, _ = variants.gather(np.array([member.term for member in members], np.int64))
        for owner, term in zip(owners.tolist(), terms.tolist(), strict=True):
            meanings, scores = variants[term]
            if term not in taken and term not in barred and members[owner].term in meanings[scores >= SURE]:
                taken.add(term)
                names.append(members[owner]._replace(term=term, text=self.model.lexicon.texts[term]))
        return names
