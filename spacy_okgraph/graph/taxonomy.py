"""Arrange classes so that none is above itself, and each term has its name first."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from .triples import IS_A, Claim


def without_cycles(claims: Iterable[Claim]) -> Iterator[Claim]:
    """Keep each claim, unless it repeats an earlier one or closes a cycle of memberships with them."""
    parents: dict[str, set[str]] = defaultdict(set)
    seen = set()
    for claim in claims:
        is_membership = claim.predicate == IS_A
        if claim[:3] in seen or (is_membership and claim.subject in with_ancestors(parents, {claim.object})):
            continue
        seen.add(claim[:3])
        if is_membership:
            parents[claim.subject].add(claim.object)
        yield claim


def led_by_names(claims: Iterable[Claim], names: Mapping[str, str]) -> Iterator[Claim]:
    """Keep each claim, unless it is a membership that comes before the one in the class that `names` gives its term."""
    named = set()
    for claim in claims:
        if claim.predicate == IS_A and claim.object == names.get(claim.subject):
            named.add(claim.subject)
        if claim.predicate != IS_A or claim.subject in named:
            yield claim


def with_ancestors(parents: Mapping[str, set[str]], terms: set[str]) -> set[str]:
    """Return `terms` and every class above them."""
    level, found = terms, set(terms)
    while level := {parent for term in level for parent in parents.get(term, ())} - found:
        found |= level
    return found
