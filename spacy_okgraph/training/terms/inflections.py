"""Inflection of nouns, learnt from the corpus: pairs of endings that many stems share with no change of meaning."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import combinations, product

import numpy as np
from Stemmer import Stemmer

from corpus_store.counting import pack
from corpus_store.vocabulary import Shape

from ...hints import Hints, ordered_pairs
from .function_words import closing_rates
from .text import Text
from .units import commonest
from .usage import ALIKE, Comparison
from .variants import representatives

MIN_STEM = 3
MAX_ENDING = 3
COMMON_WORDS, MIN_COUNT = 20_000, 10
"""Rules are learnt from this many of the commonest words, if they are this frequent."""
MIN_RULE_SHARE = 0.015
"""A rule needs this share of the stems that the commonest rule has, and at least `MIN_RULE_STEMS`."""
MIN_RULE_STEMS, MIN_TESTED_STEMS = 12, 6
MIN_RULE_LIKENESS = 0.67
"""Relative to the commonest rule: how alike the two forms of most stems are used."""
MIN_STANDARD = 0.3
"""If even the commonest rule relates less alike forms than this, the language may have no inflection."""
MIN_CLOSING = 0.75
"""Relative to any word: how often punctuation follows each form. Nouns reach it; verbs and modifiers do not."""
PRIORS = NOUN_PRIOR, _, NAME_PRIOR = 0.9, 0.6, 0.2
"""The chance that a rule relates forms of one word, before the corpus is asked, if none, one or both are names.

Names that end differently are often two names.
"""
OPENING_WEIGHT = 10
MIN_CITED_SHARE = 0.01
"""A form that is rarer than this, beside the commonest, may be a slip or another word, and is not cited."""
LETTER_ODDS, LESSER_LETTER_ODDS = 2.0, (0.3, 1.0)
"""What one letter of length counts for in the choice between two forms, against the logarithm of their counts.

It counts less in a name, and in a word with cases.
"""

Rule = tuple[str, str]
_STEMMER, _ARTICLE = -2, -1
"""The numbers of two rules that are no pairs of endings."""
_ACCENTS = re.compile("[\u0300-\u036f]")


@dataclass(frozen=True)
class Inflections:
    lemmas: np.ndarray
    """For each unit, the form that stands for it."""
    doubtful: np.ndarray
    """Pairs that look like forms of one name, with too little evidence to merge them: (pairs, 2)."""
    rules: list[Rule]


def find_inflections(
    text: Text, forms: np.ndarray, names: np.ndarray, hints: Hints, articles: Collection[str] = ()
) -> Inflections:
    """Group the `forms` of each noun. Learnt endings, hinted ones, articles and a stemmer only propose pairs."""
    listed = ordered_pairs(hints.endings)
    units, counts = text.units, text.form_counts(forms)
    may_be_noun = units.words & ~units.unspaced & (counts > 0)
    if (may_be_noun & (units.shapes == Shape.CAPITAL) & ~names).any():  # Then every noun has a capital.
        may_be_noun &= units.shapes == Shape.CAPITAL
    ranked = np.flatnonzero(may_be_noun)
    ranked = ranked[np.argsort(-counts[ranked], kind="stable")]
    words = {units.texts[unit]: unit for unit in ranked.tolist()}
    common = ranked[counts[ranked] >= MIN_COUNT][:COMMON_WORDS]
    rules = list(dict.fromkeys([*listed, *_frequent_rules(text, common)]))
    proposed = [*_apply(rules, words), *_with_articles(articles, words), *_same_stems(hints.stemmer, words)]
    found = np.array(proposed, np.int32).reshape(-1, 4)
    found = found[np.argsort(found[:, 2], kind="stable")]
    found = found[np.unique(pack(found[:, 0], found[:, 1]), return_index=True)[1]]  # A pair counts for its first rule.
    pairs, numbers, mutated = found[:, :2], found[:, 2], found[:, 3]

    is_hinted = numbers < len(listed)
    is_valid, alike = _judge(Comparison(text, forms, pairs), numbers, mutated, is_hinted, names[pairs].sum(axis=1))
    lemmas = citation_forms(text, forms, names, _one_stem_each(text, counts, pairs[is_valid & alike]), articles)
    may_be_names = (units.shapes[pairs] != Shape.LOWER).all(axis=1)
    valid_rules = sorted({*range(len(listed)), *numbers[is_valid & (numbers >= 0) & (mutated == 0)].tolist()})
    return Inflections(
        lemmas[forms], pairs[is_valid & ~alike & may_be_names], [rules[number] for number in valid_rules]
    )


def _judge(
    comparison: Comparison, numbers: np.ndarray, mutated: np.ndarray, is_hinted: np.ndarray, name_counts: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return whether each pair's rule is an inflection, and whether its forms are used as that rule's others are."""
    kinds = 2 * (numbers - _STEMMER) + mutated
    doubts = np.where(numbers == _STEMMER, name_counts.clip(max=1), name_counts)
    medians = comparison.median_likeness(np.where(doubts > 1, -1, kinds), kinds.max(initial=0) + 1, MIN_TESTED_STEMS)
    commonest_kind = np.bincount(kinds, comparison.testable, len(medians)).argmax()
    standard = np.clip(np.nan_to_num(medians[commonest_kind], nan=ALIKE), MIN_STANDARD, ALIKE)
    # The cases of a noun may have little context in common. Then context cannot speak against a hinted rule.
    expected = np.where(is_hinted, np.fmin(standard, medians[kinds]).clip(min=0), standard)
    alike = comparison.are_alike(3 * kinds + name_counts, np.take(PRIORS, doubts), name_counts > 0, expected)
    return is_hinted | (medians[kinds] >= MIN_RULE_LIKENESS * standard), alike


