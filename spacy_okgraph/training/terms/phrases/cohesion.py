"""Which n-grams hold together as one term."""

from itertools import combinations

import numpy as np

from corpus_store.vocabulary import Shape

from ....settings import PhraseSettings
from ..units import Units
from .grammar import Grammar
from .ngrams import NgramTable

BINDERS = "-‐‑·‧•"
"""Joiners that make one word of two. The others may also separate the items of a list."""
MIN_STEM, MIN_AFFIX_USES = 3, 10
BOUND_RELIEF, LISTED_RELIEF, LONG_RELIEF = 0.15, 0.2, 0.25
"""How far the thresholds fall for a word that is seldom seen apart from a noun, for an n-gram that stands in lists,
and for one of three or more words that mostly stands as a whole noun phrase."""
MIN_LISTED, MIN_LISTED_SHARE = 2, 0.05
MIN_WHOLE_SHARE, TIGHT = 0.1, 0.75
"""An n-gram that stands without content words beside it less often is a piece of a clause, unless its NPMI is this."""


class Cohesion:
    """Judges an n-gram by the normalised pointwise mutual information (NPMI) of its weakest link."""

    def __init__(self, table: NgramTable, grammar: Grammar, units: Units, settings: PhraseSettings) -> None:
        self.table, self.grammar, self.settings = table, grammar, settings
        self.binder = units.among(BINDERS)
        self.total = float(grammar.counts.sum())
        lowered = units.lowered()
        is_common = (5 * grammar.counts[lowered] >= grammar.counts) & (units.shapes[lowered] == Shape.LOWER)
        self.attachment = np.where(is_common, settings.attachment / 3, settings.attachment)
        self.prefix, self.suffix = _productive_affixes(units, grammar.counts)

    def scores(self, length: int) -> np.ndarray:
        """Return the NPMI of each n-gram of one length, or 0 if it is no phrase."""
        grammar, ngrams = self.grammar, self.table.ngrams(length)
        words, counts = ngrams >> 1, self.table.levels[length - 1].totals
        joiners = grammar.joiner[words]
        beside_joiner = np.pad(joiners[:, 1:], ((0, 0), (0, 1))) | np.pad(joiners[:, :-1], ((0, 0), (1, 0)))
        connector = joiners | grammar.function[words] & ~beside_joiner & (grammar.kinds[words] != Shape.CAPITAL)
        relief = self._relief(words, connector)
        weakest = np.where(connector[:, -1], 0.0, 1.0)
        for left, right in combinations(range(length), 2):
            linked = ~connector[:, left] & connector[:, left + 1 : right].all(axis=1) & ~connector[:, right]
            rows = np.flatnonzero(linked & (weakest > 0))
            weakest[rows] = np.minimum(weakest[rows], self._link(ngrams[rows], counts[rows], relief[rows], left, right))
        is_common = (grammar.kinds[words] == Shape.LOWER).any(axis=1)
        is_piece = is_common & (self.table.whole[length - 1] < MIN_WHOLE_SHARE * counts) & (weakest < TIGHT)
        return np.where(is_piece, 0, weakest)

    def self_contained(self, length: int) -> np.ndarray:
        """Whether each n-gram has no function word, and about half the uses of both its ends."""
        words = self.table.ngrams(length) >> 1
        ends = self.grammar.counts[words[:, [0, -1]]].max(axis=1)
        is_plain = ~self.grammar.function[words].any(axis=1)
        return np.asarray((self.table.levels[length - 1].totals >= 0.45 * ends) & is_plain)

    def _relief(self, words: np.ndarray, connector: np.ndarray) -> np.ndarray:
        table, level, kinds = self.table, words.shape[1] - 1, self.grammar.kinds[words]
        counts, whole, listed = table.levels[level].totals, table.whole[level], table.listed[level]
        is_phrase = (2 * whole >= counts) & self.grammar.noun[words[:, -1]]
        is_phrase &= (kinds != Shape.NUMBER).all(axis=1)
        is_listed = (listed >= MIN_LISTED) & (listed >= MIN_LISTED_SHARE * counts)
        is_long = ((~connector).sum(axis=1) >= 3) & (whole >= self.settings.min_count)
        is_long &= self.grammar.introduced[words[:, -1]] & self.grammar.introduced[words[:, 0]]
        return np.asarray(is_phrase * np.maximum(LISTED_RELIEF * is_listed, LONG_RELIEF * is_long))

    def _link(self, ngrams: np.ndarray, counts: np.ndarray, relief: np.ndarray, left: int, right: int) -> np.ndarray:
        """Judge the link between the words at two offsets, which only connectors separate."""
        grammar, settings, words = self.grammar, self.settings, ngrams >> 1
        before = np.maximum(self.table.count_of(ngrams[:, : left + 1]), counts)
        after = np.maximum(self.table.count_of(ngrams[:, right:]), counts)
        npmi = np.log(counts * self.total / before / after) / np.log(self.total / counts)
        first, second = grammar.kinds[words[:, left]], grammar.kinds[words[:, right]]
        name = (first == Shape.CAPITAL) & (second == Shape.CAPITAL)
        exclusive = 2 * counts >= np.minimum(before, after)
        bound = (2 * counts >= before) & grammar.noun[words[:, -1]] & (first > Shape.NUMBER)
        relief = np.maximum(relief, BOUND_RELIEF * (bound & (first != second)))
        holds = npmi + relief >= np.where(first == second, settings.threshold, settings.mixed_threshold)
        if right == left + 1:
            # A title or an adjective before a whole name is no part of it: "Senator Ada Smith".
            detached = (left == 0 and ngrams.shape[1] > 2) & ~exclusive
            if ngrams.shape[1] == 2:
                affixed = (first == second) & (self.prefix[words[:, 0]] | self.suffix[words[:, 1]])
                holds |= affixed & (npmi >= settings.affix_threshold)
            holds = np.where(name, (npmi >= settings.name_threshold) & ~detached, holds)
        else:
            bridge = words[:, left + 1]
            attached = self.table.count_of(ngrams[:, :right]) >= self.attachment[words[:, left]] * before
            named = name & attached & (npmi >= settings.name_threshold * 2)
            # Unlike "Crohn's disease", "Oslo is the capital" has a space before its function words.
            fits = (first == second) & (right - left <= 3) | (ngrams[:, left + 1] & 1 == 1)
            is_tight = npmi + relief >= settings.mixed_threshold
            is_linked = grammar.linker[bridge] & (relief > 0) & grammar.noun[words[:, left]]
            bridged = fits & np.where(
                grammar.coordinator[words[:, left + 1 : right]].any(axis=1),
                name & exclusive & (counts >= 4 * settings.min_count),
                named | is_tight & (exclusive | is_linked),
            )
            joined = np.where(self.binder[bridge], holds | (first == second), holds & exclusive)
            holds = np.where(grammar.joiner[bridge], joined, bridged)
        return np.where(holds, npmi.clip(min=0.01), 0)


def _productive_affixes(units: Units, counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Mark the tokens that begin, and those that end, many longer tokens whose rest is a token too."""
    ids = {units.texts[id_]: id_ for id_ in np.flatnonzero(units.unspaced & (counts > 1)).tolist()}
    uses = np.zeros((2, len(counts)), int)
    for form in ids:
        for cut in range(1, len(form)):
            if form[:cut] in ids and form[cut:] in ids:
                uses[0, ids[form[:cut]]] += len(form) - cut >= MIN_STEM
                uses[1, ids[form[cut:]]] += cut >= MIN_STEM
    prefixes, suffixes = (uses >= MIN_AFFIX_USES) & ~units.function
    return prefixes, suffixes
