"""Two spellings of one word: "tumour" and "tumor", "haemorrhage" and "hemorrhage", "centre" and "center".

Candidates differ by one change that hardly alters the sound. Different words do too, but a writer uses both of
those and keeps to one spelling. So a change is learnt if the pairs that it makes are used alike, and yet seldom
share a passage.
"""

import re
from collections.abc import Iterator

import numpy as np

from corpus_store.vocabulary import Shape

from .usage import Usage, as_pairs

CHANGES = (
    (r"(?<=.)(.)\1(?=.)", r"\1"),
    (r"[ao](?=e.)|e(?=a.)|(?<=o)u(?=[^aeiou\n])", ""),
    (r"(?<=.)[sc](?=[aeiou])", "z"),
    (r"(?<=.)c(?=[eiy])", "s"),
    (r"c(?=.)", "k"),
    (r"(?<=.)y(?=.)", "i"),
    (r"ß", "ss"),
    (r"ph", "f"),
    (r"([lr])e$", r"e\1"),
)
"""A pattern and its replacement. One vowel for another is no such change: that inflects, as in "draw" and "drew"."""
MIN_LENGTH = 4
LONG_WORD = 7
"""Words of this length seldom differ by a learnt change and nothing else, unless they are one."""
ALIKE, VERY_ALIKE = 0.3, 0.55
"""The cosine of pairs that bear a change out, and of a pair that needs no others."""
WELL_ATTESTED = 8
"""The passages that each of two words needs before its use can speak against them, or for them alone."""
MIN_PAIRS, MIN_SHARE = 2, 0.25
"""A change is learnt from so many pairs that are used alike, if they are this share of its long words."""
MAX_SHARING, MAX_MEAN_SHARING = 0.3, 0.15
"""The share of the rarer spelling's passages that may have the other too: for one pair, and over a change's."""
MIN_NAME_WORDS = 3
"""Shorter names are other names if they are spelt otherwise: "Labour Party" and "Labor Party"."""


def spelling_variants(usage: Usage) -> np.ndarray:
    """Return the pairs of words, and of phrases, that are one but for their spelling: (pairs, 2)."""
    words = _word_variants(usage)
    return np.concatenate([words, as_pairs(_phrase_variants(usage, words))])


def _word_variants(usage: Usage) -> np.ndarray:
    words = {text: term for text, term in usage.terms(Shape.LOWER).items() if text.isalpha()}
    found = list(_respellings(words))
    pairs = as_pairs((words[word], words[other]) for word, other, _ in found)
    changes = np.unique([change for _, _, change in found], return_inverse=True)[1]
    lengths = as_pairs((len(word), len(other)) for word, other, _ in found)
    overlap, cosines = usage.overlap(pairs), usage.cosines(pairs)
    rarer = np.minimum(overlap.first, overlap.second)
    sharing = overlap.both / (rarer + 1)
    is_alike, is_long, is_attested = cosines >= ALIKE, lengths[:, 0] >= LONG_WORD, rarer >= WELL_ATTESTED

    def total(values: np.ndarray) -> np.ndarray:
        """Sum over all the pairs with the same change."""
        return np.asarray(np.bincount(changes, values)[changes])

    is_learnt = (
        (total(is_alike) >= MIN_PAIRS)
        & (total(is_alike) >= MIN_SHARE * total(is_long & (cosines != 0)))
        & (total(sharing * is_alike) <= MAX_MEAN_SHARING * total(is_alike))
    )
    follows_change = is_learnt & (is_alike | is_long & ~is_attested)
    keeps_length = lengths[:, 0] == lengths[:, 1]
    stands_alone = keeps_length & is_attested & (cosines >= VERY_ALIKE) & (sharing <= MAX_SHARING)
    return np.asarray(pairs[(follows_change | stands_alone) & ~usage.are_listed(pairs)])


def _respellings(words: dict[str, int]) -> Iterator[tuple[str, str, str]]:
    """Yield each word, another that one change makes of it, and the change with the letter that follows it."""
    text = "\n".join(["", *(word for word in words if len(word) >= MIN_LENGTH), ""])
    for pattern, replacement in CHANGES:
        for match in re.finditer(pattern, text, re.MULTILINE):
            start, end = match.span()
            before, after = text[text.rfind("\n", 0, start) + 1 : start], text[end : text.find("\n", start)]
            new = match.expand(replacement) if match.lastindex else replacement
            if before + new + after in words:
                following = "" if match.lastindex else after[:1]
                yield before + match[0] + after, before + new + after, f"{match[0]}>{new} {following}"


def _phrase_variants(usage: Usage, words: np.ndarray) -> Iterator[tuple[int, int]]:
    """Pair each phrase that has the rarer spelling of a word with the same phrase in the usual one."""
    usual = {usage.texts[max(pair)]: usage.texts[min(pair)] for pair in words.tolist()}
    for shape, min_words in ((Shape.LOWER, 2), (Shape.CAPITAL, MIN_NAME_WORDS)):
        phrases = {text.lower(): term for text, term in usage.terms(shape).items() if text.count(" ") + 1 >= min_words}
        for text, term in phrases.items():
            parts = text.split()
            if not usual.keys().isdisjoint(parts) and (other := phrases.get(" ".join(map(usual.get, parts, parts)))):
                yield term, other
