"""The head words that can be trusted to name the class of a phrase."""

from functools import cache

import numpy as np
import regex

from ..model import Model
from ..model.cues import BEFORE

_ONE_WORD = regex.compile(r"\w+")


def find_heads(model: Model) -> np.ndarray:
    """Return the head of each term, or 0. "Bank of England" and "deep-sea" have none that can be trusted."""
    lexicon, end = model.lexicon, 0 if model.head_side == BEFORE else -1
    function_words = {lexicon.texts[term] for term in np.flatnonzero(~lexicon.content).tolist()}

    @cache
    def common_reading(term: int) -> int:
        readings = lexicon.readings(lexicon.texts[term])
        return next((other for other in readings if not lexicon.names[other]), term)

    heads = np.zeros(len(lexicon), np.int64)
    for phrase in np.flatnonzero(lexicon.is_word(model.edges[: len(model.space), end])).tolist():
        words = lexicon.texts[phrase].split()
        if _ONE_WORD.fullmatch(words[end]) and function_words.isdisjoint(words):
            heads[phrase] = common_reading(int(model.edges[phrase, end]))
    return heads
