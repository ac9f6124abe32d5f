"""What the members of the corpus teach about words: which end a member, which stand beside one, how they are spelt."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import lsqr

from ..classifiers import Signals
from ..definitions import Given
from ..spelling import BUCKETS, spell
from ..terms.discriminants import Ridge
from ..terms.growth import Growth
from .roster import Roster
from .vocabulary import UNKNOWN

PARTS = (
    "likeness",
    "head",
    "modifier",
    "other end",
    "seed's head",
    "seed's modifier",
    "seed's other end",
    "used as head",
    "used as modifier",
)
"""What a word says about each set when it is part of a span. The first is from its vector."""
SLOTS = ("before", "far before", "after", "far after")
HABITS = ("closes", "opens", "joins names", "judged")
FORMS = ("phrases", "tokens", "characters", "capitals", "numbers")
"""What a set's given members are like, on average."""
SHRINKAGE, SPELLING_STEPS = 0.5, 12
SLOT_PRIOR = 0.2
"""A word's uses in a slot are mixed with enough for this many members, at the rate that its vector suggests."""


@dataclass(frozen=True, eq=False)
class Tables:
    parts: np.ndarray
    """(words, sets, PARTS)."""
    slots: np.ndarray
    """How much more often than beside other terms a word stands beside members, as a log: (SLOTS, words, sets)."""
    habits: np.ndarray
    """(words, HABITS)."""
    likeness: np.ndarray
    """Of each word or phrase: (rows, sets)."""
    is_judged: np.ndarray
    """Whether a row was in the pool, so that its chances mean something."""
    spelling: np.ndarray
    """Linear weights of hashed spelling features: (buckets, sets)."""
    rates: np.ndarray
    """The share of the pool that each set holds."""
    forms: np.ndarray
    """(sets, FORMS)."""
    head_side: int

    @classmethod
    def learn(cls, roster: Roster) -> Self:
        membership, words = roster.membership, roster.word_count
        size, is_judged = len(membership.sets), roster.is_member
        parts, slots = np.zeros((words, size, len(PARTS)), np.float16), np.zeros((len(SLOTS), words, size), np.float16)
        likeness, spelling = np.zeros((len(is_judged), size), np.float16), np.zeros((BUCKETS, size), np.float16)
        rates = np.full(size, 1e-4, np.float32)
        for sets, growth in membership.groups:
            pool, members = growth.pool, growth.chances
            is_judged[roster.rows[pool.terms[pool.terms > 0]]] = True
            likeness[:, sets] = _coarse(_likeness(roster, growth))
            parts[1:, sets] = np.dstack([likeness[:words, sets], *_as_parts(roster, growth).values()])[1:]
            slots[:, :, sets] = [_coarse(_in_slot(roster, growth, slot)) for slot in pool.neighbours.T]
            rates[sets] += members.mean(axis=0)
            spelt = pool.spelling.joined()
            for index, column in zip(sets, (members - members.mean(axis=0)).T, strict=True):
                spelling[:, index] = lsqr(spelt, column, damp=1.0, iter_lim=SPELLING_STEPS)[0]
        is_judged[UNKNOWN] = False
        habits = np.column_stack([*roster.habits[:3], is_judged])[:words].astype(np.float16)
        forms = np.array([_form(each.given) for each in membership.sets], np.float32)
        return cls(parts, slots, habits, likeness, is_judged, spelling, rates, forms, membership.model.head_side)

    def __call__(self, texts: Sequence[str], keys: Sequence[str]) -> np.ndarray:
        """Return the chance that each word is in each set, going by its spelling alone."""
        features = spell(texts).joined()
        used, columns = np.unique(features.indices, return_inverse=True)
        features = sparse.csr_array((features.data, columns, features.indptr), (len(texts), len(used)))
        return np.asarray(features @ self.spelling[used].astype(np.float32) + self.rates).clip(min=0)


def _coarse(values: np.ndarray) -> np.ndarray:
    """Round to sixteenths, which loses nothing that matters and compresses well."""
    return np.asarray(np.rint(16 * values) / 16)


