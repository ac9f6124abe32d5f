"""Write a model's vectors in word2vec format."""

import bz2
import gzip
import lzma
from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from ..model import Model
from ..outputs import replacing
from .keys import vector_key

_COMPRESSORS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}


def export_vectors(model: Model, path: str | PathLike[str], *, spellings: bool = False) -> int:
    """Write a vector for each term, or for each of its `spellings`, and return how many there are.

    The format is binary for a `.bin` file and otherwise text. A further `.gz`, `.bz2` or `.xz` compresses it.
    """
    path, keys = Path(path), _keys(model, spellings)
    binary = ".bin" in [suffix.lower() for suffix in path.suffixes[-2:]]
    width = model.vectors.shape[1]
    numbers = " ".join(["%.6f"] * width)
    with replacing(path) as draft, _COMPRESSORS.get(path.suffix.lower(), open)(draft, "wb") as file:
        file.write(f"{len(keys)} {width}\n".encode())
        for key, term in keys.items():
            vector = model.vectors[term]
            data = vector.astype("<f4").tobytes() if binary else (numbers % tuple(vector.tolist())).encode()
            file.write(b"%b %b\n" % (key.encode(), data))
    return len(keys)


def _keys(model: Model, spellings: bool) -> dict[str, int]:
    """Return the term of each key, most frequent first."""
    lexicon = model.lexicon
    keys: dict[str, int] = {}
    for term in np.flatnonzero(model.vectors.any(axis=1)).tolist():
        for text in [lexicon.texts[term], *(lexicon.forms(term) if spellings else ())]:
            if text.strip():
                keys.setdefault(vector_key(text), term)
    return keys
