"""Finds the terms of some groups in a passage, in any spelling that the corpus has for them."""

from collections.abc import Iterable, Iterator
from itertools import compress, count
from operator import attrgetter
from typing import Any, NamedTuple, Self

import regex

from corpus_store.vocabulary import Shape

from ..model import Model
from ..model.examples import Example
from .reading import Passage, spelling_key

LOWER, CAPITAL, UPPER, OPENING = range(4)
"""How a mention is cased. `OPENING` is a capital that any word would have. Caseless text is `CAPITAL`."""

MISCASED = 0.02
"""How often a term is written in another case than its own, as in "IRON" or "italy"."""

_WORD_EDGE = regex.compile(r"(?<!\p{Cased})|(?!\p{Cased})")


class Sense(NamedTuple):
    """A spelling's claim to be a term of a group."""

    group: int
    term: str
    priors: list[float]
    """The chance that the claim is right, for each way of being cased."""


class Mention(NamedTuple):
    first: int
    last: int
    senses: list[Sense]
    case: int


class Gazetteer:
    """The longest spelling wins. One with no senses, such as "New Mexico", only hides those inside it."""

    def __init__(self) -> None:
        self.senses: dict[str, list[Sense]] = {}
        self._prefixes: set[str] = set()

    @classmethod
    def from_state(cls, state: dict[str, list[Any]]) -> Self:
        gazetteer = cls()
        for key, senses in state.items():
            gazetteer._entry(key).extend(Sense(*sense) for sense in senses)
        return gazetteer

    def get_state(self) -> dict[str, list[Any]]:
        return {key: list(map(list, senses)) for key, senses in self.senses.items()}

    def add(self, model: Model, group: int, member: Example, prior: float = 1.0) -> None:
        """Add the spellings of a term, which has the group's sense in a share `prior` of its mentions."""
        forms = model.lexicon.forms(member.term) if member.term else [member.text]
        for key in dict.fromkeys(map(spelling_key, forms)):
            priors = [round(prior * share, 4) for share in _case_shares(model, member, key)]
            self._entry(key).append(Sense(group, member.text, priors))

    def hide(self, phrases: Iterable[str]) -> None:
        """Find nothing inside these phrases."""
        for phrase in phrases:
            self._entry(spelling_key(phrase))

    def find(self, passage: Passage) -> Iterator[Mention]:
        words, prefixes, entries = passage.words, self._prefixes, self.senses
        taken = 0
        for first in compress(count(), map(prefixes.__contains__, map(attrgetter("key"), words))):
            if first <= taken:
                continue
            last, before, senses = first, "", None
            while (key := before + words[last].key) in prefixes:
                if key in entries and words[last].key:
                    taken, senses = last, entries[key]
                before += words[last].joined
                last += 1
            if senses:
                yield Mention(first, taken, senses, _case_at(passage, first, taken))

    def _entry(self, key: str) -> list[Sense]:
        if key not in self.senses:
            self._prefixes.update(key[: edge.start()] for edge in _WORD_EDGE.finditer(key, 1))
        return self.senses.setdefault(key, [])


def case_of(text: str) -> int:
    return LOWER if text.islower() else UPPER if text.isupper() and len(text) > 1 else CAPITAL


def _case_at(passage: Passage, first: int, last: int) -> int:
    words = passage.words
    case = case_of(words[first].text if first == last else "".join(w.text for w in words[first : last + 1]))
    opens = case == CAPITAL and words[first - 1].opens and words[first].shape == Shape.CAPITAL
    return OPENING if opens else case


def _case_shares(model: Model, member: Example, key: str) -> list[float]:
    """For each way of casing a spelling, return the share of its uses that are `member`."""
    lexicon = model.lexicon
    if not member.term:
        return [1.0] * 4
    rivals = [0] * 4
    for term in set(lexicon.readings(key)) - {member.term}:
        rivals[case_of(lexicon.texts[term])] += int(lexicon.counts[term])
    rivals[OPENING] = rivals[LOWER] + rivals[CAPITAL]
    own_cases = {case_of(member.text)} | (set() if member.text.isupper() else {OPENING})
    own = max(1, int(lexicon.counts[member.term]))
    return [
        own / (own + rival) if case in own_cases else MISCASED * own / (MISCASED * own + rival + 1)
        for case, rival in enumerate(rivals)
    ]
