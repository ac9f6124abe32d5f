"""Arrange classes so that none is above itself."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from .triples import Claim


def without_cycles(memberships: Iterable[Claim]) -> Iterator[Claim]:
    """Keep each membership that neither repeats earlier ones nor closes a cycle with them."""
    parents: dict[str, set[str]] = defaultdict(set)
    for claim in memberships:
        if claim.object not in parents[claim.subject] and not _reaches(parents, claim.object, claim.subject):
            parents[claim.subject].add(claim.object)
            yield claim


def _reaches(parents: dict[str, set[str]], start: str, goal: str) -> bool:
    level, seen = {start}, set()
    while level and goal not in level:
        seen |= level
        level = {parent for term in level for parent in parents[term]} - seen
    return bool(level)
