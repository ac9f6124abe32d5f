"""The spellings that the text is made of: first its tokens, then the compounds and phrases that are joined of them."""

from collections.abc import Iterable, Sequence

import numpy as np

from corpus_store.normalize import is_unspaced
from corpus_store.vocabulary import Shape, shape_of

from ...model.lexicon import levelled, loose_key

HYPHENS = frozenset("-‐‑")
"""The joiners that make one word of any two that they touch."""


class Units:
    """A table to which rows are only ever added. Each column has an entry for every unit."""

    def __init__(self, tokens: Sequence[str]) -> None:
        self.ids: dict[str, int] = {}
        self.texts: list[str] = []
        self.parts: list[tuple[int, ...]] = []
        """The units that each was joined of, or none for a token."""
        self.key_ids: dict[str, int] = {}
        self.keys = np.zeros(0, np.int32)
        """The number of each unit's lookup key, which all its spellings share."""
        self.exact_keys = np.zeros(0, np.int32)
        """The same for the key that keeps optional letters apart."""
        self.shapes = np.zeros(0, np.uint8)
        self.unspaced = np.zeros(0, bool)
        self.function = np.zeros(0, bool)
        self._append(tokens, [()] * len(tokens), map(shape_of, tokens))
        self.ids[""] = 0

    def __len__(self) -> int:
        return len(self.texts)

    @property
    def words(self) -> np.ndarray:
        """Whether each is a content word or phrase, and no number."""
        return np.asarray((self.shapes > Shape.NUMBER) & ~self.function)

    def token(self, text: str) -> int:
        """Return the id of a token, which is added if it is new."""
        if text not in self.ids:
            self._append([text], [()], [shape_of(text)])
        return self.ids[text]

    def joined(self, texts: Sequence[str], parts: Sequence[tuple[int, ...]]) -> np.ndarray:
        """Return the ids of some runs of units, given their spellings, and add those that are new."""
        new = {text: run for text, run in zip(texts, parts, strict=True) if text not in self.ids}
        shapes = self.shapes.tolist()
        self._append(list(new), list(new.values()), (self._shape(text, run, shapes) for text, run in new.items()))
        return np.array([self.ids[text] for text in texts], np.int32)

    def among(self, texts: Iterable[str]) -> np.ndarray:
        """Whether each unit is one of `texts`."""
        found = np.zeros(len(self), bool)
        found[[self.ids[text] for text in texts if text in self.ids]] = True
        return found

    def lowered(self) -> np.ndarray:
        """Return the id of each unit in lower case, or its own if the corpus has no such spelling."""
        lowered, capitals = np.arange(len(self), dtype=np.int32), np.flatnonzero(self.shapes == Shape.CAPITAL).tolist()
        lowered[capitals] = [self.ids.get(self.texts[unit].lower(), unit) for unit in capitals]
        return lowered

    def _shape(self, text: str, parts: tuple[int, ...], shapes: list[int]) -> int:
        """A compound is shaped like its longest word, and a phrase like its first unless its last has a capital."""
        words = [part for part in parts if shapes[part] > Shape.NUMBER]
        if not words:
            return Shape.NUMBER
        if " " not in text:
            return shapes[max(words, key=lambda part: len(self.texts[part]))]
        first, last = shapes[words[0]], shapes[words[-1]]
        return Shape.CAPITAL if last == Shape.CAPITAL and first != Shape.CASELESS else first

    def _append(self, texts: Sequence[str], parts: Sequence[tuple[int, ...]], shapes: Iterable[int]) -> None:
        self.shapes = np.append(self.shapes, np.fromiter(shapes, np.uint8, len(texts)))
        self.ids.update(zip(texts, range(len(self), len(self) + len(texts)), strict=True))
        self.texts += texts
        self.parts += parts
        exact = list(map(loose_key, texts))
        self.exact_keys = np.append(self.exact_keys, self._number(exact))
        self.keys = np.append(self.keys, self._number(map(levelled, exact)))
        self.unspaced = np.append(self.unspaced, np.fromiter(map(is_unspaced, texts), bool, len(texts)))
        self.function = np.append(self.function, np.zeros(len(texts), bool))

    def _number(self, keys: Iterable[str]) -> np.ndarray:
        numbers = self.key_ids
        return np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.int32)


def commonest(groups: np.ndarray, merits: np.ndarray) -> np.ndarray:
    """Return, for each item, the item of its group that has most merit. Of equals, that is the first."""
    order = np.argsort(-merits, kind="stable")[::-1]
    best = np.zeros(groups.max(initial=0) + 1, np.int32)
    best[groups[order]] = order  # The last write, the best, stays.
    return best[groups]
