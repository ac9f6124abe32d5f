"""The corpus as arrays of units, in which runs of units are joined step by step."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

import numpy as np

from corpus_store.blocks import BOUNDARY, Block
from corpus_store.workers import Workers

from ...model.rows import spread
from .units import Units

T = TypeVar("T")

SAMPLED_STRETCHES = 4
_PLACE_VALUES = np.random.default_rng(0).integers(2**62, size=256) * 2 + 1
MAX_RUN = len(_PLACE_VALUES)


class Runs(NamedTuple):
    """Runs of units in a stretch."""

    starts: np.ndarray
    lengths: np.ndarray

    def where(self, chosen: np.ndarray) -> "Runs":
        return Runs(self.starts[chosen], self.lengths[chosen])

    def covered(self) -> tuple[np.ndarray, np.ndarray]:
        """Return every position that a run covers, and where each run's positions begin among them."""
        return spread(self.starts, self.lengths)[1], np.cumsum(self.lengths) - self.lengths


@dataclass(frozen=True)
class Stretch:
    """Consecutive sentences, with `BOUNDARY` before, between and after them."""

    units: np.ndarray
    glued: np.ndarray
    """Whether each unit touches the one before it."""
    blind: np.ndarray
    """Whether it has a capital that says nothing, as at the start of a sentence."""
    sentences: np.ndarray
    documents: np.ndarray
    """The row ids of each sentence and of its document."""

    @classmethod
    def of(cls, block: Block) -> "Stretch":
        return cls(block.forms, block.glued, np.zeros(len(block.tokens), bool), block.sentences, block.documents)

    def where(self, kept: np.ndarray) -> "Stretch":
        """Keep some positions, among them every boundary."""
        return replace(self, units=self.units[kept], glued=self.glued[kept], blind=self.blind[kept])

    def with_inserted(self, places: np.ndarray, units: np.ndarray | int, glued: np.ndarray | bool) -> "Stretch":
        return replace(
            self,
            units=np.insert(self.units, places, units),
            glued=np.insert(self.glued, places, glued),
            blind=np.insert(self.blind, places, False),
        )

    def hashes(self, runs: Runs) -> np.ndarray:
        """Return a hash of each run's units and inner spacing."""
        positions, offsets = runs.covered()
        places = positions - np.repeat(runs.starts, runs.lengths)
        values = 2 * self.units[positions].astype(np.int64) + (self.glued[positions] & (places > 0))
        return np.add.reduceat(values * _PLACE_VALUES[places % MAX_RUN], offsets)


@dataclass
class Text:
    units: Units
    stretches: list[Stretch]
    workers: Workers

    def each(self, function: Callable[[Stretch], T]) -> list[T]:
        return list(self.workers.threaded(function, self.stretches))

    def rewrite(self, function: Callable[[Stretch], Stretch]) -> None:
        for index, stretch in enumerate(self.workers.threaded(function, self.stretches)):
            self.stretches[index] = stretch

    def counts(self) -> np.ndarray:
        """Return how often the text has each unit."""
        return self._total(stretch.units for stretch in self.stretches)

    def form_counts(self, forms: np.ndarray) -> np.ndarray:
        """Return how often the text has each form, given the form of each unit."""
        return np.bincount(forms, self.counts(), len(forms))

    def blind_counts(self) -> np.ndarray:
        return self._total(stretch.units[stretch.blind] for stretch in self.stretches)

    def opening_counts(self) -> np.ndarray:
        """Return how often each unit opens a sentence."""
        return self._total(stretch.units[1:][stretch.units[:-1] == BOUNDARY] for stretch in self.stretches)

    def sample(self) -> np.ndarray:
        """Return the units of a few stretches from all over the text."""
        return np.concatenate([each.units for each in self.stretches[:: 1 + len(self.stretches) // SAMPLED_STRETCHES]])

    def join(self, runs: Sequence[Runs]) -> list[np.ndarray]:
        """Make one unit of each run, given runs that do not overlap for every stretch. Return the runs' units."""
        hashes = list(self.workers.threaded(lambda i: self.stretches[i].hashes(runs[i]), range(len(runs))))
        _, first, distinct = np.unique(np.concatenate(hashes), return_index=True, return_inverse=True)
        bounds = np.cumsum([0, *map(len, hashes)])
        order, texts, parts = np.argsort(first), [], []
        for index, examples in enumerate(np.split(first[order], first[order].searchsorted(bounds[1:-1]))):
            spelt = self._spell(self.stretches[index], runs[index].where(examples - bounds[index]))
            texts += spelt[0]
            parts += spelt[1]
        ids = np.empty(len(first), np.int32)
        ids[order] = self.units.joined(texts, parts)
        joined = np.split(ids[distinct], bounds[1:-1])
        merged = self.workers.threaded(lambda i: _merged(self.stretches[i], runs[i], joined[i]), range(len(runs)))
        for index, stretch in enumerate(merged):
            self.stretches[index] = stretch
        return joined

    def _spell(self, stretch: Stretch, runs: Runs) -> tuple[list[str], list[tuple[int, ...]]]:
        positions, offsets = runs.covered()
        units, texts = stretch.units[positions].tolist(), self.units.texts
        gaps = np.where(stretch.glued[positions], "", " ")
        gaps[offsets] = "\n"
        spelt = "".join([gap + texts[unit] for gap, unit in zip(gaps.tolist(), units, strict=True)])
        bounds = zip(offsets.tolist(), (offsets + runs.lengths).tolist(), strict=True)
        return spelt.split("\n")[1:], [tuple(units[start:end]) for start, end in bounds]

    def _total(self, parts: Iterable[np.ndarray]) -> np.ndarray:
        size = len(self.units)
        return sum(self.workers.threaded(lambda part: np.bincount(part, minlength=size), parts), np.zeros(size, int))


def _merged(stretch: Stretch, runs: Runs, ids: np.ndarray) -> Stretch:
    positions, offsets = runs.covered()
    stretch.blind[runs.starts] = np.logical_or.reduceat(stretch.blind[positions], offsets)
    stretch.units[runs.starts] = ids
    kept = np.ones(len(stretch.units), bool)
    kept[positions] = False
    kept[runs.starts] = True
    return stretch.where(kept)
