"""Names that stand for one thing: "Ada Lovelace" and "Lovelace", "European Union" and "EU"."""

from collections.abc import Sequence

import numpy as np

from corpus_store.abbreviations import Abbreviation

from ...model.concordance import Concordance
from ...model.lexicon import Lexicon
from ...model.rows import Rows
from .abbreviations import abbreviated_terms
from .initials import initialled_names
from .joining import join_names
from .names import shortened_names
from .usage import Usage

MIN_INFLECTED_COSINE = 0.3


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
    usage = Usage(lexicon, concordance, vectors, partners)
    shortenings = [
        *abbreviated_terms(usage, abbreviations),
        *initialled_names(usage),
        *shortened_names(usage, edges),
    ]
    return join_names(usage.texts, shortenings, _same_names(usage, inflected))


def _same_names(usage: Usage, inflected: np.ndarray) -> np.ndarray:
    """Keep the pairs that are used alike and share a passage, as "Matthew" and "Matthews" need not."""
    alike = inflected[(usage.cosines(inflected) >= MIN_INFLECTED_COSINE) & ~usage.are_listed(inflected)]
    return np.asarray(alike[usage.overlap(alike).both > 0])
