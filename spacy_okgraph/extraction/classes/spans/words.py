"""What each word of a text says about each set."""

import numpy as np

from corpus_store.vocabulary import Shape

from ..classifiers import best_rival
from .tables import HABITS, PARTS, Tables
from .tokens import HYPHEN, Tokens
from .vocabulary import ANY, UNKNOWN, UPPER, Vocabulary

NEIGHBOURS = (
    *("likeness", "head", "modifier", "other end", "chance", "evidence", "evidence for a rival", "ends a rival"),
    *("joins names", "unknown", "name", "common word as name", "function word", "number", "mark", "hyphen"),
)
"""The signals that matter in the words beside a span."""


class WordSignals:
    def __init__(
        self, tokens: Tokens, vocabulary: Vocabulary, tables: Tables, chances: np.ndarray, spelt: np.ndarray
    ) -> None:
        """`chances` and `spelt` give each word's chance to be in each set: as a term, and by its spelling."""
        self.tokens, self.tables = tokens, tables
        rows = np.where(tokens.rows < len(tables.parts), tokens.rows, UNKNOWN)
        self.slots = tables.slots.take(rows, axis=1).astype(np.float32)
        self._habits = tables.habits.take(rows, axis=0).astype(np.float32)
        is_edge, is_judged = tokens.is_edge[:, None], self.habit("judged")[:, None]
        chances = chances.clip(min=0)
        own = dict(zip(PARTS, np.moveaxis(tables.parts.take(rows, axis=0).astype(np.float32), 2, 0), strict=True))
        own |= {
            "chance": np.sqrt(chances),
            "log odds": np.log((chances + 0.002) / (1.01 - chances)) * is_judged,
            "spelling": np.sqrt(spelt) * is_edge * (1 - is_judged),
            "spelling lift": np.log(spelt / tables.rates + 0.3) * is_edge,
            "ends a member": np.maximum(own["seed's head"].clip(max=1), own["head"]),
        }
        strongest = [own[name] for name in ("chance", "spelling", "head", "modifier", "used as head")]
        strongest += [0.7 * own["seed's head"].clip(max=1), 0.12 * own["likeness"]]
        self.evidence = np.maximum.reduce(strongest) * is_edge
        """The strongest sign that the word is part of a member, from 0 to 1: (words, sets)."""
        own |= {"evidence": self.evidence, "evidence for a rival": best_rival(self.evidence)}
        own["ends a rival"] = best_rival(own["ends a member"])
        traits = dict(zip(HABITS, self._habits.T, strict=True)) | {
            "unknown": (tokens.rows == UNKNOWN) & ~tokens.is_mark,
            "name": tokens.is_name,
            "common word as name": tokens.is_name & vocabulary.is_common[tokens.rows],
            "capitals": tokens.cases == UPPER,
            "function word": tokens.is_function,
            "number": tokens.shapes == Shape.NUMBER,
            "mark": tokens.is_mark,
            "hyphen": tokens.marks == HYPHEN,
        }
        self.as_part = [*own, *traits]
        """The names of the signals."""
        self._by_set = np.stack(list(own.values()), axis=2, dtype=np.float32)
        self._traits = np.stack(list(traits.values()), axis=1, dtype=np.float32)

    def describe_parts(self, places: np.ndarray, sets: np.ndarray) -> np.ndarray:
        """Return all signals of some words, each for a set: (places, `as_part`)."""
        return np.hstack([self._by_set[places, sets], self._traits[places]])

    def describe_neighbours(self, places: np.ndarray, sets: np.ndarray) -> np.ndarray:
        return self.describe_parts(places, sets)[:, list(map(self.as_part.index, NEIGHBOURS))]

    def column(self, name: str) -> np.ndarray:
        """Return one of the signals that differ by set: (words, sets)."""
        return self._by_set[:, :, self.as_part.index(name)]

    def habit(self, name: str) -> np.ndarray:
        return self._habits[:, HABITS.index(name)]

    def names_beside(self, first: np.ndarray, last: np.ndarray) -> np.ndarray:
        """Count the ends of each span at which a name runs on."""
        is_name = self.tokens.is_name
        return np.asarray(1.0 * (is_name[first] & is_name[first - 1]) + (is_name[last] & is_name[last + 1]))

    def names_linked(self, first: np.ndarray, last: np.ndarray) -> np.ndarray:
        """Tell how far a name seems to run on through small words at the ends of each span, as in "Bank of Italy"."""
        tokens, linked = self.tokens, np.zeros(len(first))
        links = self.habit("joins names") * (tokens.is_joining | (tokens.marks > 0))
        is_name = tokens.is_name & (tokens.cases != ANY)
        for end, side in ((first, -1), (last, 1)):
            near = end + side
            far = tokens.step(near, side)
            reaches = is_name[far] | tokens.is_joining[far] & is_name[tokens.step(far, side)]
            linked += tokens.is_name[end] * reaches * np.maximum(links[near], links[far] * tokens.is_joining[near])
        return linked
