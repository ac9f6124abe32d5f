"""Names that stand for one thing: "Ada Lovelace" and "Lovelace", "European Union" and "EU"."""

import re
from collections.abc import Sequence

import numpy as np

from corpus_store.abbreviations import Abbreviation
from corpus_store.counting import find, pack, unpack
from corpus_store.vocabulary import Shape

from ..model.concordance import Concordance
from ..model.lexicon import Lexicon
from ..model.rows import Rows
from .similarity import cosines

MENTIONS = 30
COMMON_WORD = 5
MIN_COSINE = 0.3
LISTED_TOGETHER = 0.4
"""Names that are list partners of this weight are two things."""

_INITIAL = re.compile(r" \w\.(?= )")


def find_variants(
    lexicon: Lexicon,
    concordance: Concordance,
    vectors: np.ndarray,
    edges: np.ndarray,
    partners: Rows,
    inflected: np.ndarray,
    abbreviations: Sequence[Abbreviation],
) -> Rows:
    """Return the variants of each term. `inflected` holds pairs of names that differ only in an ending."""
    inflected = inflected[cosines(vectors, *inflected.T) >= MIN_COSINE]
    pairs = np.concatenate(
        [_short_forms(lexicon, concordance, vectors, edges), _without_initials(lexicon, edges), inflected]
    )
    owners, listed, weights = partners.gather(np.unique(pairs[:, 0]))
    rivals = np.sort(pack(np.unique(pairs[:, 0])[owners], listed)[weights >= LISTED_TOGETHER])
    pairs = pairs[find(rivals, pack(*pairs.T)) < 0]
    pairs = np.concatenate([pairs, _abbreviations(lexicon, abbreviations)])
    first, second = unpack(np.unique(np.append(pack(*pairs.T), pack(*pairs.T[::-1]))))
    other = first != second
    return Rows.build(len(lexicon), first[other], second[other], np.ones(other.sum()))


def _short_forms(lexicon: Lexicon, concordance: Concordance, vectors: np.ndarray, edges: np.ndarray) -> np.ndarray:
    """Pair names with their first or last word, if the name is that word's main use and they share documents.

    A name that adds a common word, as "South Sudan" does, is often another thing, and has more to prove.
    """
    names = np.flatnonzero((edges[:, 0] > 0) & (lexicon.shapes >= Shape.CAPITAL) & (lexicon.counts > 0))
    full, short, rest = np.tile(names, 2), edges[names].T.ravel(), edges[names].T[::-1].ravel()
    dominance = lexicon.counts[full] / np.bincount(short, lexicon.counts[full])[short]
    cosine = cosines(vectors, full, short)
    plausible = (lexicon.shapes[short] == lexicon.shapes[full]) & (cosine >= MIN_COSINE) & (dominance >= 0.25)
    full, short, rest, dominance, cosine = (values[plausible] for values in (full, short, rest, dominance, cosine))
    escort = np.minimum(_escort(concordance, full, short), _escort(concordance, short, full))
    proper = [term for term in np.unique(rest).tolist() if _is_proper(lexicon, term)]
    lenient = (escort >= 0.25) | (dominance >= 0.5) & (cosine >= 0.5)
    strict = (escort >= 0.55) & (dominance >= 0.7) | (short == edges[full, 0]) & (cosine >= 0.75)
    return np.column_stack([full, short])[np.where(np.isin(rest, proper), lenient, strict)]


def _without_initials(lexicon: Lexicon, edges: np.ndarray) -> np.ndarray:
    """Pair names that have middle initials with the same names without them."""
    names = np.flatnonzero((edges[:, 0] > 0) & (lexicon.shapes == Shape.CAPITAL)).tolist()
    ids = {lexicon.texts[name]: name for name in names}
    pairs = [(name, ids.get(_INITIAL.sub("", text), name)) for text, name in ids.items() if "." in text]
    return np.array(pairs, np.int64).reshape(-1, 2)


def _is_proper(lexicon: Lexicon, term: int) -> bool:
    """Whether a word is capitalised, and seldom written otherwise."""
    common = (lexicon.counts[r] for r in lexicon.readings(lexicon.texts[term]) if lexicon.shapes[r] != Shape.CAPITAL)
    return bool(lexicon.shapes[term] == Shape.CAPITAL and sum(common) < COMMON_WORD)


def _escort(concordance: Concordance, terms: np.ndarray, escorts: np.ndarray) -> np.ndarray:
    """Return the share of each term's mentions whose document also has its escort."""
    distinct = np.unique(escorts)
    owners, positions = concordance.mentions(distinct, 50 * MENTIONS)
    present = np.unique(pack(distinct[owners], concordance.documents_at(positions)))
    owners, positions = concordance.mentions(terms, MENTIONS)
    found = find(present, pack(escorts[owners], concordance.documents_at(positions))) >= 0
    return np.bincount(owners, found, len(terms)) / np.bincount(owners, minlength=len(terms)).clip(min=1)


def _abbreviations(lexicon: Lexicon, abbreviations: Sequence[Abbreviation]) -> np.ndarray:
    """Pair the short and long forms that are both terms."""
    pairs = [
        (short, long)
        for abbreviation in abbreviations
        for short in lexicon.readings(abbreviation.short)
        if lexicon.texts[short] == abbreviation.short
        for long in lexicon.readings(abbreviation.long)
    ]
    return np.array(pairs, np.int64).reshape(-1, 2)
