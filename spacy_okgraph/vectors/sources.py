"""Which vectors a build uses."""

import warnings
from dataclasses import replace
from pathlib import Path

from corpus_store.errors import InputError

from ..errors import MissingVectorsWarning
from ..settings import VectorSettings
from .reading import is_present, locate, read_vectors


def check_source(settings: VectorSettings, last: VectorSettings) -> VectorSettings:
    """Try the source before any slow work, and name it so that a training in another folder finds it.

    A model can always be remade, so a source that the `last` training used and that has gone is dropped.
    """
    if not settings.source:
        return replace(settings, source=None)
    if settings.dimensions < 2:
        raise InputError(f"The setting vectors.dimensions cannot be {settings.dimensions!r}.")
    source = locate(str(settings.source))
    if source == last.source and not is_present(source):
        message = f"{source} has gone, so Word2Vec is trained instead. If it has moved, give --vectors."
        warnings.warn(message, MissingVectorsWarning, stacklevel=4)
        return replace(settings, source=None)
    next(read_vectors(source, lambda key: True), None)
    return replace(settings, source=source)


def source_stamp(settings: VectorSettings) -> int | None:
    """Return when the source's file or folder last changed."""
    if not settings.source:
        return None
    path = Path(settings.source)
    return max((part.stat().st_mtime_ns for part in (path, path / "vocab/vectors") if part.exists()), default=0)
