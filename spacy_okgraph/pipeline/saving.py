"""The saved form of a component: one msgpack file with a format version, and no pickle."""

from pathlib import Path
from typing import Any

import srsly

from corpus_store.errors import InputError

FORMAT_VERSION = 1
FILE_NAME = "state.msgpack"


def pack_state(state: dict[str, Any]) -> bytes:
    return bytes(srsly.msgpack_dumps({"format": FORMAT_VERSION, "state": state}))


def unpack_state(data: bytes, owner: str) -> dict[str, Any]:
    try:
        saved = srsly.msgpack_loads(data)
        version, state = int(saved["format"]), dict(saved["state"])
    except (KeyError, TypeError, ValueError):
        raise InputError(f"The saved data of {owner} is damaged. Copy or save the pipeline again.") from None
    if version > FORMAT_VERSION:
        raise InputError(
            f"{owner} was saved in format {version}, and this release reads up to format {FORMAT_VERSION}. "
            "Upgrade spacy-okgraph."
        )
    return state


def write_state(folder: str | Path, data: bytes) -> None:
    Path(folder).mkdir(parents=True, exist_ok=True)
    partial = Path(folder, f"{FILE_NAME}.partial")
    partial.write_bytes(data)
    partial.replace(Path(folder, FILE_NAME))


def read_state(folder: str | Path) -> bytes:
    return Path(folder, FILE_NAME).read_bytes()
