"""The wordings that state a relation, and how a new one is compared with them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from .common import COMMAS, RARE, CommonWords
from .frames import ROLES

RECOMBINED, VARIED = 0.95, 0.9
"""What is left of a score if the wording is pieced together from others, and if it is only a variant of one."""


@dataclass(frozen=True)
class Wordings:
    scores: dict[str, float]

    def score(self, wording: str, common: CommonWords) -> float:
        if wording in self.scores:
            return self.scores[wording]
        # Where denials are not listed, what looks like an article could be one.
        bare = without_article(wording, common) if common.denials else wording
        varied = max(self._recombine(common.loosen(wording)), self.scores.get(bare, 0.0))
        return max(self._recombine(wording), VARIED * varied)

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(slot for wording in self.scores for slot in wording.split())

    def _recombine(self, wording: str) -> float:
        """Accept a wording if each of its steps is in a known one with the same ends."""
        return RECOMBINED * min(self._steps.get(step, 0.0) for step in _steps(wording))

    @cached_property
    def _steps(self) -> dict[tuple[str, ...], float]:
        rising = sorted(self.scores, key=self.scores.__getitem__)
        return {step: self.scores[wording] for wording in rising for step in _steps(wording)}


def without_article(wording: str, common: CommonWords) -> str:
    """Drop a small word before the cue, if another is left: "<O> is the <capital>" becomes "<O> is <capital>"."""
    first, *words, last = wording.split()
    has_article = len(words) > 1 and (words[-1] in common.function or words[-1] in COMMAS)
    is_link = first in ROLES and last not in ROLES
    return " ".join([first, *words[:-1], last]) if is_link and has_article else wording


def _steps(wording: str) -> Iterator[tuple[str, ...]]:
    """Yield each stretch from one word to the next, over any rare ones, after the wording's two ends."""
    slots = wording.split()
    stops = [0, *(index for index in range(1, len(slots) - 1) if slots[index] != RARE), len(slots) - 1]
    return ((slots[0], slots[-1], *slots[start : end + 1]) for start, end in pairwise(stops))
