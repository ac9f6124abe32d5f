"""What an algorithm for each task has to do.

An algorithm may return more than `k` answers, seeds and variants among them: `OKGraph` removes those and cuts
the list. Given `k=None`, it returns just the answers that it stands by.
"""

from collections.abc import Sequence
from typing import Protocol

from ..model import Model
from ..model.examples import Example
from .ranking import Ranking

DEFAULT = "ensemble"
"""The name of the best algorithm in every registry."""

Examples = Sequence[Example]
Tuples = Sequence[tuple[Example, ...]]


class SetExpander(Protocol):
    def __call__(self, model: Model, seeds: Examples, exclude: Examples, k: int | None) -> Ranking:
        """Rank more members of the seeds' set."""


class SetLabeler(Protocol):
    def __call__(self, model: Model, seeds: Examples, k: int) -> Ranking:
        """Rank names for the seeds' set."""


class RelationExpander(Protocol):
    def expand(self, model: Model, seeds: Tuples, exclude: Tuples, k: int | None) -> Ranking:
        """Rank more tuples of the seeds' relation, each a row of `Ranking.terms`."""

    def complete(self, model: Model, seeds: Tuples, head: Example, k: int) -> Ranking:
        """Rank the terms that stand to `head` as each seed's second term does to its first."""


class RelationLabeler(Protocol):
    def __call__(self, model: Model, seeds: Tuples, k: int) -> Ranking:
        """Rank names for the seeds' relation."""
