"""The head word of a phrase, which often names its class: "olive oil", "Hudson River"."""

import numpy as np

from .cues import AFTER, BEFORE
from .lexicon import Lexicon
from .space import Space

PHRASES = 5_000
MIN_STANDARD_ERRORS = 2
"""Heads are taken to come last unless the evidence against it is this strong."""


def find_head_side(lexicon: Lexicon, edges: np.ndarray, vectors: Space | np.ndarray) -> int:
    """Return the end of common nouns' phrases that is used more like the whole: English last, Thai first."""
    ends = edges[: len(vectors)]
    is_known = ((ends > 0) & (ends < len(vectors))).all(axis=1)
    phrases = np.flatnonzero(is_known & ~lexicon.names[: len(vectors)])[:PHRASES]
    if len(phrases) < 2:
        return AFTER
    leads = (vectors[phrases] * (vectors[edges[phrases, 0]] - vectors[edges[phrases, 1]])).sum(axis=1)
    return BEFORE if leads.sum() > MIN_STANDARD_ERRORS * np.sqrt(len(leads)) * leads.std(ddof=1) else AFTER


def heads_on(side: int, edges: np.ndarray) -> np.ndarray:
    """Return each term's word on one side, or `BOUNDARY`. A closed compound has its head last in any language."""
    return edges[:, 1] if side == AFTER else np.where(edges[:, 0], edges[:, 0], edges[:, 1])
