"""Finds the terms of some groups in a passage, in any spelling that the corpus has for them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import repeat
from typing import NamedTuple

import numpy as np
import regex

from corpus_store.counting import pack
from corpus_store.normalize import term_key

from ..extraction.text.passage import Passage
from ..extraction.text.words import LookUp
from ..model import Model
from ..model.examples import Example
from ..model.rows import spread
from .casing import CASES, case_shares, cases_at

_WORD_EDGE = regex.compile(r"(?<!\p{Cased})|(?!\p{Cased})")
_PREFIX, _NOTHING = -1, -2


class Claims(NamedTuple):
    """Runs of words that may be members, in order. A run that several members have is there once for each."""

    first: np.ndarray
    last: np.ndarray
    members: np.ndarray
    groups: np.ndarray
    shares: np.ndarray
    """The chance that the run is that term, going by its spelling and letter case alone."""

    def take(self, index: np.ndarray) -> "Claims":
        return Claims(*(column[index] for column in self))


class _Index(NamedTuple):
    entries: LookUp
    """The number of each key, and `_PREFIX` for all else that a key begins with."""
    followers: LookUp
    """What may come after the first space of a key."""
    offsets: np.ndarray
    rows: np.ndarray
    """The rows of each entry, grouped as `offsets` says."""
    members: np.ndarray
    groups: np.ndarray


@dataclass
class Gazetteer:
    """Members of numbered groups, and a row for each spelling of each. The longest spelling at a place wins."""

    names: list[str] = field(default_factory=list)
    groups: list[int] = field(default_factory=list)
    """What each member is called, and which group it is in."""
    spellings: list[str] = field(default_factory=list)
    members: list[int] = field(default_factory=list)
    shares: np.ndarray = field(default_factory=lambda: np.zeros((0, CASES), np.float32))
    hiding: list[str] = field(default_factory=list)
    """Phrases in which nothing is found, as "New Mexico" hides "Mexico"."""

    def add(self, model: Model, group: int, members: Iterable[tuple[str, Example]], hiding: Iterable[str]) -> None:
        """Add terms, each with the name it goes by."""
        shares = []
        for name, member in members:
            for spelling in model.lexicon.forms(member.term) if member.term else [member.text]:
                self.spellings.append(spelling)
                self.members.append(len(self.names))
                shares.append(case_shares(model.lexicon, member, spelling))
            self.names.append(name)
            self.groups.append(group)
        self.shares = np.vstack([self.shares, np.reshape(shares, (-1, CASES))], dtype=np.float32)
        self.hiding = list(dict.fromkeys([*self.hiding, *map(_spelling_key, hiding)]))
        vars(self).pop("_index", None)

    def find(self, passage: Passage) -> Claims:
        index = self._index
        first, last, entries = _longest_matches(passage, index)
        starts = index.offsets[entries]
        runs, cells = spread(starts, index.offsets[entries + 1] - starts)
        rows, cases = index.rows[cells], cases_at(passage, first, last)[runs]
        members = index.members[rows]
        return Claims(first[runs], last[runs], members, index.groups[members], self.shares[rows, cases])

    @cached_property
    def _index(self) -> _Index:
        keys = list(map(_spelling_key, self.spellings))
        numbers = {key: number for number, key in enumerate(dict.fromkeys([*keys, *self.hiding]))}
        prefixes = {key[: edge.start()]: _PREFIX for key in numbers for edge in _WORD_EDGE.finditer(key, 1)}
        followers = {parts[1]: 1 for key in [*prefixes, *numbers] if len(parts := key.split(" ")) == 2}
        entries, members = np.array([numbers[key] for key in keys], np.int64), np.array(self.members, np.int64)
        rows = np.unique(pack(entries, members), return_index=True)[1]
        offsets = np.append(0, np.cumsum(np.bincount(entries[rows], minlength=len(numbers))))
        return _Index(
            LookUp(prefixes | numbers, _NOTHING),
            LookUp(followers),
            offsets,
            rows,
            members,
            np.array(self.groups, np.int64),
        )


def _spelling_key(text: str) -> str:
    return " ".join(map(term_key, text.split()))


def _longest_matches(passage: Passage, index: _Index) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Grow all runs a word at a time while they begin a key. Return the ends and entry of the outermost."""
    entries = index.entries
    keys, gaps, matched = passage.words.keys, np.array(["", " "], object), passage.look_up(entries)
    ends = np.arange(len(matched))
    first = np.flatnonzero(matched != _NOTHING)
    first = last = first[~passage.spaced[first] | (passage.look_up(index.followers)[first + 1] > 0)]
    runs = keys[passage.ids[first]]
    while len(first):
        runs = runs + gaps[passage.spaced[last].astype(np.int64)] + keys[passage.ids[last + 1]]
        found = np.fromiter(map(entries.numbers.get, runs, repeat(_NOTHING)), np.int64, len(runs))
        first, last, runs, found = (column[found != _NOTHING] for column in (first, last + 1, runs, found))
        whole = found >= 0
        matched[first[whole]], ends[first[whole]] = found[whole], last[whole]
    first = np.flatnonzero(matched >= 0)
    first = first[first > np.append(0, np.maximum.accumulate(ends[first]))[:-1]]
    return first, ends[first], matched[first]