def citation_forms(
    text: Text, forms: np.ndarray, names: np.ndarray, pairs: np.ndarray, articles: Collection[str] = ()
) -> np.ndarray:
    """Group the forms that `pairs` relate, and point each at the one to cite.

    That one is frequent, apt to open a sentence and, unless it may be a name, short.
    """
    units = text.units
    counts = text.form_counts(forms)
    uses = counts + OPENING_WEIGHT * np.bincount(forms, text.opening_counts(), len(forms))
    groups = representatives(pairs, uses)
    lengths = np.fromiter(map(len, units.key_ids), np.int64, len(units.key_ids))[units.keys]
    for article in articles:
        lengths -= len(article) * np.array([spelling.startswith(article) for spelling in units.texts])
    may_be_name = (names | (units.shapes == Shape.CASELESS))[groups]
    has_cases = np.bincount(groups, counts > 0)[groups] > 2
    merits = np.log(uses + 0.5) - np.select([may_be_name, has_cases], LESSER_LETTER_ODDS, LETTER_ODDS) * lengths
    return commonest(groups, np.where(counts >= MIN_CITED_SHARE * counts[commonest(groups, counts)], merits, -np.inf))


def _frequent_rules(text: Text, common: np.ndarray) -> list[Rule]:
    """Return the pairs of endings that many of the `common` words take, where both forms stand like nouns."""
    endings = defaultdict(list)
    for unit in common.tolist():
        word = text.units.texts[unit]
        for cut in range(max(MIN_STEM, len(word) - MAX_ENDING), len(word) + 1):
            endings[word[:cut]].append((word[cut:], unit))
    examples = defaultdict(list)
    for forms in endings.values():
        for (first, first_unit), (second, second_unit) in combinations(sorted(forms[:30]), 2):
            if first[:1] != second[:1] and (first + second).isalpha():
                examples[first, second].append((first_unit, second_unit))
    enough = max(MIN_RULE_STEMS, MIN_RULE_SHARE * max(map(len, examples.values()), default=0))
    closing = closing_rates(text)
    words = {text.units.texts[unit].lower() for unit in common.tolist() if len(text.units.texts[unit]) >= MIN_STEM}
    frequent = sorted((rule for rule in examples if len(examples[rule]) >= enough), key=lambda r: -len(examples[r]))
    of_nouns = [rule for rule in frequent if np.median(closing[np.array(examples[rule])], axis=0).min() >= MIN_CLOSING]
    return [rule for rule in of_nouns if words.isdisjoint(rule)]  # An ending that is a word makes compounds.


def _apply(rules: list[Rule], words: dict[str, int]) -> Iterator[tuple[int, int, int, bool]]:
    """Yield the pairs of words that a rule relates, the one with the longer ending first.

    Each comes with the rule's number, and with whether the stem's accents differ, as in "Städte" and "Stadt".
    """
    by_ending = defaultdict(list)
    for number, rule in enumerate(rules):
        shorter, longer = sorted(rule, key=len)
        by_ending[longer].append((shorter, number))
    longest = max(map(len, by_ending), default=0)
    bare = {_without_accents(word): unit for word, unit in reversed(words.items())}
    for word, unit in words.items():
        for cut in range(max(1, len(word) - longest), len(word)):
            for ending, number in by_ending.get(word[cut:], ()):
                if len(sought := word[:cut] + ending) < MIN_STEM:
                    continue
                if (other := words.get(sought)) is not None:
                    yield unit, other, number, False
                elif (other := bare.get(_without_accents(sought), unit)) != unit:
                    yield unit, other, number, True


def _without_accents(word: str) -> str:
    return word if word.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFD", word))


def _with_articles(articles: Collection[str], words: dict[str, int]) -> Iterator[tuple[int, int, int, bool]]:
    for article, (word, unit) in product(articles, words.items()):
        if article + word in words:
            yield words[article + word], unit, _ARTICLE, False


def _same_stems(algorithm: str, words: dict[str, int]) -> Iterator[tuple[int, int, int, bool]]:
    """Pair each word with the first that has its stem and its letter case."""
    firsts: dict[tuple[str, bool], int] = {}
    stems = Stemmer(algorithm, 0).stemWords([word.lower() for word in words]) if algorithm else ()
    for stem, (word, unit) in zip(stems, words.items(), strict=False):
        if len(stem) >= MIN_STEM and (first := firsts.setdefault((stem, word.islower()), unit)) != unit:
            yield unit, first, _STEMMER, False


def _one_stem_each(text: Text, counts: np.ndarray, pairs: np.ndarray) -> np.ndarray:
    """Of the words that a form adds letters to, keep the likeliest: "pines" is of "pine", and not of "pin"."""
    texts = text.units.texts
    stems: dict[int, list[tuple[float, int]]] = defaultdict(list)
    for index, (form, stem) in enumerate(pairs.tolist()):
        if texts[form].startswith(texts[stem]):
            stems[form].append((np.log(counts[stem]) + LETTER_ODDS * len(texts[stem]), index))
    return np.delete(pairs, [index for rivals in stems.values() for _, index in sorted(rivals)[:-1]], axis=0)
