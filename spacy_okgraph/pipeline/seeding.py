"""The seeds and settings that a config gives a component."""

import warnings
from os import PathLike
from pathlib import Path
from typing import Any

from corpus_store.errors import InputError

from ..seedfile import SeedFile

SeedSource = str | Path | list[dict[str, Any]]
"""The path of a seed file, or its entries of one kind."""


def read_seeds(source: SeedSource, kind: str) -> SeedFile:
    """Read a source of `kind` "sets" or "relations"."""
    return SeedFile.read(source) if isinstance(source, str | PathLike) else SeedFile.from_dict({kind: source})


def check_threshold(threshold: float) -> float:
    if not 0 <= threshold <= 1:
        raise InputError(f"A threshold lies between 0 and 1, and {threshold!r} does not.")
    return threshold


def warn_unseeded(component: str, method: str) -> None:
    warnings.warn(f"{component} has no seeds. Call {method}, or give them in [initialize].", stacklevel=2)
