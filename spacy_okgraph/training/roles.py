"""Measure how terms are used."""

import numpy as np

from corpus_store.counting import pack
from corpus_store.vocabulary import Shape

from ..model.concordance import Concordance
from ..model.lexicon import Lexicon
from ..model.roles import Roles
from ..model.rows import Rows

MENTIONS = 150
BATCH = 500_000


def measure_roles(lexicon: Lexicon, concordance: Concordance, hypernyms: Rows, head_side: int) -> Roles:
    size = len(lexicon)
    as_label = np.bincount(hypernyms.columns, hypernyms.values.clip(max=1), size)
    modifying, modified, attached = np.zeros((3, size), np.float16)
    for terms in concordance.batches(np.arange(size), MENTIONS, BATCH):
        owners, positions = concordance.mentions(terms, MENTIONS)
        before, after = concordance.around(positions, 1).T
        outer, inner = (before, after)[::head_side]
        read, most = np.bincount(owners, minlength=len(terms)), np.zeros(len(terms))
        modifying[terms] = (np.bincount(owners, lexicon.content[inner], len(terms)) + 1) / (read + 2)
        is_head = lexicon.is_word(outer) & ~lexicon.content[inner]
        modified[terms] = (np.bincount(owners, is_head, len(terms)) + 1) / (read + 4)
        np.maximum.at(most, owners, habits(lexicon, owners, after))
        attached[terms] = most + 1 / (read + 5)
    return Roles(as_label.astype(np.float32), modifying, modified, attached)


def habits(lexicon: Lexicon, owners: np.ndarray, neighbours: np.ndarray) -> np.ndarray:
    """For each mention whose neighbour is a function word, return the share of its owner's mentions that have it."""
    some = np.flatnonzero(~lexicon.content[neighbours] & (lexicon.shapes[neighbours] > Shape.NUMBER))
    _, cells, sizes = np.unique(pack(owners[some], neighbours[some]), return_inverse=True, return_counts=True)
    shares = np.zeros(len(owners))
    shares[some] = sizes[cells] / (np.bincount(owners)[owners[some]] + 4)
    return shares
