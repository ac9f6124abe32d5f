"""The pairs of a candidate span and a set that are worth judging."""

from functools import cached_property

import numpy as np

from ....model.cues import AFTER
from ..classifiers import Signals, best_rival
from .candidates import Candidates
from .tables import FORMS
from .tokens import total
from .words import WordSignals

MIN_PROMISE, SETS_TRIED = 0.14, 3
"""A span is judged only for the sets that its words and neighbours speak for most."""
CONTEXT_WEIGHT, NAME_WEIGHT, MIN_CAPITALS = 0.04, 0.2, 0.3
"""What they add to its promise. Being a name counts for a set of which more than this share of seeds are names."""


class Shortlist:
    """`spans`, `sets`, `first`, `last`, `rows` and the `rough` signals have an entry for each pair."""

    def __init__(self, words: WordSignals, candidates: Candidates, chances: np.ndarray, is_open: np.ndarray) -> None:
        """`chances` has a row for each candidate, and a column for each set."""
        self.words, self.tokens, self.tables = words, words.tokens, words.tables
        self.all, self.all_chances = candidates, chances.clip(min=0)
        contexts = self._contexts()
        promise = (self._evidence() + CONTEXT_WEIGHT * contexts + NAME_WEIGHT * self._names()).astype(np.float32)
        is_worth = (promise >= MIN_PROMISE) & (chances >= 0) & is_open
        if promise.shape[1] > SETS_TRIED:
            is_worth &= promise >= np.partition(promise, -SETS_TRIED, axis=1)[:, -SETS_TRIED, None]
        self.spans, self.sets = np.nonzero(is_worth)
        self.first, self.last, self.rows = candidates.take(self.spans)
        self.rough: Signals = {}
        for name, values in (("context", contexts), ("promise", promise), ("chance", self.all_chances)):
            self.rough |= {name: values[is_worth], f"{name} of a rival": best_rival(values)[is_worth]}

    @cached_property
    def set_forms(self) -> Signals:
        return dict(zip(FORMS, self.tables.forms[self.sets].T, strict=True))

    @cached_property
    def length(self) -> np.ndarray:
        """How many words each span has, without its punctuation and function words."""
        return total(self.tokens.is_edge, self.first, self.last).clip(min=1)

    def by_head(self, before: np.ndarray, after: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Order the two sides so that the head's comes first."""
        return (after, before) if self.tables.head_side == AFTER else (before, after)

    def kinship(self) -> np.ndarray:
        """Tell how far the members of the corpus end, begin or are spelt as each span is, from 0 to 1."""
        head, other = self.by_head(self.first, self.last)
        words, is_phrase = self.words, self.last > self.first
        of_ends = np.maximum(words.column("head")[head, self.sets], words.column("other end")[other, self.sets])
        is_miscased = (self.set_forms["capitals"] == 1) & ~self.tokens.is_name[self.first]
        return np.where(
            is_miscased, 0, np.maximum(of_ends * is_phrase, words.column("spelling")[head, self.sets]).clip(max=1)
        )

    def _evidence(self) -> np.ndarray:
        """That of the whole span as a term, or else of its words, its head and its better end."""
        evidence, (first, last, _) = self.words.evidence, self.all
        means = total(evidence, first, last) / total(self.tokens.is_edge, first, last).clip(min=1)[:, None]
        of_words = (means + evidence[self.by_head(first, last)[0]] + np.maximum(evidence[first], evidence[last])) / 3
        return np.asarray(np.maximum(np.sqrt(self.all_chances), of_words) + (self.all_chances == 1))

    def _contexts(self) -> np.ndarray:
        slots, step, before, after = self.words.slots, self.tokens.step, self.all.first - 1, self.all.last + 1
        return np.asarray(
            slots[0, before] + slots[2, after] + (slots[1, step(before, -1)] + slots[3, step(after, 1)]) / 2
        )

    def _names(self) -> np.ndarray:
        is_name, (first, last, _) = self.tokens.is_name, self.all
        is_whole = ~is_name[first - 1] & ~is_name[last + 1]
        names = (is_name[first] & is_name[last]) * (1.0 + is_whole)
        return np.asarray(names[:, None] * (self.tables.forms[:, FORMS.index("capitals")] - MIN_CAPITALS))
