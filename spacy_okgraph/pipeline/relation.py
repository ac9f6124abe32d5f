"""One learnt relation, and how it reads a passage."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from corpus_store.vocabulary import Shape

from ..extraction.text.passage import Passage
from ..extraction.text.words import BREAK, LookUp
from .arguments import Argument, sentences_of
from .common import COMMAS, CommonWords
from .frames import MAX_INFIX, MAX_LINK, Frame
from .gazetteer import Gazetteer
from .wording_learning import Pair
from .wordings import Wordings

UNKNOWN_TERM, UNLIKELY_TERM = 0.88, 0.7
"""What is left of a score for a term that the corpus hardly knows, and for one that it puts in another class."""
KNOWN_PAIR_LINK = 0.6
"""What a link of a known pair gets if it is new, but made of familiar words."""
_QUESTION_MARKS = frozenset("?؟")

Reading = tuple[tuple[int, int], float]
"""The places of a subject and an object in a frame, and a score."""


class Statement(NamedTuple):
    doc: int
    subject: tuple[int, int]
    object: tuple[int, int]
    """Character offsets."""
    predicate: str
    score: float


@dataclass(frozen=True)
class Relation:
    label: str
    common: CommonWords
    pairs: frozenset[Pair]
    classes: Gazetteer
    """The terms that are like its subjects, in group 0, and like its objects."""
    shapes: list[int]
    """The usual `Shape` of a subject and of an object, which an unknown one must have."""
    cues: dict[str, str]
    """The slot that each spelling of a cue has in the links."""
    links: Wordings
    infixes: Wordings

    def find(self, passage: Passage) -> Iterator[Statement]:
        places = self._places(passage)
        if not len(places):
            return
        passage = passage.only(places)
        for sentence in sentences_of(passage, self.classes):
            if sentence.words[-1].key not in _QUESTION_MARKS:
                frame = Frame.of(sentence, {Shape.CAPITAL, *self.shapes}, self.common, self.cues)
                for both, score in self._read(frame).items():
                    subject, object_ = (_offsets(passage, sentence.start, frame.arguments[each]) for each in both)
                    yield Statement(int(passage.docs[sentence.start]), subject, object_, self.label, round(score, 4))

    def _places(self, passage: Passage) -> np.ndarray:
        """Return where a statement could be. Between names, an infix has few words and only its own function words."""
        cued = np.flatnonzero(passage.look_up(self._cue_look_up))
        if not self.infixes.scores:
            return cued
        terms = np.flatnonzero(np.isin(passage.shapes, self.shapes))
        if self.shapes == [Shape.CAPITAL] * 2:
            foreign, gaps = np.cumsum(passage.look_up(self._foreign_words)), np.diff(terms) - 1
            is_clear = foreign[terms[1:] - 1] == foreign[terms[:-1]]
            terms = terms[1:][is_clear & (gaps > 0) & (gaps <= MAX_INFIX)]
        return np.append(cued, terms)

    def _read(self, frame: Frame) -> dict[tuple[int, int], float]:
        """Return the score of each subject and object. A cue states one pair, the nearest of the best."""
        by_cue = (max(self._by_cue(frame, cue), key=itemgetter(1), default=None) for cue in frame.cues)
        return dict(sorted([*filter(None, by_cue), *self._by_infix(frame)], key=itemgetter(1)))

    def _by_cue(self, frame: Frame, place: int) -> Iterator[Reading]:
        for links in frame.readings(place, self.common):
            both = links[0].place, links[1].place
            fit = self._fit(frame.arguments[both[0]], 0) * self._fit(frame.arguments[both[1]], 1)
            if fit < UNLIKELY_TERM or not all(self._is_harmless(e) for e in frame.endings(place, links, self.common)):
                continue
            wordings = links[0].wording(0), links[1].wording(1)
            scores = [self.links.score(wording, self.common) for wording in wordings]
            if max(scores) and frame.pair(*both) in self.pairs:
                leeway = [KNOWN_PAIR_LINK * self._is_harmless(wording, most=1) for wording in wordings]
                scores = list(map(max, scores, leeway))
            if min(scores):
                yield both, fit * min(scores)

    def _is_harmless(self, wording: str, most: int = MAX_LINK) -> bool:
        """Whether at `most` some words are new, and none could be a denial."""
        new = {*wording.split()} - self.links.words - COMMAS
        return len(new) <= (most if self.common.denials else 0) and new.isdisjoint(self.common.denials)

    def _by_infix(self, frame: Frame) -> Iterator[Reading]:
        """An infix such as "<S> , <O>" says little, so it takes a new term only after a word that it often follows."""
        for subject, object_, infix in frame.infixes() if self.infixes.scores else ():
            both = subject, object_
            fits = self._fit(frame.arguments[subject], 0), self._fit(frame.arguments[object_], 1)
            if min(fits) < UNKNOWN_TERM or not (score := self.infixes.score(infix, self.common)):
                continue
            if min(fits) < 1 and not frame.is_specific(both, self.common):
                opens_with_it = fits[subject < object_] == 1
                score = self.infixes.scores.get(frame.anchored(both, infix), 0.0) * opens_with_it
            is_listed = frame.pair(*both) not in self.pairs and any(frame.is_listed(each, self.common) for each in both)
            if score and not is_listed and not frame.is_denied(both, self.common):
                yield both, score * fits[0] * fits[1]

    def _fit(self, argument: Argument, side: int) -> float:
        """Return how well a term does as the subject, side 0, or the object."""
        if argument.terms[side]:
            return 1.0
        if argument.shape != self.shapes[side]:
            return 0.0
        return UNKNOWN_TERM if argument.may_be(side) else UNLIKELY_TERM

    @cached_property
    def _cue_look_up(self) -> LookUp:
        return LookUp(dict.fromkeys(self.cues, 1), exact=True)

    @cached_property
    def _foreign_words(self) -> LookUp:
        return LookUp(dict.fromkeys({BREAK.key} | self.common.function - self.infixes.words, 1))


def _offsets(passage: Passage, start: int, argument: Argument) -> tuple[int, int]:
    return int(passage.starts[start + argument.first]), int(passage.ends(start + argument.last))
