"""Where terms share a sentence."""

from collections.abc import Sequence

import numpy as np

from corpus_store.counting import find, run_starts

from .examples import Example
from .model import Model
from .rows import spread

MAX_SENTENCES = 5000
"""How many of the rarest term's sentences are searched."""


def meetings(model: Model, examples: Sequence[Example]) -> np.ndarray:
    """Return where each example starts in the sentences that have them all, closest together first.

    The shape is (sentences, examples).
    """
    concordance = model.concordance
    rarest = min(range(len(examples)), key=lambda index: len(examples[index].first))
    anchors = examples[rarest].first[:: 1 + len(examples[rarest].first) // MAX_SENTENCES]
    sentences = concordance.sentences_at(anchors)
    starts, ends = concordance.sentence_bounds(sentences)
    owners, positions = spread(starts, ends - starts)
    found = np.full((len(anchors), len(examples)), -1)
    for column, example in enumerate(examples):
        # The index samples a very frequent term's positions, so a term is sought in the text itself.
        here = concordance.sequence[positions] == example.term if example.term else np.zeros(len(positions), bool)
        if example.nested or not example.term:
            here |= find(np.sort(example.first), positions) >= 0
        holders, places = owners[here], positions[here]
        nearest = np.lexsort((abs(places - anchors[holders]), holders))[run_starts(holders)]
        found[holders[nearest], column] = places[nearest]
    complete = np.flatnonzero((found >= 0).all(axis=1))
    complete = complete[np.argsort(np.ptp(found[complete], axis=1), kind="stable")]
    return found[complete[np.sort(np.unique(sentences[complete], return_index=True)[1])]]
