"""A sentence as wordings see it: its arguments and cues, and the words that tie them.

A cue is a word that names the relation, such as "capital". A link ties a cue to one term, as "<O> is the <capital>"
and "<capital> of <S>" do. An infix ties the two terms with no cue, as "<O> by <S>" may.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import combinations, pairwise, takewhile
from typing import NamedTuple, Self

from corpus_store.vocabulary import Shape

from ..extraction.text.words import BREAK, QUOTE, SPACE_WORD, Word
from .arguments import Argument, Sentence
from .common import NAME, RARE, CommonWords

MAX_LINK, MAX_INFIX = 7, 5
"""The most words in a wording, without those in brackets."""
MAX_ENDING = 6
REACH, MAX_DISTANCE = 4, 50
"""A cue is linked to this many of the arguments on each side, within this many words."""

ROLES = ("<S>", "<O>")
TERM, END = "<Term>", "<End>"
_CLOSERS = {"(": ")", "[": "]"}
_OPENERS = frozenset(_CLOSERS)


class Link(NamedTuple):
    place: int
    """Where the term stands."""
    form: str
    """The wording, with `TERM` for the term."""
    over: int | None
    """A nearer term that it reaches over: "capital of Peru is Lima" has the link of "capital is Lima"."""

    def wording(self, side: int) -> str:
        return self.form.replace(TERM, ROLES[side])


@dataclass
class Frame:
    """Apart from `slots`, the fields go by places in it."""

    slots: list[str] = field(default_factory=list)
    """The words, generalised, with one slot for each argument."""
    arguments: dict[int, Argument] = field(default_factory=dict)
    cues: dict[int, str] = field(default_factory=dict)
    marks: set[int] = field(default_factory=set)
    quotes: set[int] = field(default_factory=set)
    """Quotation marks, which are not among the other `marks` of punctuation."""
    modifiers: set[int] = field(default_factory=set)
    """What only qualifies the next word, as "provincial" does, and so is left out of a link."""

    @classmethod
    def of(cls, sentence: Sentence, shapes: Collection[int], common: CommonWords, cues: Mapping[str, str]) -> Self:
        """`cues` has the slot of each spelling of a cue."""
        frame, end, words = cls(), -1, sentence.words
        starts = {argument.first: argument for argument in sentence.arguments(shapes, common, cues)}
        for index, word in enumerate(words):
            if index <= end:
                continue
            end = starts[index].last if index in starts else index
            following = words[end + 1] if end + 1 < len(words) else BREAK
            runs_on = following.shape > Shape.NUMBER and following.key not in common.function
            is_modifier = runs_on and index == end and (word.shape == Shape.NUMBER or word.key in common.modifiers)
            # "British" is no argument in "the British colony", though it is in "the British capital".
            is_attribute = (
                is_modifier and following.text not in cues and (word.shape == Shape.CAPITAL or end + 1 in starts)
            )
            if index in starts and not is_attribute:
                frame._add_argument(starts[index], is_modifier, runs_on)
            else:
                frame._add_word(word, common.generalise(word), cues.get(word.text), is_modifier)
        return frame

    def links(self, place: int) -> Iterator[Link]:
        """Yield the links of a cue: those before it and then those after it, the nearest first."""
        before = [each for each in range(place, place - MAX_DISTANCE, -1) if each in self.arguments][:REACH]
        after = [each for each in range(place, place + MAX_DISTANCE) if each in self.arguments][:REACH]
        for terms, ends in ((before, (TERM, self.cues[place])), (after, (self.cues[place], TERM))):
            for start, term in combinations([place, *terms], 2):
                words = self._between(*sorted((start, term)))
                if words is not None and (start == place or _OPENERS.isdisjoint(words)):
                    yield Link(term, " ".join([ends[0], *words, ends[1]]), None if start == place else start)

    def readings(self, place: int, common: CommonWords) -> Iterator[tuple[Link, Link]]:
        """Yield a cue's links to a subject and an object, which stand one on each side or one beyond the other."""
        for one, two in combinations(self.links(place), 2):
            is_across = two.over is None and one.place < place < two.place
            fits = one.over is None and (is_across or two.over == one.place)
            if fits and not self.is_denied((one.place, two.place, place), common):
                yield from ((one, two), (two, one))

    def endings(self, place: int, links: tuple[Link, Link], common: CommonWords) -> list[str]:
        """Return the function words after a cue that follows both terms. A verb-final language puts "not" there."""
        after = takewhile(
            lambda slot: slot in common.function or slot in common.denials,
            self.slots[place + 1 : place + 1 + MAX_ENDING],
        )
        return [" ".join([self.cues[place], *after, END])] if all(link.place < place for link in links) else []

    def pair(self, subject: int, object_: int) -> tuple[str, str] | None:
        """Return the terms at two places, if they are of the subjects' and the objects' class."""
        one, two = self.arguments[subject].terms[0], self.arguments[object_].terms[1]
        return (one, two) if one and two and one != two else None

    def infixes(self) -> Iterator[tuple[int, int, str]]:
        """Yield the places of a subject and an object, and their infix, for each two terms that are near."""
        for left, right in pairwise(self.arguments):
            words = self.slots[left + 1 : right]
            if len(words) <= MAX_INFIX:
                yield left, right, " ".join([ROLES[0], *words, ROLES[1]])
                yield right, left, " ".join([ROLES[1], *words, ROLES[0]])

    def anchored(self, places: tuple[int, int], infix: str) -> str:
        """Return an infix with the word before it."""
        return f"{self.slots[min(places) - 1] if min(places) else END} {infix}"

    def is_specific(self, places: tuple[int, int], common: CommonWords) -> bool:
        """Whether the infix says more than a comma, a bracket or a preposition does."""
        between = range(min(places) + 1, max(places))
        slots = self.slots[between.start : between.stop]
        return _OPENERS.isdisjoint(slots) and not (self.quotes.isdisjoint(between) and common.content.isdisjoint(slots))

    def is_denied(self, places: Collection[int], common: CommonWords) -> bool:
        """Whether a denial stands among the places, earlier in the one clause that holds them all, or in its ending."""
        first, last = min(places), max(places)
        if self.marks.isdisjoint(range(first, last)):
            earliest = max(0, first - MAX_DISTANCE)
            first = max(self.marks.intersection(range(earliest, first)), default=earliest)
        return not common.denials.isdisjoint(self.slots[first : last + MAX_ENDING * common.is_verb_final])

    def is_listed(self, place: int, common: CommonWords) -> bool:
        """Whether one small word parts a term from another of its class, as in "Madrid and Lisbon"."""
        terms = self.arguments[place].terms
        return any(
            (other := self.arguments.get(place + 2 * step)) is not None
            and (place + step in self.marks or self.slots[place + step] in common.function)
            and any(map(all, zip(terms, other.terms, strict=True)))
            for step in (-1, 1)
        )

    def _add_argument(self, argument: Argument, is_modifier: bool, runs_on: bool) -> None:
        slot = TERM if any(argument.terms) else NAME if argument.shape == Shape.CAPITAL else RARE
        if (slot == NAME and runs_on) or (slot == RARE and is_modifier):
            self.modifiers.add(len(self.slots))
        self.arguments[len(self.slots)] = argument
        self.slots.append(slot)

    def _add_word(self, word: Word, slot: str, cue: str | None, is_modifier: bool) -> None:
        place = len(self.slots)
        if cue:
            self.cues[place] = cue
        elif is_modifier or word == SPACE_WORD:
            self.modifiers.add(place)
        elif word.shape == Shape.PUNCTUATION:
            (self.quotes if word.traits & QUOTE else self.marks).add(place)
        self.slots.append(slot)

    def _between(self, left: int, right: int) -> list[str] | None:
        """Return the words of a link between two places, if there can be one. Closed brackets are passed over."""
        kept: list[str] = []
        opened: list[int] = []
        for place, slot in enumerate(self.slots[left + 1 : right], left + 1):
            if opened and slot[-1] == _CLOSERS[kept[opened[-1]][0]]:
                del kept[opened.pop() :]
            elif place not in self.quotes and place not in self.modifiers:
                opened += [len(kept)] if slot[0] in _OPENERS else []
                kept.append(slot)
        return kept if len(kept) <= MAX_LINK and TERM not in kept else None
