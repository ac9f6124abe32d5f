"""Turn a table of facts into queries, by drawing seeds and holding the rest out."""

import hashlib
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice

from corpus_store.normalize import term_key

from ..okgraph import OKGraph
from .query import GoldWarning, Names, Query
from .tables import Cell, Group

COMPLETED_HEADS = 20
"""How many held-out heads each draw asks `complete_relation` about."""

Fact = tuple[Cell, ...]


@dataclass(frozen=True)
class Drawing:
    kb: OKGraph
    seeds: int
    draws: int

    def queries(self, groups: Iterable[Group]) -> Iterator[Query]:
        """Yield each group's queries. Only facts whose terms the corpus has can be seeds."""
        is_known = cache(self.kb.__contains__)
        unusable = []
        for group in groups:
            ask = self._set_queries if len(group.facts[0]) == 1 else self._relation_queries
            asked: dict[frozenset[Fact], list[Query]] = {}
            for draw in range(self.draws):
                facts = sorted(group.facts, key=lambda fact: lot([cell[0] for cell in fact], draw))
                known = (fact for fact in facts if all(is_known(cell[0]) for cell in fact))
                if seeds := list(islice(known, min(self.seeds, len(facts) - 1))):
                    asked[frozenset(seeds)] = ask(group.name, seeds, facts)
            if not asked:
                unusable.append(repr(group.name[0]))
            yield from (query for queries in asked.values() for query in queries)
        if unusable:
            shown = ", ".join(unusable[:5]) + (f" and {len(unusable) - 5:,} more" if unusable[5:] else "")
            message = f"Left out {shown}: a group needs two rows, and the corpus must have the terms of one."
            warnings.warn(message, GoldWarning, stacklevel=2)

    def _set_queries(self, name: Cell, seeds: list[Fact], facts: list[Fact]) -> list[Query]:
        typed = tuple(member[0] for (member,) in seeds)
        given = {key for (member,) in seeds for key in self._names(member)}
        members = dict.fromkeys(self._names(member) for (member,) in facts)
        queries = [
            Query("expand_set", name[0], typed, [names for names in members if names.isdisjoint(given)]),
            Query("label_set", name[0], typed, self._names(name)),
        ]
        return [query for query in queries if query.gold]

    def _relation_queries(self, name: Cell, seeds: list[Fact], facts: list[Fact]) -> list[Query]:
        typed = tuple((head[0], tail[0]) for head, tail in seeds)
        given = {self._usual(head) for head, _ in seeds}
        tails: dict[str, Names] = {}
        for head, tail in facts:
            if (usual := self._usual(head)) not in given:
                tails[usual] = tails.get(usual, frozenset()) | self._names(tail)
        queries = [
            Query("expand_relation", name[0], typed, tails),
            Query("complete_relation", name[0], typed, dict(islice(tails.items(), COMPLETED_HEADS))),
            Query("label_relation", name[0], typed, self._names(name)),
        ]
        return [query for query in queries if query.gold]

    def _names(self, cell: Cell) -> Names:
        """Accept the spellings that answers would have: "countries" for "country", "son of" for "son_of"."""
        return frozenset(map(term_key, [*cell, *self._spellings(cell)]))

    def _usual(self, cell: Cell) -> str:
        """Return the spelling that an answer would most likely have."""
        spellings = self._spellings(cell) or [cell[0]]
        return cell[0] if term_key(cell[0]) == term_key(spellings[0]) else spellings[0]

    def _spellings(self, cell: Cell) -> list[str]:
        lexicon = self.kb.model.lexicon
        found = (lexicon.readings(text) or lexicon.readings(text.replace("_", " ")) for text in cell)
        return [lexicon.texts[term] for terms in found for term in terms]


def lot(terms: Iterable[str], draw: int = 0) -> bytes:
    """Return a key to shuffle by. It is a hash, so a draw is the same everywhere, in any order of rows."""
    return hashlib.sha256("\n".join([str(draw), *map(term_key, terms)]).encode()).digest()
