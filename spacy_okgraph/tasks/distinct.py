"""Keep seeds, and second names for one thing, out of an answer."""

from collections.abc import Iterable

import numpy as np

from corpus_store.counting import find, pack, run_starts

from ..model import Model
from ..model.examples import Example
from ..model.rows import ranks_within
from .protocols import Examples, Tuples
from .ranking import Ranking

MAX_REPEATS = 10
"""Among the answers of many terms, so many second names are passed over for each."""


def names_of(model: Model, term: int) -> set[int]:
    """Return a term with its variants and its readings in other letter cases."""
    return {term, *model.variants[term][0].tolist(), *model.lexicon.readings(model.lexicon.texts[term])}


def distinct_terms(model: Model, ranking: Ranking, taken: Examples, k: int | None) -> Ranking:
    """Return the first `k` answers that are no name for one of `taken`, or for a better answer."""
    if pieces := [term for example in taken if not example.term for term in _pieces(model, example)]:
        ranking = ranking.take(~np.isin(ranking.terms, pieces))
    return _distinct(model, ranking, ranking.terms[:, None], [(example,) for example in taken], k)


def distinct_of_each(
    model: Model, terms: np.ndarray, owners: np.ndarray, answers: np.ndarray, scores: np.ndarray, k: int
) -> np.ndarray:
    """Do as `distinct_terms` for the answers of many terms at once. Return the indices of those that stay."""
    order, ranks = ranks_within(owners, scores)
    left = order[ranks < k + MAX_REPEATS]
    kept, taken_by, taken = [], np.arange(len(terms)), terms
    for _ in range(k):
        index, names = _names_of_each(model, taken)
        is_new = find(np.sort(pack(taken_by[index], names)), pack(owners[left], answers[left])) < 0
        left = left[is_new]
        kept.append(best := left[run_starts(owners[left])])
        taken_by, taken = owners[best], answers[best]
    return np.concatenate(kept)


def distinct_tuples(model: Model, ranking: Ranking, taken: Tuples, k: int | None) -> Ranking:
    """Return the first `k` tuples that repeat neither one of `taken` nor a better one."""
    return _distinct(model, ranking, ranking.terms, taken, k)


def _names_of_each(model: Model, terms: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the `names_of` many terms: for each name, the index of its term and the name."""
    with_variants, variants, _ = model.variants.gather(terms)
    with_readings, readings = model.lexicon.in_any_case(terms)
    return np.concatenate([np.arange(len(terms)), with_variants, with_readings]), np.concatenate(
        [terms, variants, readings]
    )


def _pieces(model: Model, seed: Example) -> list[int]:
    """Return the terms that mostly occur as the start or the end of a seed that was not mined."""
    terms, uses = np.unique(model.concordance.sequence[np.union1d(seed.first, seed.last)], return_counts=True)
    return list(terms[2 * uses > model.lexicon.counts[terms]])


def _distinct(
    model: Model, ranking: Ranking, rows: np.ndarray, taken: Iterable[tuple[Example, ...]], k: int | None
) -> Ranking:
    seen: dict[int, list[list[set[int]]]] = {}

    def remember(row: list[int]) -> None:
        first, *others = (names_of(model, term) for term in row)
        for name in first:
            seen.setdefault(name, []).append(others)

    for examples in taken:
        remember([example.term for example in examples])
    kept: list[int] = []
    for index, row in enumerate(rows.tolist()):
        if len(kept) == k:
            break
        if row[0] < 0:  # An unmined phrase has no other names.
            kept.append(index)
            continue
        repeats = any(all(map(set.__contains__, others, row[1:])) for others in seen.get(row[0], ()))
        if not repeats and len(set(row)) == len(row) and model.lexicon.counts[row].all():
            kept.append(index)
            remember(row)
    return ranking.take(np.array(kept, int))
