"""A loaded tokenizer: a segmenter, with a bounded cache and a lock."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from threading import Lock

from .chunks import ChunkCutter
from .segmenter import Segmenter

CACHED_CHUNKS = 1 << 16
MAX_CACHED_CHARS = 24
"""Longer chunks seldom come again."""


class Tokenizer:
    """Finds tokens and sentences. Get one from `TokenizerSpec.load`; threads may share it."""

    def __init__(self, lang: str, segmenter: Segmenter) -> None:
        self.lang = lang
        self._cut = ChunkCutter(segmenter).cut
        self._cut_cached = lru_cache(CACHED_CHUNKS)(self._cut)
        self._lock = Lock()

    def cut(self, chunks: Iterable[str]) -> list[Sequence[str]]:
        """Cut each whitespace-free chunk into pieces that add up to it."""
        with self._lock:
            return [
                self._cut_cached(chunk) if len(chunk) <= MAX_CACHED_CHARS else self._cut(chunk)
                for chunk in chunks
            ]

    def spans(self, text: str) -> list[tuple[int, int]]:
        """Return the (start, end) of each token that `tokenize_texts` finds in `text`."""
        return [span for sentence in self.sentence_tokens(text) for span in sentence]

    def sentences(self, text: str) -> list[tuple[int, int]]:
        """Return the (start, end) of each sentence that `tokenize_texts` finds in `text`."""
        return [(sentence[0][0], sentence[-1][1]) for sentence in self.sentence_tokens(text)]

    def sentence_tokens(self, text: str) -> list[list[tuple[int, int]]]:
        """Return the token spans of `text`, in a list for each sentence."""
        from ..tokenize import locate_tokens

        return locate_tokens(text, self)
