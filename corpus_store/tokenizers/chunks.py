"""Cuts whitespace-delimited chunks into tokens, whatever their length and Unicode composition."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, compress

import regex

from ..normalize import UNSPACED_SCRIPTS
from .segmenter import CUT, WordSegmenter, cut_at

MAX_TOKEN_CHARS = 100
"""A longer token is no word: it is left out and counted."""

WINDOW_CHARS = 1000
"""The most that a segmenter sees at once. Sudachi refuses long input, and others take quadratic time."""

_TOO_MANY = f"{{{MAX_TOKEN_CHARS + 1},}}"
_ABSURD_RUN = regex.compile(
    rf"([\p{{P}}\p{{S}}]{_TOO_MANY}|[[\w+/=]--[\p{{Hangul}}{UNSPACED_SCRIPTS}]]{_TOO_MANY})", regex.V1
)
_WINDOW = regex.compile(rf".{{1,{WINDOW_CHARS}}}(?:$|(?<=[,;。、，།។။]))|.{{1,{WINDOW_CHARS}}}")


def cut_chunks(chunks: list[str], segmenter: WordSegmenter) -> Iterator[Sequence[str]]:
    """Cut each chunk into pieces that add up to it. The segmenter sees only short, composed text."""
    is_plain = [
        len(chunk) <= MAX_TOKEN_CHARS and CUT not in chunk and unicodedata.is_normalized("NFC", chunk)
        for chunk in chunks
    ]
    cuts = _checked_words(list(compress(chunks, is_plain)), segmenter)
    return (
        next(cuts) if plain else _cut_with_care(chunk, segmenter) for chunk, plain in zip(chunks, is_plain, strict=True)
    )


def _checked_words(chunks: list[str], segmenter: WordSegmenter) -> Iterator[Sequence[str]]:
    """Ask the segmenter, but let no mistake of its own shift the offsets of the text that follows."""
    for chunk, words in zip(chunks, segmenter.words(chunks), strict=True):
        yield words if "".join(words) == chunk and all(words) else _align(chunk, words)


def _align(chunk: str, words: Iterable[str]) -> list[str]:
    """Cut `chunk` around those of `words` that it has, in their order."""
    edges = [0]
    for word in words:
        if (start := chunk.find(word, edges[-1])) >= 0:
            edges += [start, start + len(word)]
    return cut_at(chunk, edges)


def _cut_with_care(chunk: str, segmenter: WordSegmenter) -> list[str]:
    if CUT in chunk:
        return list(chain.from_iterable(cut_chunks(chunk.split(CUT), segmenter)))
    composed = unicodedata.normalize("NFC", chunk)
    words: list[str] = []
    for index, part in enumerate(_ABSURD_RUN.split(composed)):
        words += [part] if index % 2 else chain.from_iterable(_checked_words(_WINDOW.findall(part), segmenter))
    return words if composed == chunk else _cut_alike(chunk, words)


def _cut_alike(chunk: str, words: Sequence[str]) -> list[str]:
    """Cut `chunk` where its composed form was cut into `words`. Fully decomposed, the two line up."""
    offsets = {end: offset for offset, end in enumerate(_decomposed_ends(chunk), 1)}
    return cut_at(chunk, (offsets[end] for end in _decomposed_ends(words) if end in offsets))


def _decomposed_ends(pieces: Iterable[str]) -> Iterable[int]:
    return accumulate(len(unicodedata.normalize("NFD", piece)) for piece in pieces)
