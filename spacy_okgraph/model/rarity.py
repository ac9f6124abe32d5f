"""Which terms are too rare to leave the knowledge base in a saved component or model."""

import numpy as np

from .lexicon import Lexicon

MIN_SAVED_COUNT = 5
"""A term seen less often may well be a private name or address."""


def first_rare_term(lexicon: Lexicon) -> int:
    """Terms are numbered by falling frequency, so this one and all after it are rare."""
    return 1 + int(np.count_nonzero(lexicon.counts[1:] >= MIN_SAVED_COUNT))
