"""Two terms in one sentence, and the wordings that tie them."""

from collections.abc import Collection, Sequence
from itertools import takewhile
from typing import NamedTuple, Self

from .arguments import Argument
from .common import NAME, RARE, CommonWords
from .passage import Word

MAX_BETWEEN = 12
MAX_ASIDE = 30
"""The most words in brackets that are passed over between two terms."""
MAX_OUTSIDE = 5

SUBJECT, OBJECT, CUE = "<S>", "<O>", "<CUE>"
_OPENERS, _CLOSERS = frozenset("(["), frozenset(")]")


class Frame(NamedTuple):
    """A stretch of a sentence, with `SUBJECT` and `OBJECT` in place of two terms."""

    texts: list[str]
    slots: list[str]
    """Their keys, generalised."""
    left: int
    right: int
    """Where the two terms stand."""

    @classmethod
    def around(cls, words: Sequence[Word], subject: Argument, object_: Argument, common: CommonWords) -> Self | None:
        """Return the frame of two terms, or None if they are too far apart."""
        in_order = subject.first < object_.first
        (one, two), marks = (
            ((subject, object_), (SUBJECT, OBJECT)) if in_order else ((object_, subject), (OBJECT, SUBJECT))
        )
        if two.first - one.last > MAX_BETWEEN + MAX_ASIDE:
            return None
        between = _without_asides(words[one.last + 1 : two.first])
        if len(between) > MAX_BETWEEN:
            return None
        before, after = words[: one.first][-MAX_OUTSIDE:], words[two.last + 1 : two.last + 1 + MAX_OUTSIDE]
        texts, slots = (
            [*map(show, before), marks[0], *map(show, between), marks[1], *map(show, after)]
            for show in (lambda word: word.text, common.generalise)
        )
        return cls(texts, slots, len(before), len(before) + len(between) + 1)

    @property
    def infix(self) -> str:
        """The two terms and all between them."""
        return " ".join(self.slots[self.left : self.right + 1])

    def is_specific(self, common: CommonWords) -> bool:
        """Whether the infix says more than a lone comma or preposition does."""
        between = self.slots[self.left + 1 : self.right]
        return (len(between) > 1 or not common.content.isdisjoint(between)) and not {NAME, RARE} & {*between}

    def cues(self, known: Collection[str]) -> list[int]:
        """Return where the `known` cues stand."""
        return [index for index, text in enumerate(self.texts) if text in known]

    def links(self, cue: int, common: CommonWords) -> tuple[str, str]:
        """Return the wording that ties the word at `cue` to each term, leaving out the other term's part.

        So "capital of <S> is <O>" has the links of "capital of <S>" and of "capital is <O>". A cue that comes
        last keeps the function words after it, where a verb-final language puts "not".
        """
        slots = [*self.slots[:cue], CUE, *self.slots[cue + 1 :]]
        start, middle, end = sorted([self.left, self.right, cue])
        first, second = slots[start : middle + 1], slots[middle : end + 1]
        if cue < self.left:
            second = [CUE, *second[1:]]
        elif cue > self.right:
            ending = takewhile(common.function.__contains__, slots[cue + 1 :])
            first, second = [*first[:-1], CUE], [*second, *ending]
        return " ".join(first), " ".join(second)


def _without_asides(words: Sequence[Word]) -> list[Word]:
    """Drop what stands in closed brackets."""
    kept: list[Word] = []
    opened: list[int] = []
    for word in words:
        if word.key[-1] in _CLOSERS and opened:
            del kept[opened.pop() :]
            continue
        if word.key[0] in _OPENERS:
            opened.append(len(kept))
        kept.append(word)
    return kept
