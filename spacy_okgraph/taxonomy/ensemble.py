"""The default: hide leaves, and learn from many signals to put them back."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from corpus_store.errors import InputError
from corpus_store.progress import Progress

from .. import registry
from ..tasks import DEFAULT, Ranking
from .judge import Judge
from .neighbourhoods import Neighbourhoods
from .protocols import Weights
from .shortlist import Shortlist
from .signals import gather_signals
from .spaces import BATCH_SIZE, Described, Spaces
from .structure import adjacency

FOLDS = 10
"""One leaf in this many is hidden at a time, so that the rest looks much as it will in use."""
MAX_COMPARISONS = 2_000_000_000
"""Each hidden leaf is compared with every concept, so a huge taxonomy hides fewer."""
MIN_EXAMPLES = 20
"""With fewer leaves put back than this, nothing is learnt and the first guess stands."""
HARD_RIVALS, EASY_SHARE = 10, 0.08
"""Of the wrong parents, training sees the first few, ever fewer of the next, and at least this share."""


@registry.taxonomy_expanders.register(DEFAULT)
@dataclass(frozen=True)
class EnsembleAttacher:
    """Guesses among all concepts, then judges the best by their neighbourhoods."""

    leaves: int = 20_000
    """The most leaves to learn from."""
    candidates: int = 80
    """How many parents are judged for each name."""
    units: int = 64
    seed: int = 0

    def __post_init__(self) -> None:
        if min(self.leaves, self.candidates, self.units) < 1:
            raise InputError(f"leaves, candidates and units must be at least 1: {self}.")

    def fit(self, edges: np.ndarray, spaces: Spaces, progress: Progress) -> Weights:
        random = np.random.default_rng(self.seed)
        leaves = random.permutation(np.setdiff1d(edges[:, 1], edges[:, 0]))
        fold_size = max(1, len(leaves) // FOLDS)
        leaves = leaves[: min(self.leaves, MAX_COMPARISONS // len(spaces.concepts))]
        parents = adjacency(edges, len(spaces.concepts)).T.tocsr()
        examples, done = [], 0
        for fold in np.array_split(leaves, -(-len(leaves) // fold_size)):
            taxonomy = Neighbourhoods(edges, spaces, hidden=fold)
            for batch in np.array_split(fold, -(-len(fold) // BATCH_SIZE)):
                names = spaces.concepts[batch]
                shortlist = Shortlist.guess(taxonomy, names, self.candidates)
                signals = gather_signals(taxonomy, names, shortlist, self.candidates)
                right = np.take_along_axis(parents[batch].toarray(), shortlist.concepts, 1) > 0
                examples.append(_sample(_stack(signals.values()), right, random))
                progress("Hiding leaves", done := done + len(batch), len(leaves))
        inputs, right, weights = map(np.concatenate, zip(*examples, strict=True))
        if min(right.sum(), (~right).sum()) < MIN_EXAMPLES:
            return {}
        progress("Learning", 0, None)
        judge = Judge.fit(inputs, right, weights, self.units, self.seed)
        return {"signals": np.array(list(signals)), **judge.to_arrays()}

    def rank(self, weights: Weights, edges: np.ndarray, spaces: Spaces, names: Described, k: int) -> Iterator[Ranking]:
        taxonomy = Neighbourhoods(edges, spaces)
        for batch in names.batches():
            shortlist = Shortlist.guess(taxonomy, batch, max(k, self.candidates))
            guesses = shortlist.guesses.astype(np.float64)
            if weights:
                signals = gather_signals(taxonomy, batch, shortlist, self.candidates)
                judged = Judge.from_arrays(weights)(_stack(signals[name] for name in weights["signals"]))
                # The concepts that were not judged follow the others, in the order of the first guess.
                last = judged.shape[1]
                rest = np.exp(guesses[:, last:] - guesses[:, [last - 1]]) * judged.min(axis=1, keepdims=True)
                scores = np.hstack([judged, rest])
            else:
                scores = np.exp(guesses - guesses[:, :1])
                scores /= scores[:, : self.candidates].sum(axis=1, keepdims=True)
            yield from map(Ranking.of, shortlist.concepts, scores)


def _stack(signals: Iterable[np.ndarray]) -> np.ndarray:
    """Return (names, candidates, signals)."""
    return np.stack(list(signals), axis=-1, dtype=np.float32)


def _sample(signals: np.ndarray, right: np.ndarray, random: np.random.Generator) -> tuple[np.ndarray, ...]:
    """Keep the right parents and some wrong ones, each weighing as much as those that it stands for."""
    chances = np.where(right, 1, (HARD_RIVALS / np.arange(1, right.shape[1] + 1) + EASY_SHARE).clip(max=1))
    kept = random.random(right.shape) < chances
    return signals[kept], right[kept], (1 / chances[kept]).astype(np.float32)
