"""How spaCy saves and loads an object, given its state: as msgpack in a versioned archive, with no pickle."""

from collections.abc import Iterable
from dataclasses import fields, is_dataclass
from pathlib import Path
from types import UnionType
from typing import Any, Self, get_args, get_origin

import numpy as np
import srsly

from ..archive import Archive

KIND, FORMAT_VERSION = "pipeline component", 2
FILE_NAME = "state.zip"


def to_state(value: Any) -> Any:
    """Turn dataclasses, lists of them and frozen sets into what msgpack takes."""
    if is_dataclass(value):
        return {field.name: to_state(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, list) and value and is_dataclass(value[0]):
        return list(map(to_state, value))
    return sorted(value) if isinstance(value, frozenset) else value


def from_state(kind: Any, state: Any) -> Any:
    """Undo `to_state`, going by the type `kind` and those of its fields."""
    origin, item = get_origin(kind), next(iter(get_args(kind)), None)
    if origin is UnionType and state is not None:
        return from_state(item, state)
    if isinstance(kind, type) and is_dataclass(kind):
        return kind(**{field.name: from_state(field.type, state[field.name]) for field in fields(kind)})
    if origin is list and is_dataclass(item):
        return [from_state(item, each) for each in state]
    if origin is frozenset:
        return frozenset(map(tuple, state) if get_origin(item) is tuple else state)
    return state


class Saved:
    """A subclass defines `get_state` and `set_state`."""

    def get_state(self) -> dict[str, Any]:
        """Return all that was learnt, as what msgpack takes: JSON's types, bytes and NumPy arrays."""
        raise NotImplementedError

    def set_state(self, state: dict[str, Any]) -> None:
        """Replace all that was learnt with what `get_state` returned."""
        raise NotImplementedError

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return self._archive().to_bytes()

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        return self._restore(Archive.from_bytes(data, KIND, FORMAT_VERSION))

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        archive = self._archive()
        Path(path).mkdir(parents=True, exist_ok=True)
        archive.save(Path(path, FILE_NAME))

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        return self._restore(Archive.load(Path(path, FILE_NAME), KIND, FORMAT_VERSION))

    def _archive(self) -> Archive:
        packed = np.frombuffer(srsly.msgpack_dumps(self.get_state()), np.uint8)
        return Archive(KIND, FORMAT_VERSION, {}, {"msgpack": packed})

    def _restore(self, archive: Archive) -> Self:
        self.set_state(srsly.msgpack_loads(archive.arrays["msgpack"].tobytes()))
        return self
