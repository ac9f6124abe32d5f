"""Inflection of nouns, learnt from the corpus: pairs of endings that many stems share with no change of meaning."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from scipy import sparse

from corpus_store.blocks import BOUNDARY
from corpus_store.vocabulary import Shape

from .units import Units
from .weighting import count_cells, ppmi

MIN_STEM = 3
MAX_ENDING = 3
PROFILED = 20_000
"""How many of the most frequent words get a profile of their neighbours, from which rules are learnt."""
MIN_PROFILE_COUNT = 10
WELL_ATTESTED = 200
"""Two forms this frequent stay apart if their neighbours differ, as those of "good" and "goods" do."""
MIN_RULE_SHARE = 0.015
"""A rule needs this share of the stems that the commonest rule has, and at least `MIN_RULE_STEMS`."""
MIN_RULE_STEMS = 12
MIN_RULE_LIKENESS = 0.6
"""Relative to the commonest rule: how alike the two forms' neighbours are, beyond chance."""
MIN_CLOSING = 0.75
"""Relative to any word: how often punctuation follows each form. Nouns reach it; verbs and modifiers do not."""
LETTER_ODDS = 2.0
"""What one letter of length counts for in the choice between two forms, against the logarithm of their counts."""

Rule = tuple[str, str]


@dataclass(frozen=True)
class Inflections:
    lemmas: np.ndarray
    """For each unit, the form that stands for it."""
    doubtful: np.ndarray
    """Pairs that look like forms of one word, with too little evidence to merge them: (pairs, 2)."""
    rules: list[Rule]


def find_inflections(units: Units, listed_rules: Collection[Rule] = ()) -> Inflections:
    """Group the inflected forms of each noun. `listed_rules` are pairs of endings that add to the learnt ones."""
    words = units.content & (units.shapes > Shape.NUMBER) & ~units.unspaced & (units.counts > 0)
    profiles = _Profiles(units, words)
    rules = _learn_rules(units, profiles)
    typical = max(rules.values(), default=0.0)
    rules = dict.fromkeys(listed_rules, typical) | rules
    found = list(_apply(rules, {units.texts[unit]: unit for unit in np.flatnonzero(words).tolist()}))
    pairs = np.array([pair for pair, _ in found], np.int32).reshape(-1, 2)
    expected = np.array([likeness for _, likeness in found])
    likeness = profiles.likeness(pairs)
    well_attested = units.counts[pairs].min(axis=1) >= WELL_ATTESTED
    # Names that differ in their ending are often two names, so they have to prove that they are one.
    is_name = units.shapes[pairs[:, 0]] == Shape.CAPITAL
    same = np.where(is_name, likeness > 0.8 * expected, ~well_attested | ~(likeness < 0.3 * expected))
    return Inflections(_lemmas(units, _one_stem_each(units, pairs[same])), pairs[~same], list(rules))


