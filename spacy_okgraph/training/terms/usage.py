"""A test of whether two forms are used alike, which weighs however few mentions they have."""

import numpy as np

from corpus_store.blocks import BOUNDARY
from corpus_store.counting import Counts, find, pack, unpack

from ...model.patterns import mix
from ...model.rows import spread
from .text import Stretch, Text

WINDOW = 5
"""The content words on each side of a mention that are its context."""
MENTIONS = 10
"""This many times the root of a form's count are read, up to `MAX_MENTIONS`. A third are held out to try the rest."""
MAX_MENTIONS, MAX_RATIO = 360, 10
MIN_MENTIONS = 2
MIN_LIFT = 5
"""A context is typical of a form if it is so many times likelier there than elsewhere."""
ALIKE, UNLIKE, UNLIKE_NAMES = 0.75, 0.1, 0.45
"""The likeness of two spellings of one form, and as shares of that, of two words and of two names."""
ENOUGH = 16
"""Contexts come in bursts, so that more expected hits than these prove no more."""
TESTABLE = 6
PRIOR_PAIRS = 10
"""A rule's prior counts for so many tested pairs."""


class Comparison:
    """Pairs of forms, the commoner first, with how often the second has the typical contexts of the first."""

    def __init__(self, text: Text, forms: np.ndarray, pairs: np.ndarray) -> None:
        """`forms` holds the form of each unit, and `pairs` has the shape (pairs, 2)."""
        counts = text.form_counts(forms)
        pairs = np.where(counts[pairs[:, :1]] >= counts[pairs[:, 1:]], pairs, pairs[:, ::-1])
        tested = np.flatnonzero(counts[pairs[:, 1]] >= MIN_MENTIONS)
        self.hits, self.expected, self.chance = np.zeros((3, len(pairs)))
        """How many contexts are typical, and how many would be if the second form were the first, or any word."""
        if len(tested):
            found = _Profiles(text, forms, counts, pairs[tested]).compare(*pairs[tested].T)
            self.hits[tested], self.expected[tested], self.chance[tested] = found

    @property
    def testable(self) -> np.ndarray:
        return np.asarray(self.expected - self.chance >= TESTABLE)

    @property
    def likeness(self) -> np.ndarray:
        """About 1 for forms that are used alike, and 0 for unrelated ones."""
        return np.asarray((self.hits - self.chance) / (self.expected - self.chance).clip(min=1e-9))

    def log_odds(self, alike: np.ndarray | float, of_names: np.ndarray | bool) -> np.ndarray:
        """The log likelihood ratio, under Poisson rates, of the two having the likeness `alike`, against little."""
        excess = (self.expected - self.chance).clip(min=0)
        same = self.chance + alike * excess + 1e-9
        other = self.chance + alike * np.where(of_names, UNLIKE_NAMES, UNLIKE) * excess + 1e-9
        return np.asarray((self.hits * np.log(same / other) - same + other) * ENOUGH / (ENOUGH + excess))

    def median_likeness(self, rules: np.ndarray, size: int, min_pairs: int) -> np.ndarray:
        """Return it for each of `size` rules, or NaN for one with fewer than `min_pairs` testable pairs."""
        rules, likeness = rules[self.testable], self.likeness[self.testable]
        groups = (likeness[rules == rule] for rule in range(size))
        return np.array([np.median(group) if len(group) >= min_pairs else np.nan for group in groups])

    def are_alike(
        self,
        rules: np.ndarray,
        priors: np.ndarray,
        of_names: np.ndarray | bool = False,
        alike: np.ndarray | float = ALIKE,
    ) -> np.ndarray:
        """Judge each pair by its own evidence and by that of all the pairs that the same rule proposes."""
        testable, log_odds = self.testable & (np.asarray(alike) > UNLIKE), self.log_odds(alike, of_names)
        passed, tried = (np.bincount(rules, some)[rules] for some in (testable & (log_odds > 0), testable))
        rates = (passed + PRIOR_PAIRS * priors) / (tried + PRIOR_PAIRS)
        return np.asarray(log_odds + np.log(rates / (1 - rates)) > 0)


