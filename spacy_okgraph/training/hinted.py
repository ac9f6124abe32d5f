"""The patterns of a cue file, as hashes of the corpus's terms."""

import warnings

import numpy as np

from ..errors import UnknownTermWarning
from ..hints import Hints
from ..model.cues import AFTER, BEFORE
from ..model.lexicon import Lexicon
from ..model.patterns import infix_hashes

SIDES = {"L": BEFORE, "M": AFTER}


def hinted_patterns(lexicon: Lexicon, hints: Hints, built_in: Hints) -> tuple[list[int], list[int]]:
    """Return the hashes of the separators, and of the is-a cues as they read from the member towards the label.

    Warn of the user's own entries that have a token which the corpus lacks.
    """
    separators = {entry: _hash(lexicon, entry.split(), 0) for entry in hints.separators}
    is_a = {}
    for entry in hints.is_a:
        first, *words, _ = entry.split()
        is_a[entry] = _hash(lexicon, words[:: SIDES[first]], SIDES[first])
    lacking = [entry for entry, hash_ in (separators | is_a).items() if hash_ is None]
    if unused := [entry for entry in lacking if entry not in (*built_in.separators, *built_in.is_a)]:
        message = f"The corpus lacks a token of these cues, so they go unused: {', '.join(map(repr, unused))}."
        warnings.warn(message, UnknownTermWarning, stacklevel=2)
    return _known(separators), _known(is_a)


def _hash(lexicon: Lexicon, words: list[str], salt: int) -> int | None:
    terms = [term for word in words for term in lexicon.readings(word)[:1]]
    return int(infix_hashes(np.array([[*terms, 0]], np.int32), salt)[0, -1]) if len(terms) == len(words) else None


def _known(hashes: dict[str, int | None]) -> list[int]:
    return [hash_ for hash_ in hashes.values() if hash_ is not None]
