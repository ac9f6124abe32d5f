"""Learn which wordings state a relation, from the frames of its pairs and of pairs that only look like them.

A cue is a word that names the relation, such as "capital". A link is the wording that ties a cue to a term,
such as "<O> is the <CUE>" or "<CUE> of <S>". Links that were seen apart can be combined, but each must have
been seen: "<O> is not the <CUE>" never was, so no list of negations is needed. An infix states the relation
with no cue, as "<O> by <S>" may.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from .frames import OBJECT, SUBJECT, CommonWords, Frame

MAX_CUES = 6
MIN_CUE_SHARE = 0.15
"""A further cue must be seen with this share of the pairs that the best one is."""
MIN_PRECISION = 0.6
MIN_PAIRS = 2
MIN_INFIX_PAIRS = 3


class Sighting(NamedTuple):
    frame: Frame
    pair: Hashable
    holds: bool


class Tally(NamedTuple):
    """How many distinct pairs were seen with a wording."""

    right: int
    wrong: int

    @property
    def precision(self) -> float:
        return round((self.right + 0.5) / (self.right + self.wrong + 1), 4)


@dataclass(frozen=True)
class Patterns:
    """Each wording with its precision."""

    cues: dict[str, float]
    links: dict[str, float]
    infixes: dict[str, float]

    @classmethod
    def learn(cls, sightings: Sequence[Sighting], common: CommonWords) -> Self:
        cues = _choose_cues(sightings, common)
        links = _tally(
            sightings, lambda frame: (link for cue in frame.cues(cues) for link in frame.links(cue))
        )
        uncued = [sighting for sighting in sightings if cues.keys().isdisjoint(sighting.frame.keys)]
        infixes = _tally(uncued, lambda frame: [frame.infix])
        return cls(cues, _trusted(links, 1), _trusted(infixes, MIN_INFIX_PAIRS))

    def cued_score(self, frame: Frame) -> float:
        """Return how surely a cue and its links state the relation."""
        scores = (
            min(self.links.get(link, 0.0) for link in frame.links(cue)) for cue in frame.cues(self.cues)
        )
        return max(scores, default=0.0)


def _choose_cues(sightings: Sequence[Sighting], common: CommonWords) -> dict[str, float]:
    """Take the word that best tells the pairs apart, set its frames aside, and repeat.

    So a word that only keeps a cue company, like "largest" in "the capital and largest city", is not taken.
    """

    def content(frame: Frame) -> Iterable[str]:
        return (
            key
            for key in frame.keys
            if key not in (SUBJECT, OBJECT) and key not in common.function and key[0].isalpha()
        )

    cues: dict[str, float] = {}
    least = MIN_PAIRS
    while len(cues) < MAX_CUES:
        tallies = _tally(sightings, content)
        if not (trusted := _trusted(tallies, least)):
            break
        cue = max(sorted(trusted), key=lambda word: tallies[word].right - tallies[word].wrong)
        cues[cue] = trusted[cue]
        least = max(least, round(MIN_CUE_SHARE * tallies[cue].right))
        sightings = [sighting for sighting in sightings if cue not in sighting.frame.keys]
    return cues


def _tally(sightings: Sequence[Sighting], wordings: Callable[[Frame], Iterable[str]]) -> dict[str, Tally]:
    pairs: dict[str, tuple[set[Hashable], set[Hashable]]] = defaultdict(lambda: (set(), set()))
    for frame, pair, holds in sightings:
        for wording in wordings(frame):
            pairs[wording][not holds].add(pair)
    return {wording: Tally(len(right), len(wrong)) for wording, (right, wrong) in pairs.items()}


def _trusted(tallies: dict[str, Tally], min_pairs: int) -> dict[str, float]:
    return {
        w: t.precision for w, t in tallies.items() if t.right >= min_pairs and t.precision >= MIN_PRECISION
    }
