"""Take a fitted typer's parts apart into JSON and arrays, and put them together again."""

from dataclasses import fields, is_dataclass
from typing import Any

import numpy as np

from ..learning.network import Network
from .combiner import Combiner
from .corpus import ContextModel, FrozenCorpus
from .linear import Linear, TfIdf
from .profiles import Profiles, ProfileTable
from .relatives import Voters

_PARTS = (Combiner, ContextModel, FrozenCorpus, Linear, Network, Profiles, ProfileTable, TfIdf, Voters)
_CLASSES = {part.__name__: part for part in _PARTS}


def to_json(value: Any, arrays: dict[str, np.ndarray]) -> Any:
    """Return `value` as JSON's types. Its arrays move to `arrays`, and leave their names behind."""
    if isinstance(value, np.ndarray):
        arrays[name := str(len(arrays))] = value
        return {"@array": name}
    if is_dataclass(value):
        parts = {field.name: getattr(value, field.name) for field in fields(value)}
        return {"@class": type(value).__name__, **to_json(parts, arrays)}
    if isinstance(value, dict):
        return {key: to_json(item, arrays) for key, item in value.items()}
    return [to_json(item, arrays) for item in value] if isinstance(value, list) else value


def from_json(value: Any, arrays: Any) -> Any:
    """Undo `to_json`. Only the typer's own classes are ever made."""
    if isinstance(value, list):
        return [from_json(item, arrays) for item in value]
    if not isinstance(value, dict):
        return value
    if "@array" in value:
        return arrays[value["@array"]]
    parts = {key: from_json(item, arrays) for key, item in value.items() if key != "@class"}
    return _CLASSES[value["@class"]](**parts) if "@class" in value else parts
