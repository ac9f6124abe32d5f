"""Find the sentences of many pairs of terms at once."""

import numpy as np

from corpus_store.counting import find, pack

from ..model import Model

REACH = 16
"""Terms further apart than this do not meet."""
MENTIONS = 1500
"""How many mentions of a pair's rarer term are read."""
BATCH = 100_000
CLOSE = 9
"""How far apart two terms may be for a word between them to name their relation."""
BESIDE = 3
"""The same for a word before both, which may be as far from the first."""


def meet(model: Model, subjects: np.ndarray, objects: np.ndarray) -> np.ndarray:
    """Return the subject's and the object's position wherever one of the pairs meets: (2, meetings)."""
    concordance = model.concordance
    steps = np.concatenate([-np.arange(1, REACH + 1), np.arange(1, REACH + 1)])
    found = [np.zeros((2, 0), np.int64)]
    for order in (1, -1):
        rare, common = (subjects, objects)[::order]
        wanted = np.unique(pack(rare, common)[rare > common])  # Ids rise with rarity.
        sought = np.zeros(len(model.lexicon), bool)
        sought[common] = True
        for batch in concordance.batches(np.unique(wanted >> 32), MENTIONS, BATCH):
            owners, positions = concordance.mentions(batch, MENTIONS)
            window = concordance.around(positions, REACH)
            rows, columns = np.nonzero(sought[window])
            hit = find(wanted, pack(batch[owners[rows]], window[rows, columns])) >= 0
            here = positions[rows[hit]]
            found.append(np.stack([here, here + steps[columns[hit]]])[::order])
    return np.hstack(found)


def worded_with(model: Model, places: np.ndarray, cue: int) -> np.ndarray:
    """Mark the meetings like "Rome, capital and largest city of Italy" or "the capital of Italy is Rome"."""
    start, gaps = places.min(axis=0), np.ptp(places, axis=0)
    between = model.concordance.after(start, CLOSE) * (np.arange(1, CLOSE + 1) < gaps[:, None])
    others = (model.lexicon.content[between] & (between != cue)).sum(axis=1)
    inside = (between == cue).any(axis=1) & (gaps <= CLOSE) & (others <= 2)
    before = (model.concordance.after(start, -BESIDE) == cue).any(axis=1) & (gaps <= BESIDE) & (others == 0)
    return np.asarray(inside | before)