class _Profiles:
    """The nearest content words on each side of the most frequent words."""

    def __init__(self, units: Units, words: np.ndarray) -> None:
        top = np.argsort(-units.counts * words, kind="stable")[:PROFILED]
        self.words = top[words[top] & (units.counts[top] >= MIN_PROFILE_COUNT)]
        self.rows = np.full(len(words), -1, np.int32)
        self.rows[self.words] = np.arange(len(self.words))
        text = np.concatenate(units.blocks[:: 1 + len(units.blocks) // 5])
        closes = units.shapes[text[1:]] == Shape.PUNCTUATION
        uses = np.bincount(text, minlength=len(words)).clip(min=1)
        self.closing = np.bincount(text[:-1], closes, len(words)) / uses / closes.mean()
        rows = self.rows[text[words[text] | (text == BOUNDARY)]]
        left, right = (np.concatenate(side) for side in ((rows[:-1], rows[:-2]), (rows[1:], rows[2:])))
        known = (left >= 0) & (right >= 0)
        left, right, size = left[known], right[known], max(1, len(self.words))
        counts = count_cells(np.append(left, right), np.append(2 * right, 2 * left + 1), (size, 2 * size))
        self.vectors: sparse.csr_array = ppmi(counts, counts.sum(axis=0))

    def likeness(self, pairs: np.ndarray) -> np.ndarray:
        """Return the cosine of each pair of units, or NaN if one has no profile."""
        rows, cosines = self.rows[pairs], np.full(len(pairs), np.nan)
        known = (rows >= 0).all(axis=1)
        cosines[known] = self.vectors[rows[known, 0]].multiply(self.vectors[rows[known, 1]]).sum(axis=1)
        return cosines


def _learn_rules(units: Units, profiles: _Profiles) -> dict[Rule, float]:
    """Return the pairs of endings that inflect nouns, each with the median likeness of its two forms."""
    endings = defaultdict(list)
    for unit in profiles.words.tolist():
        text = units.texts[unit]
        for cut in range(max(MIN_STEM, len(text) - MAX_ENDING), len(text) + 1):
            endings[text[:cut]].append((text[cut:], unit))
    examples = defaultdict(list)
    for forms in endings.values():
        for (first, first_unit), (second, second_unit) in combinations(sorted(forms[:30]), 2):
            if first[:1] != second[:1] and (first + second).isalpha():
                examples[first, second].append((first_unit, second_unit))
    enough = max(MIN_RULE_STEMS, MIN_RULE_SHARE * max(map(len, examples.values()), default=0))
    rules, standard = {}, 0.0
    for rule in sorted((rule for rule in examples if len(examples[rule]) >= enough), key=lambda r: -len(examples[r])):
        pairs = np.array(examples[rule])
        if np.median(profiles.closing[pairs], axis=0).min() >= MIN_CLOSING:
            likeness = float(np.median(profiles.likeness(pairs)))
            excess = likeness - np.median(profiles.likeness(np.column_stack([pairs[:, 0], np.roll(pairs[:, 1], 1)])))
            standard = standard or excess
            if excess > 0 and excess >= MIN_RULE_LIKENESS * standard:
                rules[rule] = likeness
    return rules


def _apply(rules: dict[Rule, float], ids: dict[str, int]) -> Iterator[tuple[tuple[int, int], float]]:
    by_ending = defaultdict(list)
    for (first, second), likeness in rules.items():
        by_ending[max(first, second, key=len)].append((min(second, first, key=len), likeness))
    longest = max(map(len, by_ending), default=0)
    for text, unit in ids.items():
        for cut in range(max(1, len(text) - longest), len(text)):
            for ending, likeness in by_ending.get(text[cut:], ()):
                if cut + len(ending) >= MIN_STEM and (other := ids.get(text[:cut] + ending)) is not None:
                    yield (unit, other), likeness


def _one_stem_each(units: Units, pairs: np.ndarray) -> np.ndarray:
    """Of the words that a form adds letters to, keep the likeliest: "pines" is of "pine", and "blues" not of "blu"."""
    stems: dict[int, list[tuple[float, int]]] = defaultdict(list)
    for index, (form, stem) in enumerate(pairs.tolist()):
        if units.texts[form].startswith(units.texts[stem]):
            stems[form].append((np.log(units.counts[stem]) + LETTER_ODDS * len(units.texts[stem]), index))
    return np.delete(pairs, [index for rivals in stems.values() for _, index in sorted(rivals)[:-1]], axis=0)


def _lemmas(units: Units, pairs: np.ndarray) -> np.ndarray:
    """Point each form at its likeliest citation form: frequent, apt to open a sentence and, but for names, short."""
    lengths = np.fromiter(map(len, units.texts), np.int64, len(units.texts))
    merit = (
        np.log(units.counts + 10 * units.opening_counts + 0.5)
        - np.where(units.shapes == Shape.CAPITAL, 0.3, LETTER_ODDS) * lengths
    )
    lemmas = np.arange(len(lengths), dtype=np.int32)
    worse, better = np.where(merit[pairs[:, :1]] < merit[pairs[:, 1:]], pairs, pairs[:, ::-1]).T
    order = np.argsort(merit[better], kind="stable")
    lemmas[worse[order]] = better[order]  # The last write, the best, stays.
    for _ in range(2):
        lemmas = lemmas[lemmas]
    return lemmas
