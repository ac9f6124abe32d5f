"""The heads of compounds that are written as one word, as "Hauptstadt" is a kind of "Stadt"."""

import numpy as np

from ..model.lexicon import Lexicon
from .similarity import cosines

WORDS, HEADS = 100_000, 10_000
"""So many of the commonest terms are looked at, and so many may be heads."""
MIN_MODIFIER, MIN_HEAD, MAX_LINK = 3, 4, 2
"""In letters. A link is what joins the two, like the "s" of "Amtssprache"."""
MIN_COMPOUNDS, MIN_MEAN_COSINE = 5, 0.2
"""A head ends so many words that are used so much like it, as "pet" does not."""


def with_closed_heads(lexicon: Lexicon, edges: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    """Return `edges` with the head of each closed compound as its last word."""
    words, heads = _splits(lexicon, min(WORDS, len(vectors))).T
    likeness = cosines(vectors, words, heads)
    sizes, totals = np.bincount(heads)[heads], np.bincount(heads, likeness)[heads]
    is_compound = (
        (sizes >= MIN_COMPOUNDS) & (totals >= MIN_MEAN_COSINE * sizes) & (likeness > 0) & (edges[words, 0] == 0)
    )
    edges = edges.copy()
    edges[words[is_compound], 1] = heads[is_compound]
    return edges


def _splits(lexicon: Lexicon, size: int) -> np.ndarray:
    """Pair common nouns among the first `size` terms with the commoner ones that end them: (pairs, 2)."""
    spelt = lexicon.spelling_terms[: lexicon.spelling_terms.searchsorted(size)]
    is_noun = (lexicon.is_word(spelt) & ~lexicon.names[spelt]).tolist()
    rows = list(zip(map(str.lower, lexicon.spellings.head(len(spelt))), spelt.tolist(), is_noun, strict=False))[::-1]
    known = {word for word, _, _ in rows if len(word) >= MIN_MODIFIER}
    heads = {word: term for word, term, noun in rows if noun and term < HEADS and lexicon.inflected[term]}
    found = {}
    for word, term, noun in rows:
        for cut in range(MIN_MODIFIER, len(word) - MIN_HEAD + 1) if noun and word.isalpha() else ():
            if heads.get(word[cut:], term) < term and any(word[: cut - link] in known for link in range(MAX_LINK + 1)):
                found[term] = heads[word[cut:]]
                break
    return np.array(list(found.items()), np.int32).reshape(-1, 2)
