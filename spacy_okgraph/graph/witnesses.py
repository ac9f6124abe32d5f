"""Find the sentences of many pairs of terms at once."""

import numpy as np

from corpus_store.counting import find, pack

from ..model import Model

REACH = 16
"""Terms further apart than this do not meet."""
MENTIONS = 1500
BATCH = 100_000


def meet(model: Model, subjects: np.ndarray, objects: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the subject's and the object's position wherever one of the pairs stands close together."""
    concordance = model.concordance
    steps = np.concatenate([-np.arange(1, REACH + 1), np.arange(1, REACH + 1)])
    found = [np.zeros((2, 0), np.int64)]
    for forward in (True, False):
        rare, common = (subjects, objects) if forward else (objects, subjects)
        wanted = np.unique(pack(rare, common)[rare > common])  # Ids rise with rarity.
        sought = np.zeros(len(model.lexicon), bool)
        sought[common] = True
        for batch in concordance.batches(np.unique(wanted >> 32), MENTIONS, BATCH):
            owners, positions = concordance.mentions(batch, MENTIONS)
            window = concordance.around(positions, REACH)
            rows, columns = np.nonzero(sought[window])
            hit = find(wanted, pack(batch[owners[rows]], window[rows, columns])) >= 0
            here = positions[rows[hit]]
            found.append(np.stack([here, here + steps[columns[hit]]])[:: 1 if forward else -1])
    first, second = np.hstack(found)
    return first, second
