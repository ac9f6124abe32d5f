"""Finds the terms of some groups in a passage, in any spelling that the corpus has for them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np
import regex

from corpus_store.normalize import term_key

from ..model import Model
from ..model.examples import Example
from ..model.rows import spread
from .casing import CASES, case_shares, cases_at
from .members import spellings
from .passage import Passage

_WORD_EDGE = regex.compile(r"(?<!\p{Cased})|(?!\p{Cased})")
_PREFIX, _NOTHING = -1, -2


class Claims(NamedTuple):
    """Runs of words that may be terms, in order. A run that several groups have is there once for each."""

    first: np.ndarray
    last: np.ndarray
    senses: np.ndarray
    """The row of the gazetteer."""
    groups: np.ndarray
    priors: np.ndarray
    """The chance that the claim is right, going by its spelling and letter case alone."""


class _Index(NamedTuple):
    entries: dict[str, int]
    """The number of each key, and `_PREFIX` for all else that a key begins with."""
    offsets: np.ndarray
    senses: np.ndarray
    """The rows of each entry, grouped as `offsets` says."""
    groups: np.ndarray


@dataclass
class Gazetteer:
    """A table with a row for each sense of each spelling. The longest spelling at a place wins."""

    keys: list[str] = field(default_factory=list)
    terms: list[str] = field(default_factory=list)
    groups: list[int] = field(default_factory=list)
    priors: np.ndarray = field(default_factory=lambda: np.zeros((0, CASES), np.float32))
    hiding: list[str] = field(default_factory=list)
    """The keys of phrases in which nothing is found, as "New Mexico" hides "Mexico"."""

    def get_state(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_index"}

    def add(self, model: Model, group: int, members: Iterable[tuple[str, Example, float]]) -> None:
        """Add terms, each with the name it goes by and the share of its mentions with the group's sense."""
        priors = []
        for name, member, prior in members:
            for key in dict.fromkeys(map(_spelling_key, spellings(model, member))):
                self.keys.append(key)
                self.terms.append(name)
                self.groups.append(group)
                priors.append(prior * np.array(case_shares(model.lexicon, member, key)))
        self.priors = np.vstack([self.priors, *priors], dtype=np.float32)
        vars(self).pop("_index", None)

    def hide(self, phrases: Iterable[str]) -> None:
        self.hiding = list(dict.fromkeys([*self.hiding, *map(_spelling_key, phrases)]))
        vars(self).pop("_index", None)

    def find(self, passage: Passage) -> Claims:
        index = self._index
        first, last, entries = _longest_matches(passage, index.entries)
        starts = index.offsets[entries]
        owners, cells = spread(starts, index.offsets[entries + 1] - starts)
        first, last, senses = first[owners], last[owners], index.senses[cells]
        priors = self.priors[senses, cases_at(passage, first, last)]
        return Claims(first, last, senses, index.groups[senses], priors)

    @cached_property
    def _index(self) -> _Index:
        numbers = {key: number for number, key in enumerate(dict.fromkeys([*self.keys, *self.hiding]))}
        prefixes = {key[: edge.start()]: _PREFIX for key in numbers for edge in _WORD_EDGE.finditer(key, 1)}
        entries = np.array([numbers[key] for key in self.keys], np.int64)
        offsets = np.append(0, np.cumsum(np.bincount(entries, minlength=len(numbers))))
        return _Index(prefixes | numbers, offsets, np.argsort(entries, kind="stable"), np.array(self.groups))


def _spelling_key(text: str) -> str:
    return " ".join(map(term_key, text.split()))


def _longest_matches(passage: Passage, entries: dict[str, int]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Grow all runs a word at a time while they begin a key. Return the ends and entry of the outermost."""
    keys, gaps = np.array(passage.keys, object), np.array(["", " "], object)
    matched = passage.spread(map(entries.get, passage.keys, repeat(_NOTHING)))
    ends = np.arange(len(matched))
    first = last = np.flatnonzero(matched != _NOTHING)
    runs = keys[passage.ids[first]]
    while len(first):
        runs = runs + gaps[passage.spaced[last].astype(np.int64)] + keys[passage.ids[last + 1]]
        found = np.fromiter(map(entries.get, runs, repeat(_NOTHING)), np.int64, len(runs))
        first, last, runs, found = (column[found != _NOTHING] for column in (first, last + 1, runs, found))
        whole = found >= 0
        matched[first[whole]], ends[first[whole]] = found[whole], last[whole]
    first = np.flatnonzero(matched >= 0)
    first = first[first > np.append(0, np.maximum.accumulate(ends[first]))[:-1]]
    return first, ends[first], matched[first]
