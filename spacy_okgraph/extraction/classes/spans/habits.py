"""How words stand in phrases, whatever they mean."""

from typing import NamedTuple

import numpy as np

from corpus_store.vocabulary import Shape

from ....model import Model
from ....model.cues import AFTER

STRETCHES, STRETCH = 200, 10_000
"""So many stretches of the corpus are read, of so many terms."""


class Habits(NamedTuple):
    """The shares of each word's uses."""

    closes: np.ndarray
    opens: np.ndarray
    """With no content word on the side where a phrase has its head, and with none on the other."""
    joins_names: np.ndarray
    follows_article: np.ndarray


def measure_habits(model: Model, rows: np.ndarray, size: int) -> Habits:
    """`rows` gives each term its place among `size` results. A word that is never seen gets the usual shares."""
    lexicon, sequence = model.lexicon, model.concordance.sequence
    stretches = np.array_split(sequence, 1 + len(sequence) // STRETCH)
    tokens = model.nesting.flatten(np.concatenate(stretches[:: 1 + len(stretches) // STRETCHES]))[1]
    owners, is_word, is_name = rows[tokens[1:-1]], lexicon.is_word(tokens), lexicon.names[tokens]
    article = np.argmax(~lexicon.content & (lexicon.shapes > Shape.NUMBER))
    closes, opens = (~is_word[2:], ~is_word[:-2])[:: 1 if model.head_side == AFTER else -1]
    kinds = (closes, 0.55), (opens, 0.55), (is_name[:-2] & is_name[2:], 0.02), (tokens[:-2] == article, 0.0)
    totals = np.bincount(owners, minlength=size) + 1
    return Habits(*((np.bincount(owners, hits, size) + usual) / totals for hits, usual in kinds))
