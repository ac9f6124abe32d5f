"""Which algorithms are compared on which task."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import catalogue

from corpus_store.errors import InputError

from ..algorithms import key_of, make_algorithm, registry_of
from ..tasks import DEFAULT

ALL = "all"

Algorithms = Iterable[str] | Mapping[str, Any]
"""Registered names, or else names, config blocks or instances by the name that the results should show."""


@dataclass(frozen=True)
class Entrant:
    name: str
    kind: catalogue.Registry
    algorithm: Any
    optional: bool = False
    """Whether it came in only with `ALL`, so that it is left out if it cannot run."""

    def make(self) -> Any:
        if isinstance(self.algorithm, str):
            return make_algorithm({key_of(self.kind): self.algorithm})
        return self.algorithm


def choose_entrants(algorithms: Algorithms | None, kinds: Collection[catalogue.Registry]) -> list[Entrant]:
    """Enter each algorithm for those `kinds` of task that it can do."""
    if not isinstance(algorithms, Mapping):
        names = [algorithms] if isinstance(algorithms, str) else algorithms or [DEFAULT]
        algorithms = {name: name for name in names}
    entrants: dict[tuple[str, catalogue.Registry], Entrant] = {}
    for name, algorithm in algorithms.items():
        found = [entrant for entrant in _entrants(name, algorithm, kinds) if entrant.kind in kinds]
        if not found and not isinstance(algorithm, Mapping):
            choices = ", ".join(sorted({choice for kind in kinds for choice in kind.get_all()}))
            raise InputError(f"{name!r} is no algorithm for the gold's tasks. Choose from: {choices}, {ALL}.")
        entrants |= {(entrant.name, entrant.kind): entrant for entrant in found}
    if not entrants:
        raise InputError("None of the configured algorithms can do the gold's tasks.")
    return list(entrants.values())


def _entrants(name: str, algorithm: Any, kinds: Collection[catalogue.Registry]) -> Iterator[Entrant]:
    if isinstance(algorithm, Mapping):
        yield Entrant(name, registry_of(algorithm), make_algorithm(algorithm))
    elif not isinstance(algorithm, str):
        yield Entrant(name, _kind_of(name, algorithm, kinds), algorithm)
    elif algorithm == ALL:
        for kind in kinds:
            choices = sorted(kind.get_all(), key=lambda choice: (choice != DEFAULT, choice))
            yield from (Entrant(choice, kind, choice, optional=True) for choice in choices)
    else:
        yield from (Entrant(name, kind, algorithm) for kind in kinds if algorithm in kind)


def _kind_of(name: str, algorithm: Any, kinds: Collection[catalogue.Registry]) -> catalogue.Registry:
    """Tell an instance's task by its registered class, or else by there being only one."""
    registered = [kind for kind in kinds if type(algorithm) in kind.get_all().values()]
    kind, *others = registered or kinds
    if others:
        raise InputError(f"Say with tasks= which task the algorithm {name!r} is for.")
    return kind
