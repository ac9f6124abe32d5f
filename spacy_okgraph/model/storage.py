"""A model on disk: a folder of `.npy` files that one small JSON file points to.

Replacing that file swaps the model in at once. Processes that have the old one mapped go on reading it.
"""

import json
import os
import shutil
import uuid
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import fields, is_dataclass
from pathlib import Path
from tokenize import TokenError
from typing import Any

import numpy as np

from corpus_store.errors import StoreError

from ..drafts import drafting, patiently, remove_abandoned_drafts
from ..errors import ModelError
from .migration import parts_missing_in_format_1
from .model import Model

FOLDER = "model"
MANIFEST = "manifest.json"
FORMAT_VERSION = 2
NAME_LENGTH = 12


def save_model(model: Model, kb: Path, facts: dict[str, Any]) -> None:
    """Write `model` into a knowledge base, whose writer lock the caller holds. `facts` go in the manifest."""
    root, name = kb / FOLDER, uuid.uuid4().hex[:NAME_LENGTH]
    (root / name).mkdir(parents=True)
    try:
        files = {key: _write(root / name / f"{key}.npy", array) for key, array in _arrays(model)}
        _write_manifest(kb, facts | {"folder": name, "files": files})
    finally:
        remove_unused_models(kb)


def remove_model(kb: Path) -> None:
    """Delete a knowledge base's model, and keep its settings for the next. The caller holds the writer lock."""
    with suppress(ModelError):
        _write_manifest(kb, {"settings": read_manifest(kb).get("settings")})
    remove_unused_models(kb)


@contextmanager
def scratch_folder(kb: Path) -> Iterator[Path]:
    """Lend a folder for training's files. If training is killed, it is cleared away as a half-written model."""
    folder = kb / FOLDER / uuid.uuid4().hex[:NAME_LENGTH]
    folder.mkdir(parents=True)
    try:
        yield folder
    finally:
        shutil.rmtree(folder)


def remove_unused_models(kb: Path) -> None:
    """Delete replaced and half-written models. The caller holds the writer lock."""
    unused = {path.name for path in (kb / FOLDER).glob("[0-9a-f]" * NAME_LENGTH)}
    with suppress(ModelError):
        unused -= {str(read_manifest(kb).get("folder"))}
    remove_abandoned_drafts(kb / FOLDER / MANIFEST)
    for name in unused:
        shutil.rmtree(kb / FOLDER / name, ignore_errors=True)  # Windows keeps what a reader has mapped.


def read_manifest(kb: Path) -> dict[str, Any]:
    """Return the facts about a knowledge base's model."""
    try:
        manifest: dict[str, Any] = json.loads(patiently((kb / FOLDER / MANIFEST).read_bytes))
        version = int(manifest["format"])
    except FileNotFoundError:
        raise _missing(kb) from None
    except (ValueError, KeyError, TypeError) as error:
        raise _damaged(kb, f"{MANIFEST}: {error}") from error
    if version > FORMAT_VERSION:
        raise StoreError(
            f"The model of {kb} has format {version}, and this release reads up to format {FORMAT_VERSION}. "
            "Upgrade spacy-okgraph."
        )
    return manifest


def load_model(kb: Path) -> tuple[Model, dict[str, Any]]:
    """Map a knowledge base's model into memory, and return it with its manifest."""
    manifest = read_manifest(kb)
    if manifest.keys() == {"format", "settings"}:
        raise _missing(kb)
    try:
        folder = kb / FOLDER / manifest["folder"]
        arrays = {key: _read(folder / f"{key}.npy", *stamp) for key, stamp in manifest["files"].items()}
        if manifest["format"] == 1:
            for name, part in parts_missing_in_format_1(arrays, kb).items():
                arrays |= _arrays(part, f"{name}.") if is_dataclass(part) else {name: part}
        return _assemble(Model, arrays), manifest
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        if read_manifest(kb) != manifest:  # A writer swapped the model meanwhile.
            return load_model(kb)
        raise _damaged(kb, error) from error


def _write_manifest(kb: Path, facts: dict[str, Any]) -> None:
    with drafting(kb / FOLDER / MANIFEST) as draft:
        draft.write_text(json.dumps({"format": FORMAT_VERSION, **facts}, indent=1), encoding="utf-8")


def _missing(kb: Path) -> ModelError:
    return ModelError(f"{kb} has no model yet. Make it with: okgraph train {kb}")


def _damaged(kb: Path, cause: object) -> ModelError:
    return ModelError(f"The model of {kb} is damaged ({cause}). Remake it with: okgraph train {kb}")


def _arrays(part: Any, prefix: str = "") -> Iterator[tuple[str, np.ndarray]]:
    for field in fields(part):
        value = getattr(part, field.name)
        yield from (_arrays(value, f"{prefix}{field.name}.") if is_dataclass(value) else [(prefix + field.name, value)])


def _assemble(cls: Any, arrays: dict[str, np.ndarray], prefix: str = "") -> Any:
    return cls(
        *(
            _assemble(field.type, arrays, f"{prefix}{field.name}.")
            if is_dataclass(field.type)
            else arrays[prefix + field.name]
            for field in fields(cls)
        )
    )


def _write(path: Path, array: np.ndarray) -> tuple[int, int]:
    """Write what `np.save` would, which reports a full disk only as a count of bytes."""
    array = np.ascontiguousarray(array)
    with path.open("wb") as file:
        np.lib.format.write_array_header_1_0(file, np.lib.format.header_data_from_array_1_0(array))
        file.write(array.data)
        file.flush()
        os.fsync(file.fileno())
    return _stamp(path), zlib.crc32(array.data)


def _read(path: Path, stamp: int, checksum: int) -> np.ndarray:
    """Map an array. Its checksum is tested only if the file was touched or copied after it was written."""
    try:
        array = np.asarray(np.lib.format.open_memmap(path, mode="r"))
    except (ValueError, SyntaxError, TokenError) as error:
        raise ValueError(f"{path.name}: {error}") from error
    if _stamp(path) != stamp and zlib.crc32(array.data) != checksum:
        raise ValueError(f"{path.name} has changed")
    return array


def _stamp(path: Path) -> int:
    return path.stat().st_mtime_ns
