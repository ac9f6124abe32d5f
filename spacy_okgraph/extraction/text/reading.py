"""Read Docs as a knowledge base's tokenizer cuts their text, whatever tokens they have."""

import threading
import weakref
from collections.abc import Sequence
from functools import cache
from itertools import count
from typing import Protocol

import numpy as np

from corpus_store.tokenize import find_tokens
from corpus_store.tokenizers import TokenizerSpec

from .passage import Passage
from .words import Words, describe

CACHED_WORDS = 300_000


class Doc(Protocol):
    @property
    def text(self) -> str: ...


class Reader:
    """Turns texts into passages, which share a table of words."""

    def __init__(self, spec: TokenizerSpec) -> None:
        self.spec = spec
        self._words = Words(CACHED_WORDS)
        self._rows: dict[str, int] = {}
        self._lock = threading.Lock()
        self._last: tuple[list[weakref.ref[Doc]], Passage] | None = None

    def read(self, docs: Sequence[Doc]) -> Passage:
        """Read a batch. The next component gets the same passage for the same batch."""
        last = self._last
        if last and [ref() for ref in last[0]] == list(docs):
            return last[1]
        passage = self.read_texts([doc.text for doc in docs])
        self._last = list(map(weakref.ref, docs)), passage
        return passage

    def read_texts(self, texts: Sequence[str]) -> Passage:
        tokens = find_tokens(texts, self.spec.load())
        words, rows = self._describe(tokens.forms)
        return Passage.of(texts, words, rows[tokens.form_ids], tokens)

    def _describe(self, forms: list[str]) -> tuple[Words, np.ndarray]:
        """Return the table of words, and each form's row in it. A table that could overflow is begun again."""
        with self._lock:
            if self._words.size + len(forms) > len(self._words.texts):
                self._words, self._rows = Words(CACHED_WORDS + len(forms)), {}
            words, rows = self._words, self._rows
            if new := [form for form in forms if form not in rows]:
                first = words.size
                words.add(map(describe, new))
                rows.update(zip(new, count(first)))
            return words, np.fromiter(map(rows.__getitem__, forms), np.int64, len(forms))


@cache
def reader_for(spec: TokenizerSpec) -> Reader:
    """Return this process's reader for a tokenizer."""
    return Reader(spec)
