"""Terms that are given as text: the entries of a user dictionary, and the long forms of abbreviations."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

import numpy as np

from corpus_store.normalize import term_key

from ....model.lexicon import lookup_key
from ..text import Text
from ..units import commonest
from .matching import Matcher

MAX_UNITS = 30
MAX_UNIT_LENGTH = 60


def spell_out(text: Text, terms: Iterable[str]) -> list[np.ndarray]:
    """Cut each term into units of the text. Return arrays of rows of one length, doubled as in an `NgramTable`.

    A term is left out if the text lacks some part of it.
    """
    units, counts = text.units, text.counts()
    usual = np.zeros(len(units.key_ids), np.int32)
    usual[units.keys] = commonest(units.keys, counts) * (counts[commonest(units.keys, counts)] > 0)

    @cache
    def cut(word: str) -> tuple[int, ...] | None:
        """Take the longest start of a word that is a unit, if the rest can be cut too."""
        for end in range(min(len(word), MAX_UNIT_LENGTH), 0, -1):
            unit = int(usual[units.key_ids.get(lookup_key(word[:end]), 0)])
            if unit and (rest := cut(word[end:]) if end < len(word) else ()) is not None:
                return unit, *rest
        return None

    rows = defaultdict(list)
    for term in terms:
        words = [cut(term_key(word)[: MAX_UNITS * 10]) for word in term.split()]
        row = [2 * unit + (place > 0) for word in words for place, unit in enumerate(word or ())]
        if None not in words and 0 < len(row) <= MAX_UNITS:
            rows[len(row)].append(row)
    return [np.array(some, np.int32) for some in rows.values()]


def join_entries(text: Text, entries: Iterable[str]) -> np.ndarray:
    """Make a unit of each entry, wherever the text has it in any letter case. Return whether each unit is one."""
    units, entries = text.units, list(entries)
    phrases = [rows for rows in spell_out(text, entries) if rows.shape[1] > 1] if entries else []
    if phrases:
        matcher = Matcher(phrases, units.keys, np.zeros(len(units), bool))
        longest_first = np.arange(matcher.size)
        text.join(text.each(lambda stretch: matcher.find(stretch).without_overlaps(longest_first).runs))
    keys = [units.key_ids[key] for key in map(lookup_key, entries) if key and key in units.key_ids]
    return np.isin(units.keys, keys)
