"""Which n-grams hold together as one term."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from ..coordination import reversal_rates
from ..counting import pack
from ..vocabulary import Shape, Vocabulary
from .ngrams import Grammar, NgramTable

HYPHENS = frozenset("-‐‑·‧•")
"""Joiners that make one word of two. The others may also separate the items of a list."""

MIN_STEM, MIN_AFFIX_USES = 3, 10


@dataclass(frozen=True)
class PhraseSettings:
    """The `[phrases]` block. Thresholds are on normalised pointwise mutual information (NPMI)."""

    min_count: int = 3
    max_length: int = 7
    """In tokens; a hyphen counts as one."""
    threshold: float = 0.45
    """For two words of one case: "sesame oil"."""
    mixed_threshold: float = 0.58
    """For a name beside a common word, a number or a function word: "Bunsen burner", but not "Danish author"."""
    affix_threshold: float = 0.25
    """In a script without spaces, for a word and an affix with which the segmenter itself makes many words."""
    name_threshold: float = 0.15
    """For two capitalised words."""
    attachment: float = 0.25
    """The share of its uses that a word must spend before a function word for a name to run on: "Gulf of".

    A third of it will do for a capitalised common word, such as "Bank".
    """
    coordination: float = 0.03
    """A function word coordinates, and so joins no name, if this share of its pairs also occur reversed."""


def cohesion(table: NgramTable, grammar: Grammar, settings: PhraseSettings) -> list[np.ndarray]:
    """Return, for each level of the table, the NPMI of each n-gram's weakest link, or 0 if it is no phrase."""
    judge = _Judge(table, grammar, settings)
    return [np.zeros(len(table.levels[0].keys)), *map(judge.score, range(2, len(table.levels) + 1))]


def self_contained(table: NgramTable, grammar: Grammar) -> np.ndarray:
    """Whether each n-gram, level after level, has no function word and about half the uses of both its ends."""
    vocabulary, flags = grammar.vocabulary, []
    for length, level in enumerate(table.levels, 1):
        words = table.ngrams(length) >> 1
        ends = table.levels[0].totals[words[:, [0, -1]]].max(axis=1)
        flags.append((level.totals >= 0.45 * ends) & ~vocabulary.function[words].any(axis=1))
    return np.concatenate(flags)


def _productive_affixes(vocabulary: Vocabulary) -> tuple[np.ndarray, np.ndarray]:
    """Mark the tokens that begin, and those that end, many longer tokens whose rest is a token too."""
    counts = vocabulary.written_counts
    ids = {vocabulary.forms[id_]: id_ for id_ in np.flatnonzero(vocabulary.unspaced & (counts > 1)).tolist()}
    uses = np.zeros((2, len(counts)), int)
    for form in ids:
        for cut in range(1, len(form)):
            if form[:cut] in ids and form[cut:] in ids:
                uses[0, ids[form[:cut]]] += len(form) - cut >= MIN_STEM
                uses[1, ids[form[cut:]]] += cut >= MIN_STEM
    prefixes, suffixes = (uses >= MIN_AFFIX_USES) & ~vocabulary.function
    return prefixes, suffixes


class _Judge:
    def __init__(self, table: NgramTable, grammar: Grammar, settings: PhraseSettings) -> None:
        vocabulary = grammar.vocabulary
        self.table, self.settings, self.shapes, self.joiner = (
            table,
            settings,
            vocabulary.shapes,
            grammar.joiner,
        )
        self.hyphen = np.array([form in HYPHENS for form in vocabulary.forms])
        self.function = vocabulary.function
        self.total = float(vocabulary.written_counts.sum())
        is_common = 5 * vocabulary.counts[vocabulary.lowered] >= vocabulary.counts
        is_common &= vocabulary.shapes[vocabulary.lowered] == Shape.LOWER
        self.attachment = np.where(is_common, settings.attachment / 3, settings.attachment)
        self.prefix, self.suffix = _productive_affixes(vocabulary)
        self.coordinator = np.zeros(len(self.shapes), bool)
        if len(table.levels) > 2:
            left, middle, right = (table.ngrams(3) >> 1).T
            content = ~(self.function | self.joiner)[right] & self.function[middle]
            infixes, rates, _ = reversal_rates(middle[content], pack(left[content], right[content]))
            self.coordinator[infixes] = rates >= settings.coordination

    def score(self, length: int) -> np.ndarray:
        ngrams = self.table.ngrams(length)
        words = ngrams >> 1
        joiners = self.joiner[words]
        beside_joiner = np.pad(joiners[:, 1:], ((0, 0), (0, 1))) | np.pad(joiners[:, :-1], ((0, 0), (1, 0)))
        connector = joiners | self.function[words] & ~beside_joiner & (self.shapes[words] != Shape.CAPITAL)
        weakest = np.where(connector[:, -1], 0.0, 1.0)
        for left, right in combinations(range(length), 2):
            linked = ~connector[:, left] & connector[:, left + 1 : right].all(axis=1) & ~connector[:, right]
            rows = np.flatnonzero(linked & (weakest > 0))
            counts = self.table.levels[length - 1].totals[rows]
            weakest[rows] = np.minimum(weakest[rows], self._link(ngrams[rows], counts, left, right))
        return weakest

    def _link(self, ngrams: np.ndarray, counts: np.ndarray, left: int, right: int) -> np.ndarray:
        """Judge the link between the words at two offsets, which only connectors separate."""
        settings, words = self.settings, ngrams >> 1
        before = np.maximum(self.table.count_of(ngrams[:, : left + 1]), counts)
        after = np.maximum(self.table.count_of(ngrams[:, right:]), counts)
        npmi = np.log(counts * self.total / before / after) / np.log(self.total / counts)
        first, second = self.shapes[words[:, left]], self.shapes[words[:, right]]
        name = (first == Shape.CAPITAL) & (second == Shape.CAPITAL)
        holds = npmi >= np.where(first == second, settings.threshold, settings.mixed_threshold)
        exclusive = 2 * counts >= np.minimum(before, after)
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
            bridged = fits & np.where(
                self.coordinator[words[:, left + 1 : right]].any(axis=1),
                name & exclusive & (counts >= 4 * settings.min_count),
                named | exclusive & (npmi >= settings.mixed_threshold),
            )
            holds = np.where(
                self.joiner[bridge],
                np.where(self.hyphen[bridge], holds | (first == second), holds & exclusive),
                bridged,
            )
        return np.where(holds, npmi.clip(min=0.01), 0)
