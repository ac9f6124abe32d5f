"""A fitted model as one file: a zip of `.npy` arrays and a JSON header, with no pickle."""

import io
import json
import os
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np

from corpus_store.errors import InputError

from .outputs import replacing

HEADER = "header.json"


@dataclass(frozen=True)
class Archive:
    """What a model saves. `kind` says what it is, as in "entity typer", and `version` its format."""

    kind: str
    version: int
    facts: Mapping[str, Any]
    """Whatever JSON can hold."""
    arrays: Mapping[str, np.ndarray]

    def to_bytes(self) -> bytes:
        buffer = io.BytesIO()
        header = {"kind": self.kind, "format": self.version, "facts": self.facts}
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            with archive.open(HEADER, "w") as member:
                member.write(json.dumps(header).encode())
            for name, array in self.arrays.items():
                with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                    np.save(member, array, allow_pickle=False)
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes, kind: str, version: int, source: object = "The data") -> Self:
        """Read an archive of this `kind`, in format `version` or an older one."""
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                header = json.loads(archive.read(HEADER))
                _check(header, kind, version, source)
                arrays = {
                    name.removesuffix(".npy"): np.load(io.BytesIO(archive.read(name)), allow_pickle=False)
                    for name in archive.namelist()
                    if name != HEADER
                }
            return cls(kind, header["format"], header["facts"], arrays)
        except InputError:
            raise
        except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError) as error:
            raise InputError(f"{source} is no saved {kind}, or is damaged ({error}).") from error

    def save(self, path: str | os.PathLike[str]) -> None:
        with replacing(path) as draft:
            draft.write_bytes(self.to_bytes())

    @classmethod
    def load(cls, path: str | os.PathLike[str], kind: str, version: int) -> Self:
        try:
            data = Path(path).read_bytes()
        except OSError as error:
            raise InputError(f"Cannot read the {kind} {path}: {error.strerror}.") from error
        return cls.from_bytes(data, kind, version, path)


def _check(header: Mapping[str, Any], kind: str, version: int, source: object) -> None:
    if header["kind"] != kind:
        raise InputError(f"{source} holds a saved {header['kind']}, where a saved {kind} is needed.")
    if header["format"] > version:
        raise InputError(
            f"{source} has {kind} format {header['format']}, and this release reads up to format {version}. "
            "Upgrade spacy-okgraph."
        )
