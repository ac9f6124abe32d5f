"""The members of some sets, as they are once the sets have grown."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from scipy.cluster.hierarchy import leaves_list, linkage

from corpus_store.blocks import BOUNDARY

from ....model import Model
from ....model.aliases import SURE
from ....tasks import Ranking
from ....tasks.selection import centre_of
from ..classifiers import fitted
from ..definitions import Definition, identity
from .comparison import Comparison
from .growth import UNJUDGED, Growth
from .pool import Pool

MIN_CHANCE, MAX_CHANCE = 0.375, 0.99
"""The chances of a learnt member. A given one has 1."""
GROUP_SIZE = 12
"""More sets than this are grown in groups of related ones, which keeps time and memory linear in their number."""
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
    """`BOUNDARY` if it is no term of the lexicon."""
    text: str
    name: str
    """The main name of the thing."""
    chance: float


class Group(NamedTuple):
    """Sets that were grown together."""

    indices: list[int]
    growth: Growth


@dataclass(frozen=True)
class Membership:
    model: Model
    sets: Sequence[Definition]
    groups: list[Group]
    """Fixed sets are in none, unless they compete with one that is not."""

    @classmethod
    def learn(cls, model: Model, sets: Sequence[Definition]) -> Self:
        groups = []
        for indices in _related(sets):
            some = [sets[index] for index in indices]
            if any(each.given and not each.is_fixed for each in some):
                growth = Growth(Comparison(Pool(model, [each.given for each in some])), some)
                growth.run(fitted())
                growth.keep_only(EXPLAINED.values())
                groups.append(Group(indices, growth))
        return cls(model, sets, groups)

    def narrowness(self, index: int) -> float:
        growth, column = self._place(index)
        return 1.0 if growth is None else float(growth.narrowness[column])

    def ranking(self, index: int) -> Ranking:
        """Rank the terms that fit a set better than any other, members or not. The given ones are left out."""
        growth, column = self._place(index)
        if growth is None:
            return Ranking(np.zeros(0, np.int64), np.zeros(0))
        pool, chances = growth.pool, growth.chances
        is_best = (chances.argmax(axis=1) == column) & (chances[:, column] >= self._best_chances[pool.terms])
        rows = np.flatnonzero(is_best & (growth.log_odds[:, column] > UNJUDGED))
        signals = {shown: growth.signals[name][rows, column] for shown, name in EXPLAINED.items()}
        mined = len(pool) - len(pool.unmined)
        terms = np.where(rows < mined, pool.terms[rows], ~(rows - mined))
        ranking = Ranking.of(terms, chances[rows, column].clip(max=MAX_CHANCE), signals)
        return replace(ranking, unmined=[each.example for each in pool.unmined])

    def learnt(self, index: int) -> Ranking:
        ranking = self.ranking(index)
        return ranking.take(ranking.scores >= MIN_CHANCE)

    @cached_property
    def members(self) -> list[list[Member]]:
        """The names of each set's members: the given, the learnt, then the other names that the corpus has."""
        members = [self._own_members(index) for index in range(len(self.sets))]
        taken = {member.term for some in members for member in some}
        return [some + self._other_names(each, some, taken) for each, some in zip(self.sets, members, strict=True)]

    def _place(self, index: int) -> tuple[Growth | None, int]:
        """Return the growth of a set that is not fixed, and its column there."""
        places = ((growth, indices.index(index)) for indices, growth in self.groups if index in indices)
        return (None, 0) if self.sets[index].is_fixed else next(places, (None, 0))

    @cached_property
    def _best_chances(self) -> np.ndarray:
        """The greatest chance that each term of the lexicon has in any set."""
        best = np.zeros(len(self.model.lexicon), np.float32)
        for _, growth in self.groups:
            best[growth.pool.terms] = np.maximum(best[growth.pool.terms], growth.chances.max(axis=1))
        best[[each.example.term for definition in self.sets for each in definition.given]] = 1
        best[BOUNDARY] = 0
        return best

    def _own_members(self, index: int) -> list[Member]:
        definition, learnt = self.sets[index], self.learnt(index)
        names = {identity(alias.example): some[0].typed for some in definition.aliases for alias in some}
        given = {identity(each.example): each.example for each in definition.given}
        members = [Member(each.term, each.text, names.get(key, each.text), 1.0) for key, each in given.items()]
        for term, chance in zip(learnt.terms.tolist(), learnt.scores.tolist(), strict=True):
            text = learnt.text(self.model, term)
            members.append(Member(max(term, BOUNDARY), text, text, chance))
        return members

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


def _related(sets: Sequence[Definition]) -> list[list[int]]:
    if len(sets) <= GROUP_SIZE:
        return [list(range(len(sets)))]
    order = leaves_list(linkage([centre_of([seed.example for seed in each.seeds]) for each in sets], "average"))
    return [sorted(some.tolist()) for some in np.array_split(order, -(-len(sets) // GROUP_SIZE))]
