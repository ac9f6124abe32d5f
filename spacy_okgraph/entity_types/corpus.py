"""The two ways to a name's profile: reading the knowledge base, or a table that was made from it."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Self

import numpy as np
from scipy import sparse

from ..learning.spelling import known_pieces
from ..model import Model
from ..model.rarity import first_rare_term
from .contexts import Usage
from .entities import fold, in_capitals, other_case
from .linear import Linear
from .profiles import Profiles, ProfileTable, name_hashes
from .relatives import Voters

DIMENSIONS = 96
"""How many principal components of the corpus's vectors a profile keeps."""
BASIS_TERMS = 30_000
BATCH = 30_000
TABLE_BYTES = 28_000_000
"""A detached typer profiles as many of the most frequent terms as fit in this."""


@dataclass(frozen=True)
class ContextModel:
    """What was learnt about one knowledge base. It has no meaning for another."""

    fingerprint: int
    linear: Linear
    basis: np.ndarray
    """(the corpus's dimensions, DIMENSIONS)"""
    examples: ProfileTable
    """The examples' own profiles, with scores from models that did not see them."""


@dataclass(frozen=True)
class LiveCorpus:
    """Profiles any word or phrase that the corpus has."""

    model: Model
    learnt: ContextModel
    voters: Voters
    cased: bool

    @classmethod
    def fit(cls, model: Model, voters: Voters, cased: bool, penalty: float) -> Self:
        usage = Usage(model, voters.names, cased)
        linear, held_out = Linear.fit(usage.features(), voters.names, voters.targets, penalty)
        sample = model.space[np.arange(BASIS_TERMS)]
        basis = np.linalg.eigh(sample.T @ sample)[1][:, -DIMENSIONS:]
        profiles = _profile(usage, held_out, basis, voters, voters.tally(usage.own_terms()))
        examples = ProfileTable.build(name_hashes(voters.names), profiles)
        return cls(model, ContextModel(fingerprint(model), linear, basis, examples), voters, cased)

    def profiles(self, names: Sequence[str]) -> Profiles:
        """Profile folded names."""
        examples = self.learnt.examples
        rows = examples.rows(names)
        new = np.flatnonzero(rows < 0)
        parts = [examples.profiles]
        for start in range(0, len(new), BATCH):
            usage = Usage(self.model, [names[row] for row in new[start : start + BATCH]], self.cased)
            scores = self.learnt.linear(usage.features())
            parts.append(_profile(usage, scores, self.learnt.basis, self.voters, self._tally))
        rows[new] = len(examples.hashes) + np.arange(len(new))
        return Profiles.stack(parts)[rows]

    def pieces(self, names: Sequence[str]) -> list[list[str]]:
        """Cut each name into words and parts of words that have vectors."""
        size, readings = len(self.model.space), self.model.lexicon.readings
        is_known = cache(lambda piece: min(readings(piece), default=size) < size)
        return [known_pieces(name, is_known) for name in names]

    def detached(self) -> "FrozenCorpus":
        """Profile the examples and the most frequent terms, in all their spellings.

        Rare terms are left out, since anyone could test a name against the table's hashes.
        """
        lexicon, examples = self.model.lexicon, self.learnt.examples
        room = TABLE_BYTES // sum(field.shape[1] for field in vars(examples.profiles).values())
        terms, size = lexicon.spelling_terms, min(len(self.model.space), first_rare_term(lexicon))
        spellings = np.flatnonzero((terms > 0) & (terms < size))[:room]
        names = [fold(lexicon.spellings[row], self.cased) for row in spellings.tolist()]
        names = list(dict.fromkeys([*names, *map(other_case, self.voters.names if self.cased else ())]))
        hashes = np.concatenate([examples.hashes, name_hashes(names)])
        return FrozenCorpus(ProfileTable.build(hashes, Profiles.stack([examples.profiles, self.profiles(names)])))

    @cached_property
    def _tally(self) -> sparse.csr_array:
        return self.voters.tally(Usage(self.model, self.voters.names, self.cased).own_terms())


@dataclass(frozen=True)
class FrozenCorpus:
    """Profiles the names in its table, and takes any other for one that the corpus lacks."""

    table: ProfileTable

    def profiles(self, names: Sequence[str]) -> Profiles:
        return self.table.profiles[self.table.rows_in_any_case(names)]

    def pieces(self, names: Sequence[str]) -> list[list[str]]:
        is_known = cache(lambda piece: not self._hashes.isdisjoint(name_hashes([piece, in_capitals(piece)]).tolist()))
        return [known_pieces(name, is_known) for name in names]

    def detached(self) -> Self:
        return self

    @cached_property
    def _hashes(self) -> frozenset[int]:
        return frozenset(self.table.hashes.tolist())


Corpus = LiveCorpus | FrozenCorpus


def fingerprint(model: Model) -> int:
    """Return a number that changes when a knowledge base is trained again."""
    return zlib.crc32(model.space[np.arange(100)].tobytes(), zlib.crc32(model.lexicon.counts.tobytes()))


def _profile(usage: Usage, scores: np.ndarray, basis: np.ndarray, voters: Voters, tally: sparse.csr_array) -> Profiles:
    votes = voters.votes(usage.names, usage.tied_terms(), usage.own_terms(), tally)
    return Profiles.of(scores, votes, usage.vectors() @ basis, usage.traits())
