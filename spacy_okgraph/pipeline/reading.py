"""Read Docs as a knowledge base's tokenizer would cut them, whatever tokens they have."""

import re
import threading
import weakref
from collections.abc import Sequence
from functools import cache
from itertools import count
from typing import Any

import numpy as np
from spacy.attrs import IDX, ORTH, SPACY
from spacy.tokenizer import Tokenizer as RuleTokenizer
from spacy.tokens import Doc
from spacy.vocab import Vocab

from corpus_store.tokenizers import TokenizerSpec
from corpus_store.tokenizers.docs import DocTokenizer

from .passage import Passage
from .words import UNCUT, Word, Words, describe

CACHED_WORDS = 300_000
MAX_UNCUT = 0.02
"""A Doc is cut again if more of its tokens have punctuation on them. spaCy leaves the odd one."""

_PUNCTUATED = re.compile(r"[^\w'’]+[^\W\d]+\W*|[^\W\d]+(?:\W+|['’]s)")


class Reader:
    """Takes a Doc's own tokens where they will do, and otherwise cuts its text again."""

    def __init__(self, spec: TokenizerSpec) -> None:
        self.spec = spec
        self._words = Words(CACHED_WORDS)
        self._rows: dict[int, int] = {}
        self._lock = threading.Lock()
        self._last: tuple[list[weakref.ref[Doc]], Passage] | None = None

    def read(self, docs: Sequence[Doc], tokenizer: object) -> Passage:
        """Read Docs that `tokenizer` made. The next component gets the same passage for the same batch."""
        last = self._last
        if last and [ref() for ref in last[0]] == list(docs):
            return last[1]
        passage = self._read(docs) if self._agrees_with(tokenizer) else self.read_texts([d.text for d in docs])
        self._last = list(map(weakref.ref, docs)), passage
        return passage

    def read_texts(self, texts: Sequence[str]) -> Passage:
        return self._read(list(map(DocTokenizer(Vocab(), self.spec), texts)), check=False)

    def _agrees_with(self, tokenizer: object) -> bool:
        if isinstance(tokenizer, DocTokenizer):
            return tokenizer.spec == self.spec
        return isinstance(tokenizer, RuleTokenizer) and self.spec.name == "spacy"

    def _read(self, docs: Sequence[Doc], check: bool = True) -> Passage:
        orths, spaced, starts = np.concatenate([doc.to_array([ORTH, SPACY, IDX]) for doc in docs]).T
        lengths = np.fromiter(map(len, docs), np.int64)
        owners = np.repeat(np.arange(len(docs)), lengths)
        distinct, places = np.unique(orths, return_inverse=True)
        words, rows = self._describe(distinct.tolist(), docs)
        ids = rows[places]
        if check and len(uncut := np.flatnonzero(words.traits[ids] & UNCUT)):
            weights = [np.inf if " " in key else 1 for key in words.keys[ids[uncut]]]
            if (coarse := np.bincount(owners[uncut], weights, len(docs)) > MAX_UNCUT * lengths).any():
                cut = DocTokenizer(Vocab(), self.spec)
                recut = [cut(doc.text) if again else doc for doc, again in zip(docs, coarse, strict=True)]
                return self._read(recut, check=False)
        return Passage.of(words, ids, spaced, owners, starts.astype(np.int64))

    def _describe(self, orths: list[int], docs: Sequence[Doc]) -> tuple[Words, np.ndarray]:
        """Return the table of words, and each one's row in it. A table that could overflow is begun again."""
        with self._lock:
            if self._words.size + len(orths) > len(self._words.texts):
                self._words, self._rows = Words(CACHED_WORDS + len(orths)), {}
            words, rows = self._words, self._rows
            for vocab in {doc.vocab for doc in docs}:
                strings: Any = vocab.strings
                if new := [orth for orth in orths if orth not in rows and orth in strings]:
                    first = words.size
                    words.add(self._word(strings[orth]) for orth in new)
                    rows.update(zip(new, count(first)))
            return words, np.fromiter(map(rows.__getitem__, orths), np.int64, len(orths))

    def _word(self, text: str) -> Word:
        """Mark a token that is several words, as a merged entity is, or "Spain," in text cut at spaces."""
        word = describe(text)
        if text.isalnum():
            return word
        is_uncut = " " in word.key or (_PUNCTUATED.fullmatch(text) and self.spec.load().cut(text.split())[1] != [1])
        return word._replace(traits=word.traits | UNCUT) if is_uncut else word


@cache
def reader_for(spec: TokenizerSpec) -> Reader:
    """Return this process's reader for a tokenizer."""
    return Reader(spec)
