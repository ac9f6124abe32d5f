"""Ways of writing one form of a word: in another letter case, without optional letters, or with "ize" for "ise"."""

import numpy as np

from corpus_store.counting import pack
from corpus_store.vocabulary import Shape

from ...hints import Hints
from ...model.respelling import HINTED, respellings
from .casing import cases_of
from .text import Text
from .units import commonest
from .usage import MIN_MENTIONS, Comparison

CASE_PRIOR, LETTERS_PRIOR = 0.6, 0.9
"""The chance that two spellings are one word, before the corpus is asked."""
LOWER_CASE_ODDS = 3
"""A word that is written both ways is cited in lower case, unless its capital is so many times commoner."""
MIN_LENGTH = 5
MIN_PAIRS, MIN_LIKENESS = 3, 0.6
"""A change of spelling is learnt from so many pairs of words, if most are used so much alike."""

_CASE, _LETTERS, _LISTED = range(3)
"""The rules that relate spellings. Each learnt change is a further one."""


def same_case_forms(text: Text) -> np.ndarray:
    """Map each unit to the commonest with its letters and its case: "Guinea Bissau" to "Guinea-Bissau"."""
    units = text.units
    groups = pack(units.exact_keys, 2 * cases_of(units.texts) + units.function)
    forms = commonest(np.unique(groups, return_inverse=True)[1], text.counts())
    return np.where(units.keys == 0, np.arange(len(units), dtype=np.int32), forms)


def merge_variants(text: Text, hints: Hints) -> np.ndarray:
    """Map each unit to the usual spelling of its form."""
    units, forms = text.units, same_case_forms(text)
    counts = text.form_counts(forms)
    usual = np.where(units.keys == 0, forms, commonest(units.keys, counts))
    rarer = np.flatnonzero((forms == np.arange(len(units))) & (usual != forms))
    is_sure = (counts[rarer] < MIN_MENTIONS) | units.function[rarer] & units.function[usual[rarer]]
    tested = rarer[~is_sure & ~units.function[rarer] & ~units.function[usual[rarer]]]
    respelt, changes = _respelt(text, counts, hints)
    pairs = np.vstack([np.column_stack([tested, usual[tested]]), respelt])
    rules = np.append(np.where(units.exact_keys[tested] == units.exact_keys[usual[tested]], _CASE, _LETTERS), changes)

    comparison = Comparison(text, forms, pairs)
    likeness = comparison.median_likeness(rules, rules.max(initial=0) + 1, MIN_PAIRS)
    is_valid = (rules <= _LISTED) | (likeness[rules] >= MIN_LIKENESS)
    priors = np.where(rules == _CASE, CASE_PRIOR, LETTERS_PRIOR)
    pairs = pairs[is_valid & comparison.are_alike(rules, priors, of_names=rules == _CASE)]
    sure = np.column_stack([rarer[is_sure], usual[rarer[is_sure]]])
    groups = representatives(np.vstack([sure, pairs]), counts + 0.5 * (usual == forms))
    return commonest(groups, counts * np.where(units.shapes == Shape.LOWER, LOWER_CASE_ODDS, 1))[forms]


def representatives(pairs: np.ndarray, merits: np.ndarray) -> np.ndarray:
    """Point each item at the best that it is paired with, if that is better than itself, and so on from there."""
    best = np.arange(len(merits), dtype=np.int32)
    pairs = np.sort(pairs, axis=1)
    worse, better = np.where(merits[pairs[:, :1]] < merits[pairs[:, 1:]], pairs, pairs[:, ::-1]).T
    order = np.argsort(merits[better], kind="stable")
    best[worse[order]] = better[order]  # The last write, the best, stays.
    while (best[best] != best).any():
        best = best[best]
    return best


def _respelt(text: Text, counts: np.ndarray, hints: Hints) -> tuple[np.ndarray, np.ndarray]:
    """Return the pairs of words in lower case that one change of spelling relates, and the rule of each."""
    units = text.units
    plain = np.flatnonzero((units.shapes == Shape.LOWER) & ~units.function & (counts > 0)).tolist()
    words = {units.texts[unit]: unit for unit in plain}
    rules = {HINTED: _LISTED}
    found = {
        (words[first], words[second]): rules.setdefault(change, _LISTED + len(rules))
        for first, second, change in reversed(list(respellings(words, hints)))
        if len(first) >= MIN_LENGTH
    }
    return np.array(list(found), np.int32).reshape(-1, 2), np.array(list(found.values()), np.int32)
