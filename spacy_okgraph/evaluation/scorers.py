"""Ask a knowledge base one query of the four tasks, and judge the answers."""

from collections.abc import Iterable
from typing import Any

from corpus_store.normalize import term_key

from ..errors import UnknownTermError
from ..okgraph import OKGraph
from ..results import Term
from ..seeds import MAX_K
from .metrics import Figures, first_hit_figures, mean_figures, ranking_figures
from .query import Names, Query

PAIRS_PER_RANK = 5
"""A gold file knows few of a relation's heads, so this many times `k` pairs are searched for them."""


def expand_set(kb: OKGraph, algorithm: Any, query: Query, k: int) -> Figures:
    """A second spelling of a member that was already found is a miss."""
    member_of = {name: index for index, names in enumerate(query.gold) for name in names}
    hits: list[bool] = []
    seen: set[int | None] = {None}
    for answer in kb.expand_set(query.seeds, k, algorithm=algorithm):
        member = member_of.get(term_key(answer.text))
        hits.append(member not in seen)
        seen.add(member)
    return ranking_figures(hits, len(query.gold), k)


def label_set(kb: OKGraph, algorithm: Any, query: Query, k: int) -> Figures:
    return _first_hit(kb.label_set(query.seeds, k, algorithm=algorithm), query.gold)


def label_relation(kb: OKGraph, algorithm: Any, query: Query, k: int) -> Figures:
    return _first_hit(kb.label_relation(query.seeds, k, algorithm=algorithm), query.gold)


def expand_relation(kb: OKGraph, algorithm: Any, query: Query, k: int) -> Figures:
    """Judge the pairs whose head the gold knows, until that head has its tail. `confirmed` judges all."""
    tails_of = {term_key(head): tails for head, tails in query.gold.items()}
    answers = kb.expand_relation(query.seeds, min(MAX_K, PAIRS_PER_RANK * k), algorithm=algorithm)
    hits: list[bool] = []
    ranks: dict[str, int] = {}
    for rank, (head, tail) in enumerate(map(term_key, answer.terms) for answer in answers):
        if head in tails_of and head not in ranks:
            hits.append(tail in tails_of[head])
            if hits[-1]:
                ranks[head] = rank
    confirmed = sum(rank < k for rank in ranks.values()) / min(k, len(tails_of))
    return ranking_figures(hits, len(tails_of), k) | {"confirmed": confirmed}


def complete_relation(kb: OKGraph, algorithm: Any, query: Query, k: int) -> Figures:
    """Average over the gold's heads. One that the corpus lacks scores 0."""
    kb.resolver.tuples(query.seeds)  # Raises if no seed is known.

    def answers(head: str) -> list[Term]:
        try:
            return kb.complete_relation(query.seeds, head, k, algorithm=algorithm)
        except UnknownTermError:
            return []

    runs = [_first_hit(answers(head), tails) for head, tails in query.gold.items()]
    return mean_figures(runs, runs[0])


def _first_hit(answers: Iterable[Term], gold: Names) -> Figures:
    return first_hit_figures([term_key(answer.text) in gold for answer in answers])
