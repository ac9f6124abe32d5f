"""Entities, and the examples that a typer learns from."""

import re
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from corpus_store.errors import InputError
from corpus_store.normalize import term_key

from ..errors import SkippedInputWarning
from ..learning.spelling import has_capital
from ..seeds import MAX_TERM_LENGTH

MAX_TYPES = 500
MAX_CELLS = 20_000_000
"""The most example entities times types."""
CASED_SHARE = 0.05
"""Letter case counts if this share of the examples has a capital."""

_SURROGATE = re.compile("[\ud800-\udfff]")

Link = str | tuple[str, str]


@dataclass(frozen=True, slots=True)
class Entity:
    """A name, with what else is known of its bearer."""

    name: str
    description: str = ""
    links: Sequence[Link] = ()
    """The names of related entities, each alone or as `(relation, name)`."""

    def __post_init__(self) -> None:
        if not isinstance(self.name, str) or not isinstance(self.description, str):
            raise InputError(f"A name and a description are strings: {self!r:.200}.")
        if len(self.name) > MAX_TERM_LENGTH:
            raise InputError(f"A name may have {MAX_TERM_LENGTH} characters, and {self.name[:30]!r}... has more.")
        links = listed(self.links, 'Links are given as a list, such as ["Rhône", ("located in", "France")]')
        pairs = [("", link) if isinstance(link, str) else link for link in links]
        for pair in pairs:
            if not _is_pair(pair) or not all(isinstance(part, str) for part in pair):
                raise InputError(f"A link is a name or a (relation, name) pair, not {pair!r}.")
        if any(map(_SURROGATE.search, chain([self.name, self.description], *pairs))):
            raise InputError(f"The entity {self.name!r} has bytes that are no text. Check their encoding.")
        object.__setattr__(self, "links", tuple(map(tuple, pairs)))

    def folded(self, cased: bool) -> "Entity":
        """Return what all ways of typing this entity share."""
        links = {(term_key(link[0]), fold(link[1], cased)) for link in self.links if term_key(link[1])}
        return Entity(fold(self.name, cased), term_key(self.description), sorted(links))


def fold(name: str, cased: bool) -> str:
    """Normalise a name. If `cased`, one that has a capital comes out in capitals."""
    key = term_key(name)[:MAX_TERM_LENGTH]
    return in_capitals(key)[:MAX_TERM_LENGTH] if cased and has_capital(name) else key


def in_capitals(key: str) -> str:
    """Return a key in capitals, but for the dotless ı, whose capital would be read back as i."""
    return "ı".join(part.upper() for part in key.split("ı"))


def other_case(name: str) -> str:
    """Return the folded name that differs from a folded `name` only in case."""
    return term_key(name) if has_capital(name) else in_capitals(name)


def as_entities(names: Iterable[str | Entity]) -> list[Entity]:
    return [_entity(name) for name in listed(names, 'Names are given as a list, such as ["Lyon", "Turin"]')]


def listed(items: Iterable, advice: str) -> list:
    """Return `items` as a list, or raise `advice` if they are a lone string or no collection."""
    if isinstance(items, str) or not isinstance(items, Iterable):
        raise InputError(f"{advice}, not {items!r:.200}.")
    return list(items)


@dataclass(frozen=True)
class Training:
    """Distinct, folded example entities, in an order that does not depend on the user's."""

    entities: list[Entity]
    types: list[str]
    targets: np.ndarray
    """Whether each entity has each type: (entities, types)."""
    cased: bool

    @classmethod
    def of(cls, examples: Iterable[tuple[str | Entity, str]]) -> "Training":
        pairs = _complete_pairs(examples)
        spellings: dict[str, str] = {}
        for _, type_ in pairs:
            spellings.setdefault(term_key(type_), " ".join(type_.split()))
        columns = {key: column for column, key in enumerate(sorted(spellings))}
        if not 2 <= len(columns) <= MAX_TYPES:
            raise InputError(f"Give (name, type) examples of 2 to {MAX_TYPES} types. These have {len(columns):,}.")
        cased = sum(has_capital(entity.name) for entity, _ in pairs) >= CASED_SHARE * len(pairs)
        folded = [entity.folded(cased) for entity, _ in pairs]
        rows = {entity: row for row, entity in enumerate(sorted(set(folded), key=repr))}
        if len(rows) * len(columns) > MAX_CELLS:
            raise InputError(
                f"With {len(columns)} types there may be {MAX_CELLS // len(columns):,} example entities, "
                f"and these are {len(rows):,}. Take a sample."
            )
        targets = np.zeros((len(rows), len(columns)), bool)
        targets[[rows[entity] for entity in folded], [columns[term_key(type_)] for _, type_ in pairs]] = True
        return cls(list(rows), [spellings[key] for key in columns], targets, cased)


def _complete_pairs(examples: Iterable[tuple[str | Entity, str]]) -> list[tuple[Entity, str]]:
    pairs = []
    for example in listed(examples, 'Examples are given as a list, such as [("Paris", "location")]'):
        if not _is_pair(example) or not isinstance(example[1], str):
            raise InputError(f'An example is a (name, type) pair, such as ("Paris", "city"), not {example!r}.')
        pairs.append((_entity(example[0]), example[1]))
    complete = [(entity, type_) for entity, type_ in pairs if term_key(entity.name) and term_key(type_)]
    if skipped := len(pairs) - len(complete):
        warnings.warn(f"Skipped {skipped} examples with no name or no type.", SkippedInputWarning, stacklevel=4)
    return complete


def _entity(name: str | Entity) -> Entity:
    return name if isinstance(name, Entity) else Entity(name)


def _is_pair(value: object) -> bool:
    return isinstance(value, tuple | list) and len(value) == 2
