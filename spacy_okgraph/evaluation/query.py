"""What gold files are read into."""

from dataclasses import dataclass
from typing import Any

Names = frozenset[str]
"""The keys of the accepted spellings of one answer."""


class GoldWarning(UserWarning):
    """Part of a gold file, or one of the algorithms, was left out of an evaluation."""


@dataclass(frozen=True)
class Query:
    task: str
    group: str
    seeds: tuple[Any, ...]
    """Terms or pairs: the seeds of a query, or the edges or examples that a learner is fitted on."""
    gold: Any
    """`Names` for a label, a list of them for a set, and otherwise a dict of them by the term asked about."""
