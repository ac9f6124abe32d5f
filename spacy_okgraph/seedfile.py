"""The TOML file of seed sets and relations that `OKGraph.learn`, the commands and `[initialize]` read.

[[sets]]
label = "COUNTRY"
seeds = ["Italy", "France"]
accept = ["Kosovo"]
reject = ["Scandinavia"]
aliases = [["Myanmar", "Burma"]]

[[relations]]
seeds = [["Italy", "Rome"], ["France", "Paris"]]
exclude = [["Italy", "Milan"]]
k = 50
"""

import tomllib
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from itertools import chain
from os import PathLike
from typing import Any, Generic, Self, TypeVar

from corpus_store.errors import InputError
from corpus_store.tables import read_text

from .seeds import check_k

T = TypeVar("T")


@dataclass(frozen=True)
class Seeds(Generic[T]):
    """Examples of one set, as terms, or of one relation, as pairs of terms."""

    seeds: tuple[T, ...]
    label: str | None = None
    """None asks for a label to be discovered."""
    exclude: tuple[T, ...] = ()
    k: int | None = None
    accept: tuple[T, ...] = ()
    reject: tuple[T, ...] = ()
    aliases: tuple[tuple[str, ...], ...] = ()
    """Lists of names for one member, the main name first."""


@dataclass(frozen=True)
class SeedFile:
    """The sets and relations of a file, in its order."""

    sets: tuple[Seeds[str], ...] = ()
    relations: tuple[Seeds[tuple[str, str]], ...] = ()

    @classmethod
    def of(cls, seeds: "SeedSource") -> "SeedFile":
        if isinstance(seeds, SeedFile):
            return seeds
        if isinstance(seeds, Mapping):
            return cls.from_dict(seeds)
        if isinstance(seeds, str | PathLike):
            return cls.read(seeds)
        raise InputError(f"Seeds are given as the path of a seed file, or as a dict of its shape, not {seeds!r}.")

    @classmethod
    def read(cls, path: str | PathLike[str]) -> Self:
        text = read_text(path)
        try:
            return cls.from_dict(tomllib.loads(text))
        except tomllib.TOMLDecodeError as error:
            hint = 'Begin each entry with [[sets]] or [[relations]], and put terms in "straight quotes"'
            raise InputError(f"{path} is not valid TOML: {error}. {hint}.") from None
        except InputError as error:
            raise InputError(f"{path}: {error}") from None

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        """Check what a file holds, or the same from any other source."""
        _check_keys(data, ("sets", "relations"))
        sets, relations = _entries(data, "sets", set_entry), _entries(data, "relations", _relation_entry)
        if not sets and not relations:
            raise InputError('no seeds are given. Write [[sets]] and, under it, seeds = ["Italy", "France"].')
        return cls(sets, relations)


SeedSource = SeedFile | Mapping[str, Any] | str | PathLike[str]


def set_entry(table: Mapping[str, Any]) -> Seeds[str]:
    """Check one of the `[[sets]]`."""
    _check_keys(table, ("seeds", "label", "exclude", "k", "accept", "reject", "aliases"))
    check_k(table.get("k"), optional=True, least=0)
    accept, reject = (tuple(map(_term, _list(table, key))) for key in ("accept", "reject"))
    entry = replace(
        _entry(table, _term), accept=accept, reject=reject, aliases=tuple(map(_names, _list(table, "aliases")))
    )
    if both := set(reject) & {*entry.seeds, *accept, *chain(*entry.aliases)}:
        raise InputError(f"{min(both)!r} is given as a member, and is also rejected. Remove one of the two.")
    return entry


def _relation_entry(table: Mapping[str, Any]) -> Seeds[tuple[str, str]]:
    _check_keys(table, ("seeds", "label", "exclude", "k"))
    check_k(table.get("k"), optional=True)
    return _entry(table, _pair)


def _entries(
    data: Mapping[str, Any], kind: str, entry: Callable[[Mapping[str, Any]], Seeds[T]]
) -> tuple[Seeds[T], ...]:
    tables = data.get(kind, [])
    if not isinstance(tables, list | tuple) or not all(isinstance(table, Mapping) for table in tables):
        raise InputError(f"begin each entry with [[{kind}]], in double brackets, and give it seeds = [...].")
    entries = []
    for number, table in enumerate(tables, 1):
        try:
            entries.append(entry(table))
        except InputError as error:
            raise InputError(f"[[{kind}]] number {number}: {error}") from None
    return tuple(entries)


def _entry(table: Mapping[str, Any], example: Callable[[Any], T]) -> Seeds[T]:
    seeds, exclude = (tuple(map(example, _list(table, key))) for key in ("seeds", "exclude"))
    if not seeds:
        raise InputError("it has no seeds.")
    return Seeds(seeds, check_label(table.get("label")), exclude, table.get("k"))


def check_label(label: str | None) -> str | None:
    """Return a label that is text or None, and refuse any other."""
    if label is not None and not (isinstance(label, str) and label.strip()):
        raise InputError(f"A label must be text, not {label!r}. Leave it out to have one discovered.")
    return label


def _check_keys(table: Mapping[str, Any], known: Collection[str]) -> None:
    for key in table:
        if key not in known:
            raise InputError(f"unknown key {key!r}. Choose from: {', '.join(known)}.")


def _list(table: Mapping[str, Any], key: str) -> list[Any]:
    if not isinstance(values := table.get(key, []), list | tuple):
        raise InputError(f"{key} must be a list in square brackets, not {values!r}.")
    return list(values)


def _term(value: Any) -> str:
    if not isinstance(value, str) or not value.strip():
        raise InputError(f'a term is text in quotes, such as "Italy", not {value!r}.')
    return value.strip()


def _names(value: Any) -> tuple[str, ...]:
    if not isinstance(value, list | tuple) or len(value) < 2:
        raise InputError(f'aliases are lists of two or more names, such as [["Myanmar", "Burma"]], not {value!r}.')
    return tuple(map(_term, value))


def _pair(value: Any) -> tuple[str, str]:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise InputError(f'a relation takes a list of pairs, such as [["Italy", "Rome"]], not {value!r}.')
    return _term(value[0]), _term(value[1])
