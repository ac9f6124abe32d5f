"""Hashes of spellings, such that the hash of a run of tokens follows from theirs, wherever a tokenizer cuts it."""

import re
from collections.abc import Iterable, Sequence

import numpy as np

from corpus_store.normalize import term_key, without_optional_letters

_BASE = np.uint64(0x9E3779B97F4A7C15)
_IGNORED = re.compile(r"[ -]|(?<=\w)\.(?= |$)")


def key_of(text: str) -> str:
    """Return what "L-dopa", "L - Dopa" and "L dopa." share."""
    key = without_optional_letters(term_key(text))
    return key if key.isalnum() else _IGNORED.sub("", key)


def hash_keys(keys: Sequence[str]) -> np.ndarray:
    """Return a polynomial hash of each key, and the power that shifts another hash past it: (keys, 2)."""
    lengths = np.fromiter(map(len, keys), np.int64, len(keys))
    codes = np.frombuffer("".join(keys).encode("utf-32-le", "surrogatepass"), np.uint32).astype(np.uint64)
    powers = np.cumprod(np.append(np.uint64(1), np.full(lengths.max(initial=0), _BASE)))
    ends = np.cumsum(lengths)
    sums = np.append(np.uint64(0), np.cumsum(codes * powers[np.repeat(ends, lengths) - 1 - np.arange(len(codes))]))
    return np.column_stack([sums[ends] - sums[ends - lengths], powers[lengths]])


def hash_texts(texts: Iterable[str]) -> np.ndarray:
    return hash_keys(list(map(key_of, texts)))[:, 0]