def _likeness(roster: Roster, growth: Growth) -> np.ndarray:
    pool = growth.pool
    ridge = Ridge(pool.vectors, pool.reliability, SHRINKAGE)
    weights = ridge.coefficients(growth.chances)
    of_pool = ridge.centred @ weights
    scores = (
        np.column_stack([pool.model.space.dot(roster.terms, column) for column in weights.T]) - ridge.mean @ weights
    )
    scores[roster.rows[pool.terms]] = of_pool
    scores[roster.terms == 0] = 0
    return np.asarray(np.arcsinh(scores / (of_pool.std(axis=0) + 1e-9)))


def _as_parts(roster: Roster, growth: Growth) -> Signals:
    """Tell how far the phrases that have a word in some place are members: by types, for seeds, and by uses."""
    pool, members, size = growth.pool, growth.chances, roster.word_count
    owners, words = pool.words
    rows = np.where(words > 0, roster.rows[words], UNKNOWN)
    rows[rows >= size] = UNKNOWN
    is_head, is_other_end = (np.isin(np.arange(len(words)), end) for end in pool.ends)
    is_phrase = pool.lengths[owners] > 1

    def sums(chosen: np.ndarray, values: np.ndarray) -> np.ndarray:
        return _sum_by(rows[chosen], owners[chosen], values, size)

    places = {"head": is_head & is_phrase, "modifier": ~is_head, "other end": is_other_end & is_phrase}
    uses = pool.model.uses[roster.terms[:size], None] + 2
    return {
        **{name: np.sqrt(sums(at, members) / (sums(at, np.ones((len(pool), 1))) + 1)) for name, at in places.items()},
        **{f"seed's {name}": np.log1p(sums(at, growth.given)) for name, at in (places | {"head": is_head}).items()},
        **{
            f"used as {name}": np.sqrt(sums(places[name], members * pool.counts[:, None]) / uses).clip(max=1)
            for name in ("head", "modifier")
        },
    }


def _in_slot(roster: Roster, growth: Growth, neighbours: np.ndarray) -> np.ndarray:
    pool, size, owners = growth.pool, roster.word_count, growth.pool.mentions.owners
    rows = roster.rows[neighbours]
    rows[rows >= size] = UNKNOWN
    members = growth.chances
    members *= members > 0.15
    found, uses = (_sum_by(rows, owners, values, size) for values in (members, np.ones((len(pool), 1))))
    rates = found.sum(axis=0) / (uses.sum() + 1) + 1e-6
    vectors = pool.model.space[roster.terms[:size]]
    seen = np.flatnonzero(uses[:, 0] > 0)
    expected = np.ones_like(found)
    if len(seen):
        ridge = Ridge(vectors[seen], uses[seen, 0].clip(max=30) ** 0.7, shrinkage=1.0)
        expected += vectors @ ridge.coefficients((found[seen] / rates / uses[seen]).clip(max=30) - 1)
    prior = 1 + SLOT_PRIOR / rates.clip(min=0.01)
    lifts = np.log((found / rates + prior * expected.clip(min=0.2)) / (uses + prior) + 0.1)
    lifts[UNKNOWN] = 0
    return np.asarray(lifts)


def _form(given: list[Given]) -> np.ndarray:
    forms = np.zeros((len(given), len(FORMS)))
    for row, (typed, example, words) in zip(forms, given, strict=True):
        has_capital = typed != typed.lower() or example.text != example.text.lower()
        row[:] = len(words) > 1, np.log(len(words)), np.log(len(typed)), has_capital, typed[0].isdigit()
    return np.asarray(forms.sum(axis=0) / max(1, len(given)))


def _sum_by(rows: np.ndarray, owners: np.ndarray, values: np.ndarray, size: int) -> np.ndarray:
    """Add the `values` of each owner to its row: (size, sets)."""
    matrix = sparse.coo_array((np.ones(len(rows), np.float32), (rows, owners)), (size, len(values)))
    return np.asarray(matrix @ values.astype(np.float32))
