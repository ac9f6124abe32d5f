"""What letter case says about a mention: "Turkey" is not "turkey", unless it opens a sentence."""

import numpy as np

from ..extraction.text import words as trait
from ..extraction.text.passage import Passage
from ..model.examples import Example
from ..model.lexicon import Lexicon

CASES = 4
LOWER, MIXED, UPPER, OPENING = range(CASES)
"""`OPENING` is a capital that any word would have. Text in a script without case counts as `MIXED`."""

MISCASED = 0.02
"""How often a term is written in another case than its own, as in "IRON" or "italy"."""


def case_of(text: str) -> int:
    return LOWER if text.islower() else UPPER if text.isupper() else MIXED


def cases_at(passage: Passage, first: np.ndarray, last: np.ndarray) -> np.ndarray:
    """Return the case of each run of words."""
    counts = (np.cumsum(passage.traits & letters > 0) for letters in (trait.LOWER, trait.UPPER))
    lower, upper = (count[last] > count[first - 1] for count in counts)
    opening = passage.opens[first] & (passage.traits[first] & trait.UPPER > 0)
    return np.select([lower & ~upper, upper & ~lower, opening], [LOWER, UPPER, OPENING], MIXED)


def case_shares(lexicon: Lexicon, member: Example, key: str) -> list[float]:
    """For each case of a spelling, return the share of its uses that are `member`, and no other reading."""
    if not member.term:
        return [1.0] * CASES
    rivals = [0] * CASES
    for term in set(lexicon.readings(key)) - {member.term}:
        rivals[case_of(lexicon.texts[term])] += int(lexicon.counts[term])
    rivals[OPENING] = rivals[LOWER] + rivals[MIXED]
    own_cases = {case_of(member.text)} | (set() if member.text.isupper() else {OPENING})
    own = max(1, int(lexicon.counts[member.term]))
    return [
        own / (own + rival) if case in own_cases else MISCASED * own / (MISCASED * own + rival + 1)
        for case, rival in enumerate(rivals)
    ]
