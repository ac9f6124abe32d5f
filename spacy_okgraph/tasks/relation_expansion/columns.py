"""The frame of the published relation expansions: expand each column as a set, then match the columns."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Self

import numpy as np

from ...model import Model
from ...model.examples import Example, terms_of
from ...model.space import unit
from ..protocols import Examples, Tuples
from ..ranking import Ranking
from ..selection import Selection, centre_of, vectors_of
from ..set_expansion import CentroidExpander
from ..set_expansion.neighbourhood import Signals, cosines_to, nearest

ALTERNATIVES = 3
"""How many tails of each head are kept, for counter-examples to choose among."""


@dataclass(frozen=True)
class Column:
    """The terms that may fill one place of a relation."""

    examples: Examples
    vectors: np.ndarray
    membership: np.ndarray
    """Each term's cosine with the seeds' mean."""
    seeds: np.ndarray
    excluded: np.ndarray
    """Where each seed's term, and each counter-example's, stands in `examples`."""

    @classmethod
    def of(cls, model: Model, seeds: Examples, excluded: Examples, size: int, asked: Examples = ()) -> Self:
        """Gather the given terms and `size` neighbours of the seeds. Those `asked` about come first."""
        neighbours = CentroidExpander()(model, seeds, (), size).terms[:size]
        given = [*asked, *seeds, *excluded, *(Example.of(model, term) for term in neighbours)]
        distinct = {example.term or example.text: example for example in given}
        index = {key: place for place, key in enumerate(distinct)}
        examples = list(distinct.values())
        vectors = vectors_of(examples)
        places = (np.array([index[e.term or e.text] for e in some], int) for some in (seeds, excluded))
        return cls(examples, vectors, cosines_to(vectors, centre_of(seeds)), *places)


def offset_fit(heads: Column, tails: Column) -> np.ndarray:
    """Return each tail's cosine with each head moved by the seeds' mean offset: (heads, tails)."""
    offset = (tails.vectors[tails.seeds] - heads.vectors[heads.seeds]).mean(axis=0)
    return np.asarray(unit(heads.vectors + offset) @ tails.vectors.T).clip(0, 1)


@dataclass(frozen=True)
class ColumnExpander(Selection, ABC):
    """Gives each head one tuple. The later terms of a longer tuple are each matched with the head."""

    heads: int = 200
    """How many neighbours of the seeds' first terms are tried as heads."""
    tails: int = 500
    """How many neighbours of the seeds' terms are tried in each other place."""

    @abstractmethod
    def signals(self, model: Model, heads: Column, tails: Column) -> Signals:
        """Give each pair some signals from 0 to 1, whose product is its fit: (heads, tails) each."""

    def expand(self, model: Model, seeds: Tuples, exclude: Tuples, k: int | None) -> Ranking:
        heads, *others = (
            Column.of(model, [s[place] for s in seeds], [e[place] for e in exclude], size)
            for place, size in enumerate([self.heads, *[self.tails] * (len(seeds[0]) - 1)])
        )
        ranking = self.steer(model, self._tuples(model, heads, others), seeds, exclude)
        best_of_each_head = np.sort(np.unique(ranking.terms[:, 0], return_index=True)[1])
        return self.cut(ranking.take(best_of_each_head), k)

    def complete(self, model: Model, seeds: Tuples, head: Example, k: int) -> Ranking:
        heads = Column.of(model, [seed[0] for seed in seeds], (), self.heads, asked=[head])
        tails = Column.of(model, [seed[1] for seed in seeds], (), self.tails)
        fit, signals = self._match(model, heads, tails)
        return Ranking.of(terms_of(tails.examples), fit[0], {name: s[0] for name, s in signals.items()})

    def _tuples(self, model: Model, heads: Column, others: list[Column]) -> Ranking:
        """Rank the best few tuples of each head that is no seed's."""
        head_terms = terms_of(heads.examples)
        new = np.setdiff1d(np.flatnonzero(head_terms), heads.seeds)
        alternatives = min(ALTERNATIVES, *(len(tails.examples) for tails in others))
        rows = np.repeat(new, alternatives)
        terms, fits, matched = [head_terms[rows]], [], []
        for tails in others:
            fit, signals = self._match(model, heads, tails)
            if len(others) == 1:
                fit[heads.excluded, tails.excluded] = 0
            columns = nearest(fit[new], alternatives).ravel()
            terms.append(terms_of(tails.examples)[columns])
            fits.append(fit[rows, columns])
            matched.append({name: values[rows, columns] for name, values in signals.items()})
        signals = {name: np.min([each[name] for each in matched], axis=0) for name in matched[0]}
        signals["head"] = heads.membership[rows]
        return Ranking.of(np.column_stack(terms), signals["head"] * np.min(fits, axis=0), signals)

    def _match(self, model: Model, heads: Column, tails: Column) -> tuple[np.ndarray, Signals]:
        signals, terms = self.signals(model, heads, tails), terms_of(tails.examples)
        possible = (terms > 0) & (terms != terms_of(heads.examples)[:, None])
        return possible * np.prod(list(signals.values()), axis=0), signals
