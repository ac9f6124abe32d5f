"""Learn which wordings state a relation, from the frames of its pairs and of pairs that only look like them.

A cue is a word that names the relation, such as "capital". A link is the wording that ties a cue to a term,
such as "<O> is the <CUE>" or "<CUE> of <S>". Links that were seen apart can be combined, but each must have
been seen: "<O> is not the <CUE>" never was, so no list of negations is needed. An infix states the relation
with no cue, as "<O> by <S>" may.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

from .common import NAME, RARE, CommonWords
from .frames import CUE, Frame

LINK_DOUBT, INFIX_DOUBT = 0.8, 2.0
"""A wording's precision is reckoned as if this many more wrong pairs had been seen with it."""
MIN_LINK_PRECISION, MIN_INFIX_PRECISION = 0.5, 0.6
NAMED_SHARE = 0.15
"""A relation is stated by its name, and by no infix, if this share of its pairs is seen with a cue.

"Lisbon, Portugal" mostly joins a capital and its country too, but does not say so.
"""
MAX_EXTRAS, EXTRA_WORD = 2, 0.9
"""How many optional words may be added to a link, and what is left of its precision after each."""
KNOWN_PAIR_SCORE = 0.6
"""What a known pair gets if its links are new, but made of familiar words."""

Pair = tuple[str, str]


class Sighting(NamedTuple):
    frame: Frame
    pair: Pair


class Tally(NamedTuple):
    """How many distinct pairs of the relation were seen with a wording, and how many that contradict it."""

    right: int
    wrong: int


@dataclass(frozen=True)
class Patterns:
    cues: list[str]
    links: dict[str, float]
    infixes: dict[str, float]
    """Each wording with its precision."""
    familiar: list[str]
    """The words that the links of several pairs have."""

    @classmethod
    def learn(
        cls, sightings: Sequence[Sighting], pairs: Collection[Pair], cues: list[str], common: CommonWords
    ) -> Self:
        cued = [each for each in sightings if each.frame.cues(cues)]
        uncued = [each for each in sightings if not each.frame.cues(cues)]
        seen, named = ({pair for _, pair in some if pair in pairs} for some in (sightings, cued))
        is_named = len(named) >= NAMED_SHARE * len(seen)
        tallies = tally(cued, pairs, lambda f: (link for cue in f.cues(cues) for link in f.links(cue, common)))
        links = _trusted(tallies, LINK_DOUBT, MIN_LINK_PRECISION)
        infixes = {} if is_named else tally(uncued, pairs, lambda frame: [frame.infix])
        uses = Counter[str]()
        for link in links:
            uses.update(dict.fromkeys(link.split(), tallies[link].right))
        familiar = {slot for slot, count in uses.items() if count > 1} - {NAME, RARE} | {",", CUE}
        return cls(cues, links, _trusted(infixes, INFIX_DOUBT, MIN_INFIX_PRECISION), sorted(familiar))

    def cued_score(self, frame: Frame, common: CommonWords, is_known: bool) -> float:
        """Return how surely a cue states the relation. Only a known pair may have a link that is new."""
        best = 0.0
        for cue in frame.cues(self.cues):
            links = frame.links(cue, common)
            best = max(best, min(map(self._link_score, links)))
            if is_known and all(link in self.links or {*link.split()} <= {*self.familiar} for link in links):
                best = max(best, KNOWN_PAIR_SCORE)
        return best

    def _link_score(self, link: str, extras: int = MAX_EXTRAS) -> float:
        if link in self.links or not extras:
            return self.links.get(link, 0.0)
        scores = (self._link_score(rest, extras - 1) for word, rest in _deletions(link) if word in self._optional)
        return EXTRA_WORD * max(scores, default=0.0)

    @cached_property
    def _optional(self) -> set[str]:
        """The familiar words that a link was seen both with and without."""
        found = {word for link in self.links for word, rest in _deletions(link) if rest in self.links}
        return set(filter(str.isalpha, found.intersection(self.familiar)))


def _deletions(link: str) -> Iterator[tuple[str, str]]:
    """Yield each inner word of a link, and the link without it."""
    slots = link.split()
    return ((slots[at], " ".join(slots[:at] + slots[at + 1 :])) for at in range(1, len(slots) - 1))


def tally(
    sightings: Iterable[Sighting], pairs: Collection[Pair], wordings: Callable[[Frame], Iterable[str]]
) -> dict[str, Tally]:
    seen = defaultdict[str, set[Pair]](set)
    for frame, pair in sightings:
        for wording in wordings(frame):
            seen[wording].add(pair)
    subjects, objects = map(set, zip(*pairs, strict=True))
    tallies = {}
    for wording, found in seen.items():
        others = [pair for pair in found if pair not in pairs]
        # A subject may have many objects, or an object many subjects, so only one kind of rival counts.
        wrong = min(sum(one in subjects for one, _ in others), sum(two in objects for _, two in others))
        tallies[wording] = Tally(len(found) - len(others), wrong)
    return tallies


def _trusted(tallies: dict[str, Tally], doubt: float, least: float) -> dict[str, float]:
    scores = {wording: right / (right + wrong + doubt) for wording, (right, wrong) in tallies.items()}
    return {wording: round(score, 4) for wording, score in scores.items() if score >= least}
