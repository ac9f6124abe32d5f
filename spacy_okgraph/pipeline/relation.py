"""One learnt relation, and how it reads a sentence."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import pairwise
from typing import Any, Self

from corpus_store.vocabulary import Shape

from .arguments import Argument, Sentence
from .common import CommonWords
from .frames import Frame
from .patterns import Patterns, Sighting

REACH = 5
"""A term is paired with this many of the next terms in its sentence."""
UNKNOWN_TERM = 0.88
"""What is left of a score for each term that is not known to be of its class."""
_QUESTION_MARKS = frozenset("?؟")


@dataclass(frozen=True)
class Relation:
    label: str
    pairs: frozenset[tuple[str, str]]
    shapes: list[int]
    """The usual `Shape` of a subject and of an object, which an unknown one must have."""
    patterns: Patterns

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> Self:
        pairs = frozenset(map(tuple, state["pairs"]))
        return cls(state["label"], pairs, state["shapes"], Patterns(**state["patterns"]))

    def get_state(self) -> dict[str, Any]:
        return vars(self) | {"pairs": sorted(self.pairs), "patterns": asdict(self.patterns)}

    def read(self, sentence: Sentence, common: CommonWords) -> Iterator[tuple[Argument, Argument, float]]:
        """Yield the subject, object and score of each statement."""
        patterns, words = self.patterns, sentence.words
        if words[-1].key in _QUESTION_MARKS:
            return
        is_cued = any(word.text in patterns.cues for word in words)
        shapes = {Shape.CAPITAL, *(self.shapes if is_cued else ())}
        arguments = sentence.arguments(shapes, common, patterns.cues)
        listed = _listed(sentence, arguments, common)
        for subject, object_ in _pairings(arguments):
            fit = self._fit(sentence, subject, 0) * self._fit(sentence, object_, 1)
            if fit < (UNKNOWN_TERM**2 if is_cued else UNKNOWN_TERM):
                continue
            is_known = (subject.terms[0], object_.terms[1]) in self.pairs
            if not is_known and (subject in listed or object_ in listed):
                continue
            if frame := Frame.around(words, subject, object_, common):
                is_new = not any(subject.terms) or not any(object_.terms)
                takes_infix = fit == 1 or (fit == UNKNOWN_TERM and is_new and frame.is_specific(common))
                infix_score = patterns.infixes.get(frame.infix, 0.0) if takes_infix else 0.0
                if score := max(patterns.cued_score(frame, common, is_known), infix_score):
                    yield subject, object_, round(fit * score, 4)

    def _fit(self, sentence: Sentence, argument: Argument, side: int) -> float:
        """Return how well a term does as the subject, side 0, or the object."""
        if argument.terms[side]:
            return 1.0
        if sentence.words[argument.last].shape != self.shapes[side]:
            return 0.0
        return UNKNOWN_TERM


def sightings_in(sentence: Sentence, common: CommonWords, cues: Collection[str]) -> Iterator[Sighting]:
    """Yield the frame of each two terms that have the right classes."""
    for subject, object_ in _pairings(sentence.arguments({Shape.CAPITAL}, common, cues)):
        one, two = subject.terms[0], object_.terms[1]
        if one and two and one != two and (frame := Frame.around(sentence.words, subject, object_, common)):
            yield Sighting(frame, (one, two))


def _pairings(arguments: Sequence[Argument]) -> Iterator[tuple[Argument, Argument]]:
    for index, left in enumerate(arguments, 1):
        for right in arguments[index : index + REACH]:
            yield left, right
            yield right, left


def _listed(sentence: Sentence, arguments: Sequence[Argument], common: CommonWords) -> set[Argument]:
    """Return the terms that one small word parts from another of their class, as in "Madrid and Lisbon"."""
    listed: set[Argument] = set()
    for left, right in pairwise(arguments):
        word = sentence.words[left.last + 1]
        is_small = word.shape == Shape.PUNCTUATION or word.key in common.function
        if right.first == left.last + 2 and is_small and any(map(all, zip(left.terms, right.terms, strict=True))):
            listed |= {left, right}
    return listed
