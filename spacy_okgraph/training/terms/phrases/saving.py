"""The rows of the store's `ngrams` table."""

from collections.abc import Iterator

import numpy as np

from corpus_store.normalize import term_key

from ..text import Text
from .ngrams import NgramTable

MAX_STORED_COUNT = 10
"""A large corpus stores only the n-grams that are phrases or at least this frequent."""


def ngram_rows(text: Text, table: NgramTable, min_count: int) -> Iterator[tuple[str, str, int, int, bool]]:
    """Yield the key, spelling, length and count of frequent n-grams that end in a word, and whether each is a term."""
    units, counts = text.units, text.counts()
    phrases = {
        units.texts[unit]: (len(units.parts[unit]), count)
        for unit, count in zip(
            np.flatnonzero(counts >= min_count).tolist(), counts[counts >= min_count].tolist(), strict=True
        )
        if units.parts[unit]
    }
    yield from ((term_key(spelling), spelling, *sizes, True) for spelling, sizes in phrases.items())
    min_stored = max(min_count, min(MAX_STORED_COUNT, counts.sum() // 200_000))
    can_end = (units.shapes > 0) & ~units.function
    for length, level in enumerate(table.levels, 1):
        ngrams = table.ngrams(length)
        kept = can_end[ngrams[:, -1] >> 1] & (level.totals >= min_stored)
        for row, count in zip(ngrams[kept].tolist(), level.totals[kept].tolist(), strict=True):
            spelling = "".join([("" if unit & 1 else " ") + units.texts[unit >> 1] for unit in row])[1:]
            if spelling not in phrases:
                yield term_key(spelling), spelling, length, count, False
