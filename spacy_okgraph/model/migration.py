"""Conversion of a model in format 1, which is done in memory whenever it is opened."""

from pathlib import Path
from typing import Any

import numpy as np
import regex

from corpus_store import CorpusStore
from corpus_store.vocabulary import Shape

from ..hints import Hints
from .lexicon import key_hash, literal_terms, lookup_key
from .nesting import Nesting
from .rows import Strings

_TOKEN = regex.compile(r"['’]?\w+|\S")


def parts_missing_in_format_1(arrays: dict[str, np.ndarray], kb: Path) -> dict[str, Any]:
    """Derive the parts of a model that format 1 lacks or has otherwise, by their names in the manifest."""
    texts, spellings = _strings(arrays, "lexicon.texts"), _strings(arrays, "lexicon.spellings")
    hashes = np.empty(len(spellings), np.uint32)
    hashes[arrays["lexicon.hashed_spellings"]] = arrays["lexicon.hashes"]
    changed = [index for index, text in enumerate(spellings) if not text.isascii() or text[:1].isdigit()]
    hashes[changed] = [key_hash(lookup_key(spellings[index])) for index in changed]
    by_hash = np.argsort(hashes, kind="stable")
    terms = dict(zip(spellings, arrays["lexicon.spelling_terms"].tolist(), strict=True))
    return {
        "lexicon.names": arrays["lexicon.shapes"] == Shape.CAPITAL,
        "lexicon.literal": literal_terms(arrays["lexicon.content"]),
        "lexicon.hashes": hashes[by_hash],
        "lexicon.hashed_spellings": by_hash.astype(np.int32),
        "nesting": _nesting(texts, terms, arrays["edges"]),
        "saved_hints": Strings.build([Hints.load(CorpusStore.open(kb).tokenizer().lang).to_json()]),
    }


def _strings(arrays: dict[str, np.ndarray], name: str) -> list[str]:
    strings = Strings(arrays[f"{name}.offsets"], arrays[f"{name}.data"])
    return strings.head(len(strings))


def _nesting(texts: list[str], terms: dict[str, int], edges: np.ndarray) -> Nesting:
    """Format 1 knows each phrase's two ends. The tokens between them are read from its spelling."""
    cells = []
    for phrase, (first, last) in zip(
        np.flatnonzero(edges[:, 0]).tolist(), edges[edges[:, 0] > 0].tolist(), strict=True
    ):
        middle = [terms.get(token, 0) for token in _TOKEN.findall(texts[phrase])[1:-1]]
        cells += [(phrase, term) for term in (first, *middle, last)]
    return Nesting.build(len(texts), *np.array(cells, np.int64).reshape(-1, 2).T)
