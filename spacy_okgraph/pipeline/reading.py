"""Read Docs as a knowledge base's tokenizer would cut them, whatever tokens they have."""

import re
import weakref
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from spacy.attrs import IDX, ORTH, SPACY
from spacy.tokenizer import Tokenizer as RuleTokenizer
from spacy.tokens import Doc
from spacy.vocab import Vocab

from corpus_store.tokenizers import TokenizerSpec
from corpus_store.tokenizers.docs import DocTokenizer

from .passage import MARKS, Passage, Word

CACHED_WORDS = 300_000
MAX_UNCUT = 0.02
"""A Doc is cut again if more of its tokens have punctuation on them. spaCy leaves the odd one."""

_PUNCTUATED = re.compile(r"[^\w'’]+[^\W\d]+\W*|[^\W\d]+(?:\W+|['’]s)")


class Reader:
    """Takes a Doc's own tokens where they will do, and otherwise cuts its text again."""

    def __init__(self, spec: TokenizerSpec) -> None:
        self.spec = spec
        self._words: dict[int, Word] = {}
        self._too_long: set[int] = set()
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
        owners = np.repeat(np.arange(len(docs)), list(map(len, docs)))
        distinct, ids = np.unique(orths, return_inverse=True)
        types = self._describe(distinct.tolist(), docs)
        if check and (too_long := self._too_long.intersection(distinct.tolist())):
            merged = [orth for orth in too_long if " " in self._words[orth].key]
            uncut, joined = (
                np.bincount(owners, np.isin(orths, np.array(list(some), np.uint64)), len(docs))
                for some in (too_long, merged)
            )
            if (coarse := (joined > 0) | (uncut > MAX_UNCUT * np.array(list(map(len, docs))))).any():
                cut = DocTokenizer(Vocab(), self.spec)
                recut = [cut(doc.text) if again else doc for doc, again in zip(docs, coarse, strict=True)]
                return self._read(recut, check=False)
        return Passage.of([*MARKS, *types], ids + len(MARKS), spaced, owners, starts.astype(np.int64))

    def _describe(self, orths: list[int], docs: Sequence[Doc]) -> list[Word]:
        if len(self._words) > CACHED_WORDS:
            self._words = {}
        words = self._words
        new = {orth for orth in orths if orth not in words}
        for vocab in {doc.vocab for doc in docs}:
            strings: Any = vocab.strings
            words.update({orth: Word.of(strings[orth]) for orth in new if orth in strings})
        self._too_long.update(o for o in new if not words[o].text.isalnum() and self._would_cut(words[o]))
        return list(map(words.__getitem__, orths))

    def _would_cut(self, word: Word) -> bool:
        """Whether a token is several words, as a merged entity is, or "Spain," in text cut at spaces."""
        if " " in word.key:
            return True
        return bool(_PUNCTUATED.fullmatch(word.text)) and self.spec.load().cut(word.text.split())[1] != [1]


@cache
def reader_for(spec: TokenizerSpec) -> Reader:
    """Return this process's reader for a tokenizer."""
    return Reader(spec)
