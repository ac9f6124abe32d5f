"""The head word of a phrase, which often names its class: "olive oil", "Hudson River"."""

from functools import cache

import numpy as np
import regex

from corpus_store.vocabulary import Shape

from ..model import Model
from ..model.cues import AFTER, BEFORE

_ONE_WORD = regex.compile(r"\w+")


def find_head_side(model: Model) -> int:
    """Return the end of phrases that is-a cues more often make their class: English last, Thai first."""
    phrases = np.flatnonzero(model.edges[:, 0])
    owners, labels, weights = model.hypernyms.gather(phrases)
    first, last = weights @ (model.edges[phrases[owners]] == labels[:, None])
    return BEFORE if first > last else AFTER


def find_heads(model: Model, side: int) -> np.ndarray:
    """Return the head of each term, or 0. "Bank of England" and "deep-sea" have none that can be trusted."""
    lexicon, end = model.lexicon, 0 if side == BEFORE else -1
    function_words = {lexicon.texts[term] for term in np.flatnonzero(~lexicon.content).tolist()}

    @cache
    def common_reading(term: int) -> int:
        readings = lexicon.readings(lexicon.texts[term])
        return next((other for other in readings if lexicon.shapes[other] != Shape.CAPITAL), term)

    heads = np.zeros(len(lexicon), np.int64)
    for phrase in np.flatnonzero(lexicon.is_word(model.edges[: len(model.space), end])).tolist():
        words = lexicon.texts[phrase].split()
        if _ONE_WORD.fullmatch(words[end]) and function_words.isdisjoint(words):
            heads[phrase] = common_reading(int(model.edges[phrase, end]))
    return heads
