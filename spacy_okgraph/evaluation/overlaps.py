"""Spans and triples that share characters."""

from collections import deque
from collections.abc import Iterable, Mapping, Set
from itertools import pairwise

from ..pipeline.scoring import Identity


def ranges_of(item: Identity) -> list[tuple[int, int]]:
    """Return the start and end of a span, or of a triple's subject and object."""
    return list(zip(item[1::2], item[2::2], strict=True))


def has_overlaps(spans: Iterable[Identity]) -> bool:
    ranges = sorted((start, end) for _, start, end in spans)
    return any(start < end for (_, end), (start, _) in pairwise(ranges))


def without_overlaps(spans: Mapping[Identity, float]) -> dict[Identity, float]:
    """Of spans that overlap, keep the one with the best score, and then the longest.

    A span gives way only to one that scores as well, so a threshold may be applied before or after.
    """

    def merit(span: Identity) -> tuple[float, int]:
        _, start, end = span
        return spans[span], end - start

    kept, taken = {}, set[int]()
    for span in sorted(spans, key=merit, reverse=True):
        if taken.isdisjoint(characters := range(*span[1:])):
            kept[span] = spans[span]
            taken.update(characters)
    return kept


def count_overlapping(found: Set[Identity], gold: Set[Identity]) -> int:
    """Pair off the found and the gold items of one label: the equal ones, then in text order those that overlap."""
    pairs = len(found & gold)
    ahead, near = deque(sorted(gold - found)), list[Identity]()
    for item in sorted(found - gold):
        start, end = ranges_of(item)[0]
        while ahead and ranges_of(ahead[0])[0][0] < end:
            near.append(ahead.popleft())
        near = [other for other in near if ranges_of(other)[0][1] > start]
        if partner := next((other for other in near if _overlap(item, other)), None):
            near.remove(partner)
            pairs += 1
    return pairs


def _overlap(one: Identity, other: Identity) -> bool:
    both = zip(ranges_of(one), ranges_of(other), strict=True)
    return all(start < other_end and other_start < end for (start, end), (other_start, other_end) in both)
