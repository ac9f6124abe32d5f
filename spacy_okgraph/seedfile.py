"""The TOML file of seed sets and relations that `okgraph annotate`, `okgraph graph` and `[initialize]` read.

[[sets]]
label = "COUNTRY"
seeds = ["Italy", "France"]

[[relations]]
seeds = [["Italy", "Rome"], ["France", "Paris"]]
exclude = [["Italy", "Milan"]]
k = 50
"""

import tomllib
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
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


@dataclass(frozen=True)
class SeedFile:
    """The sets and relations of a file, in its order."""

    sets: tuple[Seeds[str], ...] = ()
    relations: tuple[Seeds[tuple[str, str]], ...] = ()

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
        sets, relations = _entries(data, "sets", _term), _entries(data, "relations", _pair)
        if not sets and not relations:
            raise InputError('no seeds are given. Write [[sets]] and, under it, seeds = ["Italy", "France"].')
        return cls(sets, relations)


def _entries(data: Mapping[str, Any], kind: str, example: Callable[[Any], T]) -> tuple[Seeds[T], ...]:
    tables = data.get(kind, [])
    if not isinstance(tables, list | tuple) or not all(isinstance(table, Mapping) for table in tables):
        raise InputError(f"begin each entry with [[{kind}]], in double brackets, and give it seeds = [...].")
    entries = []
    for number, table in enumerate(tables, 1):
        try:
            entries.append(_entry(table, example))
        except InputError as error:
            raise InputError(f"[[{kind}]] number {number}: {error}") from None
    return tuple(entries)


def _entry(table: Mapping[str, Any], example: Callable[[Any], T]) -> Seeds[T]:
    _check_keys(table, ("seeds", "label", "exclude", "k"))
    seeds, exclude = (tuple(map(example, _list(table, key))) for key in ("seeds", "exclude"))
    if not seeds:
        raise InputError("it has no seeds.")
    check_k(table.get("k"), optional=True)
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


def _pair(value: Any) -> tuple[str, str]:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise InputError(f'a relation takes a list of pairs, such as [["Italy", "Rome"]], not {value!r}.')
    return _term(value[0]), _term(value[1])
