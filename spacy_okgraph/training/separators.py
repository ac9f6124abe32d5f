"""Learn from the corpus what stands between the items of a list."""

import numpy as np

from corpus_store.counting import Counts, pack

from ..model.concordance import Concordance
from ..model.lexicon import Lexicon
from .links import Links, couples
from .similarity import cosines

MIN_RUN = 3
"""So many links in a row with one infix are a list in any language."""
MIN_AGREEMENT = 0.55
"""Relative to the main separator: how often an infix joins terms that such runs list together."""
MIN_COSINE = 0.9
"""Relative to the main separator: how alike the terms around an infix are."""
MAX_SKEW = 0.17
"""How far from half the time the more frequent term may come first. Beyond it lies "such as"."""


def learn_separators(lexicon: Lexicon, concordance: Concordance, vectors: np.ndarray, links: Links) -> np.ndarray:
    """Take the infix with most long runs as the main separator, and add those that behave like it."""
    sequence = concordance.sequence
    links = links.where(lexicon.is_word(sequence[links.left]) & lexicon.is_word(sequence[links.right]))
    left, right, runs = sequence[links.left], sequence[links.right], links.chains(one_infix=True)
    run_lengths = np.bincount(runs)[runs]
    in_run = run_lengths >= min(MIN_RUN, max(2, run_lengths.max(initial=0)))
    if not in_run.any():
        return np.zeros(0, np.int64)
    siblings = Counts.of(np.concatenate([couples(left[a], right[b])[in_run[a]] for _, a, b in links.pairs(runs)]))
    infixes, infix_index = np.unique(links.infixes, return_inverse=True)
    pairs = couples(left, right)
    # Each pair of terms has one vote for an infix, so that set phrases do not decide.
    _, votes = np.unique(pack(infix_index, np.unique(pairs, return_inverse=True)[1]), return_index=True)
    votes = votes[left[votes] != right[votes]]
    sizes = np.bincount(infix_index[votes], minlength=len(infixes))

    def mean(values: np.ndarray) -> np.ndarray:
        return np.bincount(infix_index[votes], values, len(infixes)) / sizes.clip(min=1)

    main = np.bincount(infix_index[in_run]).argmax()
    hits = mean(siblings[pairs[votes]] > in_run[votes]) * sizes
    agreement = (hits - np.sqrt(hits)) / sizes.clip(min=1)
    cosine = mean(cosines(vectors, left[votes], right[votes]))
    skew = abs(mean(left[votes] < right[votes]) - 0.5) - 0.5 / np.sqrt(sizes.clip(min=1))
    alike = (agreement > MIN_AGREEMENT * agreement[main]) & (cosine >= MIN_COSINE * cosine[main]) & (skew <= MAX_SKEW)
    alike[main] = True
    return np.asarray(infixes[alike])
