"""Words such as "Mr", which have a capital and stand before members, yet make no other name of them."""

import numpy as np

from corpus_store.counting import Counts

from ....model import Model

MIN_SHARE, MIN_MEMBERS = 0.2, 2
"""A title stands before this share of the average member's uses, and before so many members."""


def find_titles(model: Model, members: np.ndarray) -> np.ndarray:
    """Return the titles of some terms, which may have been mined into phrases with them."""
    lexicon, shares, users = model.lexicon, np.zeros(len(model.lexicon)), np.zeros(len(model.lexicon))
    phrases = np.flatnonzero(np.isin(model.edges[:, 1], members) & (np.diff(model.nesting.offsets) == 2))
    for member in members:
        before = model.concordance.sequence[model.concordance.mentions(member[None])[1] - 1]
        own = phrases[model.edges[phrases, 1] == member]
        uses = Counts.of(np.append(before, model.edges[own, 0]), np.append(np.ones(len(before)), lexicon.counts[own]))
        shares[uses.keys] += uses.totals / max(1, model.uses[member]) / len(members)
        users[uses.keys] += 1
    return np.flatnonzero((shares >= MIN_SHARE) & (users >= MIN_MEMBERS) & lexicon.names)
