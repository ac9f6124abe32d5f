"""Two terms in one sentence, and the patterns that the words around them make."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple, Self

import numpy as np

from corpus_store.normalize import term_key
from corpus_store.vocabulary import Shape

from ..model import Model
from .reading import Word

MAX_BETWEEN = 12
MAX_ASIDE = 30
"""The most words in brackets that are passed over between two terms."""
MAX_OUTSIDE = 4
COMMON_TERMS = 1500
"""Words stay as they are in a pattern if they are among this many most frequent terms."""

SUBJECT, OBJECT, CUE, RARE, NUMBER = "<S>", "<O>", "<CUE>", "<*>", "<#>"
"""Keys have no capitals, so no word is spelt like these."""
_OPENERS, _CLOSERS = frozenset("(["), frozenset(")]")


@dataclass(frozen=True)
class CommonWords:
    """The keys of frequent words."""

    function: frozenset[str]
    content: frozenset[str]

    @classmethod
    def learn(cls, model: Model) -> Self:
        lexicon = model.lexicon
        terms = np.arange(1, min(len(lexicon), COMMON_TERMS))
        terms = terms[lexicon.shapes[terms] != Shape.CAPITAL]
        function, content = (
            frozenset(term_key(form) for term in terms[chosen].tolist() for form in lexicon.forms(term))
            for chosen in (~lexicon.content[terms], lexicon.is_word(terms))
        )
        return cls(function, content)

    def generalise(self, word: Word) -> str:
        """Return a word as it stands in a pattern."""
        if word.shape == Shape.PUNCTUATION or word.key in self.function or word.key in self.content:
            return word.key
        return NUMBER if word.shape == Shape.NUMBER else RARE


class Frame(NamedTuple):
    """A stretch of a sentence, with `SUBJECT` and `OBJECT` in place of two terms."""

    keys: list[str]
    slots: list[str]
    """The keys, generalised."""
    left: int
    right: int
    """Where the two terms stand."""

    @classmethod
    def around(
        cls, words: Sequence[Word], subject: tuple[int, int], object_: tuple[int, int], common: CommonWords
    ) -> Self | None:
        """Return the frame of two runs of words, or None if they are too far apart."""
        (start, left_end), (right_start, end) = sorted([subject, object_])
        between = _without_asides(words[left_end + 1 : right_start])
        if left_end >= right_start or len(between) > MAX_BETWEEN or not all(word.key for word in between):
            return None
        before = _within_sentence(words[max(0, start - MAX_OUTSIDE) : start][::-1])[::-1]
        after = _within_sentence(words[end + 1 : end + 1 + MAX_OUTSIDE])
        first, second = (SUBJECT, OBJECT) if subject < object_ else (OBJECT, SUBJECT)
        keys, slots = (
            [*map(show, before), first, *map(show, between), second, *map(show, after)]
            for show in (lambda word: word.key, common.generalise)
        )
        return cls(keys, slots, len(before), len(before) + len(between) + 1)

    @property
    def infix(self) -> str:
        """The two terms and all between them."""
        return " ".join(self.slots[self.left : self.right + 1])

    def links(self, cue: int) -> tuple[str, str]:
        """Cut the pattern that joins the terms and the word at `cue` in two, at the middle one."""
        slots = [*self.slots[:cue], CUE, *self.slots[cue + 1 :]]
        start, middle, end = sorted([self.left, self.right, cue])
        first, second = " ".join(slots[start : middle + 1]), " ".join(slots[middle : end + 1])
        if cue < self.left:
            return f"{first} …", f"{CUE} … {second}"
        if cue > self.right:
            return f"{first} … {CUE}", f"… {second}"
        return first, second

    def cues(self, known: dict[str, float]) -> Iterator[int]:
        """Yield where the `known` cues stand."""
        return (index for index, key in enumerate(self.keys) if key in known)


def _within_sentence(words: Sequence[Word]) -> list[Word]:
    return list(takewhile(lambda word: word.key, words))


def _without_asides(words: Sequence[Word]) -> list[Word]:
    """Drop what stands in closed brackets."""
    kept: list[Word] = []
    opened: list[int] = []
    for word in words:
        if word.key[-1:] in _CLOSERS and opened:
            del kept[opened.pop() :]
            continue
        if word.key[:1] in _OPENERS:
            opened.append(len(kept))
        kept.append(word)
    return kept