class _Profiles:
    def __init__(self, text: Text, forms: np.ndarray, counts: np.ndarray, pairs: np.ndarray) -> None:
        owners, self.contexts = _sample_contexts(text, forms, _chances(counts, pairs))
        self.sizes = np.bincount(owners, minlength=len(forms))
        self.starts = np.cumsum(self.sizes) - self.sizes
        totals = np.bincount(text.units.keys, text.counts() * text.units.words)
        rates = totals / totals.sum()
        anchors = np.unique(pairs[:, 0])
        held_out = (self.sizes[anchors] + 1) // 3
        rows, words = self._cells(self.starts[anchors] + held_out, self.sizes[anchors] - held_out)
        cells = Counts.of(pack(anchors[rows], words))
        owners, words = unpack(cells.keys)
        is_typical = cells.totals >= MIN_LIFT * rates[words] * np.bincount(owners, cells.totals)[owners]
        self.typical = cells.keys[is_typical]
        self.chance = np.bincount(owners[is_typical], rates[words[is_typical]], len(forms))
        self.own_rate = np.zeros(len(forms))
        hits, tries = self._probe(anchors, anchors, held_out)
        self.own_rate[anchors] = hits / (tries + 1)

    def compare(self, first: np.ndarray, second: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        hits, tries = self._probe(first, second, np.minimum(MAX_MENTIONS // 3, self.sizes[second]))
        return hits, tries * self.own_rate[first], tries * self.chance[first]

    def _probe(self, first: np.ndarray, second: np.ndarray, sizes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Count the contexts of some mentions of each second form that are typical of the first, and all of them."""
        rows, words = self._cells(self.starts[second], sizes)
        is_hit = find(self.typical, pack(first[rows], words)) >= 0
        return np.bincount(rows, is_hit, len(first)), np.bincount(rows, minlength=len(first))

    def _cells(self, starts: np.ndarray, sizes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        rows, mentions = spread(starts, sizes)
        words = self.contexts[mentions]
        return np.broadcast_to(rows[:, None], words.shape)[words != BOUNDARY], words[words != BOUNDARY]


def _chances(counts: np.ndarray, pairs: np.ndarray) -> np.ndarray:
    """Return the share of each form's mentions to read. Few are enough to compare it with a rare form."""
    needed = np.zeros(len(counts))
    np.maximum.at(needed, pairs, np.minimum(counts[pairs], MAX_RATIO * counts[pairs[:, 1:]]))
    return (np.minimum(MENTIONS * np.sqrt(needed), MAX_MENTIONS) / counts.clip(min=1)).astype(np.float32)


def _sample_contexts(text: Text, forms: np.ndarray, chances: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Draw mentions, each by its form's chance. Return the form of each, and the keys of the words around it.

    A form's mentions come a document at a time, in shuffled order, so that those held out are from other documents.
    """
    chances, is_read = chances[forms], text.units.words
    is_read[BOUNDARY] = True

    def read(stretch: Stretch) -> tuple[np.ndarray, ...]:
        words = np.pad(stretch.units[is_read[stretch.units]], WINDOW)
        places = np.flatnonzero(np.random.default_rng(len(words)).random(len(words), np.float32) < chances[words])
        sides = [words[places[:, None] + side * np.arange(1, WINDOW + 1)] for side in (-1, 1)]
        in_sentence = [side * np.logical_and.accumulate(side != BOUNDARY, axis=1) for side in sides]
        sentences = np.flatnonzero(words[WINDOW:] == BOUNDARY).searchsorted(places - WINDOW) - 1
        return forms[words[places]], stretch.documents[sentences], text.units.keys[np.hstack(in_sentence)]

    owners, documents, contexts = map(np.concatenate, zip(*text.each(read), strict=True))
    order = np.argsort(pack(owners, mix(documents, owners) & 2**31 - 1))
    return owners[order], contexts[order]
