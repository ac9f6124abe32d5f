"""Concepts and the edges between them, without repeats or cycles."""

import re
import unicodedata
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from corpus_store.errors import InputError
from corpus_store.normalize import term_key

from ..seeds import MAX_TERM_LENGTH
from .structure import closing_edges, grouped

Edge = tuple[str, str]
"""The names of a parent and its child."""

REPORTED = 5
_UNWRITABLE = re.compile(r"[\x00-\x08\x0e-\x1b\ud800-\udfff\ufffe\uffff]")


class TaxonomyWarning(UserWarning):
    """A taxonomy, or a list of new concepts, could not be taken just as it was."""


@dataclass(frozen=True, eq=False)
class Taxonomy:
    """A tree, a forest or any directed acyclic graph. Iterating gives its (parent, child) names."""

    names: list[str]
    edges: np.ndarray
    """Indices of a parent and a child: (edges, 2)."""
    broken: list[Edge] = field(default_factory=list)
    """The edges that were left out because each closed a cycle."""
    ids: list[str] = field(default_factory=list)
    """What its file calls each concept, if not by name. Concepts that were added since have no entry."""
    rdf: Any = field(default=None, repr=False)
    """The SKOS document that it was read from, whose other statements are written back."""

    @classmethod
    def from_edges(cls, edges: Iterable[Sequence[str]]) -> Self:
        """Take (parent, child) names. A parent that is nobody's child may be typed in another letter case."""
        if isinstance(edges, cls):
            return edges
        if isinstance(edges, str) or not isinstance(edges, Iterable):
            raise InputError(
                f"A taxonomy is a list of (parent, child) pairs, not {edges!r}. read_taxonomy reads a file."
            )
        pairs = [_clean_edge(edge) for edge in edges]
        children = dict.fromkeys(child for _, child in pairs)
        usual = {_loosely(child): child for child in reversed(children)}
        index: dict[str, int] = {}
        numbered = [
            index.setdefault(name if name in children else usual.setdefault(_loosely(name), name), len(index))
            for pair in pairs
            for name in pair
        ]
        return cls.build(list(index), np.reshape(numbered, (-1, 2)))

    @classmethod
    def build(cls, names: list[str], edges: np.ndarray, ids: Sequence[str] = (), rdf: Any = None) -> Self:
        """Take numbered edges, keep one of each, and break cycles with a warning."""
        distinct = dict.fromkeys(map(tuple, edges.tolist()))
        closing = closing_edges(np.array(list(distinct), np.int32).reshape(-1, 2), len(names))
        kept = [edge for edge in distinct if edge not in closing]
        if not kept:
            raise InputError("A taxonomy needs at least one edge from a parent to a child.")
        broken = [(names[parent], names[child]) for parent, child in sorted(closing)]
        if broken:
            shown = listed([f"{parent!r} > {child!r}" for parent, child in broken])
            warnings.warn(f"Left out edges that close a cycle: {shown}.", TaxonomyWarning, stacklevel=4)
        return cls(names, np.array(kept, np.int32), broken, list(ids), rdf)

    def __iter__(self) -> Iterator[Edge]:
        return ((self.names[parent], self.names[child]) for parent, child in self.edges.tolist())

    def find(self, name: str) -> list[int]:
        """Return the concepts of this name, in any letter case."""
        return self._by_key.get(term_key(name), [])

    def subtree(self, concepts: Iterable[int]) -> set[int]:
        """Return `concepts` and all their descendants."""
        found = set(level := set(concepts))
        while level := {child for parent in level for child in self._children.get(parent, ())} - found:
            found |= level
        return found

    def attach(
        self, names: Sequence[str], rankings: Sequence[Sequence[tuple[int, float]]], min_score: float = 0.0
    ) -> Self:
        """Return a copy with each name under the first of its scored parents. Those left out are reported."""
        if not 0 <= min_score <= 1:
            raise InputError(f"The least score must be from 0 to 1, not {min_score}.")
        new: dict[str, tuple[str, int]] = {}
        known, doubtful = [], []
        for name, parents in zip(names, rankings, strict=True):
            if self.find(name):
                known.append(repr(name))
            elif parents and parents[0][1] >= min_score:
                new.setdefault(term_key(name), (name, parents[0][0]))
            else:
                doubtful.append(repr(name))
        for left_out, reason in (known, "the taxonomy has them"), (doubtful, "no parent scores enough"):
            if left_out:
                warnings.warn(f"Not added, as {reason}: {listed(left_out)}.", TaxonomyWarning, stacklevel=3)
        added = [(parent, leaf) for leaf, (_, parent) in enumerate(new.values(), len(self.names))]
        edges = np.vstack([self.edges, np.array(added, np.int32).reshape(-1, 2)])
        return replace(self, names=[*self.names, *(name for name, _ in new.values())], edges=edges)

    @cached_property
    def _by_key(self) -> dict[str, list[int]]:
        return grouped((term_key(name), index) for index, name in enumerate(self.names))

    @cached_property
    def _children(self) -> dict[int, list[int]]:
        return grouped(self.edges.tolist())


def clean_name(name: object) -> str:
    """Return a concept's name with composed accents and single spaces, or refuse it."""
    if not isinstance(name, str) or not term_key(name):
        raise InputError(f"A concept's name must be a string with some text, not {name!r}.")
    if len(name) > MAX_TERM_LENGTH:
        raise InputError(f"A name may have {MAX_TERM_LENGTH} characters, and {name[:30]!r}... has {len(name)}.")
    if _UNWRITABLE.search(name):
        raise InputError(f"The name {name!r} holds a control character. Remove it.")
    return " ".join(unicodedata.normalize("NFC", name).split())


def clean_names(names: Iterable[str]) -> list[str]:
    if isinstance(names, str) or not isinstance(names, Iterable):
        raise InputError(f'Concepts are given as a list, such as ["optics"], not {names!r}.')
    return [clean_name(name) for name in names]


def listed(items: Sequence[str]) -> str:
    """Join the first few items, and count the rest."""
    return ", ".join(items[:REPORTED]) + (f" and {len(items) - REPORTED:,} more" if items[REPORTED:] else "")


def _loosely(name: str) -> str:
    return term_key(name).rstrip(".")


def _clean_edge(edge: Any) -> Edge:
    if isinstance(edge, str) or not isinstance(edge, Sequence | np.ndarray) or len(edge) != 2:
        raise InputError(f'An edge is a parent and a child, such as ("science", "physics"), not {edge!r}.')
    return clean_name(edge[0]), clean_name(edge[1])
