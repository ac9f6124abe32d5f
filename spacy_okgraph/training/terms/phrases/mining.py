"""Mine phrases, and rewrite the text so that each is one unit."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from corpus_store.counting import pack
from corpus_store.vocabulary import Shape

from ....settings import PhraseSettings
from ..text import Text
from .cohesion import Cohesion
from .given import spell_out
from .grammar import Grammar
from .matching import Matcher, Matches
from .ngrams import NgramTable

MIN_WINNING_SHARE = 0.05
"""An n-gram that loses nearly all its uses to others that overlap it is a fragment of those."""


@dataclass(frozen=True)
class Phrases:
    table: NgramTable
    units: np.ndarray
    patterns: np.ndarray
    """The units that were joined, and for each a number that all forms of its phrase share."""


def mine_phrases(
    text: Text, grammar: Grammar, lemmas: np.ndarray, long_forms: Iterable[str], settings: PhraseSettings
) -> Phrases:
    """Join the n-grams that hold together, and the `long_forms` of abbreviations, which need no more proof."""
    units = text.units
    table = NgramTable.count(text, grammar, settings.max_length, settings.min_count)
    cohesion, lengths = Cohesion(table, grammar, units, settings), range(2, settings.max_length + 1)
    scores = list(text.workers.threaded(cohesion.scores, lengths))
    mined = [table.ngrams(length)[some > 0] for length, some in zip(lengths, scores, strict=True)]
    contained = [cohesion.self_contained(length)[some > 0] for length, some in zip(lengths, scores, strict=True)]
    given = _given(text, grammar, long_forms) if settings.max_length > 1 else []

    lowered = units.lowered()
    folds = np.where(grammar.closed, len(units.key_ids), units.keys[lemmas[lowered]])
    matcher = Matcher([*mined, *(2 * lowered[rows >> 1] + (rows & 1) for rows in given)], folds, _capitals(text))
    of_mined, of_given = np.split(matcher.patterns, [sum(map(len, mined))])
    # Of two overlapping phrases the longer wins, and then the tighter.
    priorities = matcher.offsets.searchsorted(np.arange(matcher.size), "right").astype(float)
    tightness = np.zeros(matcher.size)
    np.maximum.at(tightness, of_mined, np.concatenate([np.zeros(0), *(some[some > 0] for some in scores)]))
    priorities += tightness / 2

    matches = text.each(matcher.find)
    is_phrase = _varied(text, matches, matcher.size)
    is_phrase[of_mined[np.concatenate([np.zeros(0, bool), *contained])]] = is_phrase[of_given] = True
    uses = sum(np.bincount(found.patterns, minlength=matcher.size) for found in matches)
    winners = _choose(text, matches, is_phrase, priorities)
    wins = sum(np.bincount(found.patterns, minlength=matcher.size) for found in winners)
    is_phrase &= wins >= np.maximum(settings.min_count, MIN_WINNING_SHARE * uses)
    is_phrase[of_given] = True
    chosen = _choose(text, matches, is_phrase, priorities)
    joined, first = np.unique(np.concatenate(text.join([found.runs for found in chosen])), return_index=True)
    return Phrases(table, joined, np.concatenate([found.patterns for found in chosen])[first])


def _given(text: Text, grammar: Grammar, long_forms: Iterable[str]) -> list[np.ndarray]:
    is_word = text.units.words
    return [
        rows[is_word[rows[:, 0] >> 1] & ~grammar.closed[rows >> 1].any(axis=1)]
        for rows in spell_out(text, long_forms)
        if rows.shape[1] > 1
    ]


def _capitals(text: Text) -> np.ndarray:
    return np.asarray(text.units.shapes == Shape.CAPITAL)


def _choose(text: Text, matches: list[Matches], is_phrase: np.ndarray, priorities: np.ndarray) -> list[Matches]:
    def choose(found: Matches) -> Matches:
        return found.where(is_phrase[found.patterns]).without_overlaps(priorities)

    return list(text.workers.threaded(choose, matches))


def _varied(text: Text, matches: list[Matches], size: int) -> np.ndarray:
    """Whether each pattern has been seen between different neighbours, as no piece of a template is."""
    low, high = np.full(size, np.iinfo(np.int64).max), np.zeros(size, np.int64)
    for stretch, found in zip(text.stretches, matches, strict=True):
        starts, lengths = found.runs
        neighbours = pack(stretch.units[starts - 1], stretch.units[starts + lengths])
        np.minimum.at(low, found.patterns, neighbours)
        np.maximum.at(high, found.patterns, neighbours)
    return np.asarray(low < high)
