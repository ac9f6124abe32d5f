"""Places where the corpus brings a head and a tail together.

They meet in a sentence, or the tail stands in the lead of the document whose title is the head.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from corpus_store.counting import find, pack

from ..model import Model
from ..model.concordance import Concordance
from ..model.cooccurrence import meetings
from ..model.examples import terms_of
from ..model.patterns import generalise, mix
from ..model.rows import ranks_within, spread
from .protocols import Tuples

WIDTH = 12
"""How far apart, in terms, the two may be."""
LEAD = 400
"""How many terms at the start of a document are taken to be about its title."""
OPENING = 25
"""About the length of a document's first sentence, in terms."""
OUTER, LEAD_OUTER = 3, 6
"""How many terms on either side count as the context of a pair, and of a tail in a lead."""
LITERAL_GAP = 5
"""The longest run of terms between a pair that is also taken whole, as a pattern."""


@dataclass(frozen=True)
class Encounters:
    """For each encounter: the index of its pair, and the positions of the head and the tail, equal in a lead."""

    pairs: np.ndarray
    heads: np.ndarray
    tails: np.ndarray

    @classmethod
    def of(cls, model: Model, examples: Tuples, limit: int) -> Self:
        """Find the encounters of some given pairs, up to about `limit` for each."""
        found = [meetings(model, pair[:2]) for pair in examples]
        found = [rows[np.ptp(rows, axis=1) <= 2 * WIDTH] for rows in found]
        found = [rows[:: 1 + len(rows) // limit] for rows in found]
        heads, tails = np.concatenate([np.zeros((0, 2), int), *found]).T
        pairs = np.repeat(np.arange(len(found)), [len(rows) for rows in found])
        keys = pack(*(terms_of([pair[side] for pair in examples]) for side in (0, 1)))
        topics, places = leads(model.concordance, keys >> 32)
        index = find(np.sort(keys), pack(topics, model.concordance.sequence[places]))
        places, in_lead = places[index >= 0], np.argsort(keys)[index[index >= 0]]
        return cls(np.append(pairs, in_lead), np.append(heads, places), np.append(tails, places))

    def __len__(self) -> int:
        return len(self.pairs)

    @property
    def gaps(self) -> np.ndarray:
        return np.asarray(abs(self.heads - self.tails))

    def followed_by(self, other: Self, size: int) -> Self:
        """Append the encounters of other pairs, which are numbered after these `size` pairs."""
        return type(self)(
            np.append(self.pairs, other.pairs + size),
            np.append(self.heads, other.heads),
            np.append(self.tails, other.tails),
        )

    def keep(self, pairs: np.ndarray, size: int, limit: int) -> Self:
        """Keep some of `size` pairs, renumbered in the order given, with up to `limit` encounters, leads first."""
        numbering = np.full(size, -1)
        numbering[pairs] = np.arange(len(pairs))
        kept = np.flatnonzero(numbering[self.pairs] >= 0)
        order, ranks = ranks_within(numbering[self.pairs[kept]], np.where(self.gaps, self.tails % 251, 251)[kept])
        kept = kept[order[ranks < limit]]
        return type(self)(numbering[self.pairs[kept]], self.heads[kept], self.tails[kept])

    def words(self, concordance: Concordance) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Return the terms between and around each encounter: its index, the term, and whether it is between."""
        first, last = np.minimum(self.heads, self.tails), np.maximum(self.heads, self.tails)
        inner, positions = spread(first + 1, (last - first - 1).clip(min=0))
        owners, terms = [inner], [concordance.sequence[positions]]
        for rows, width in (
            (np.flatnonzero(first < last), OUTER),
            (np.flatnonzero(first == last), LEAD_OUTER),
        ):
            around = concordance.around(first[rows], width, last[rows])
            owners.append(np.repeat(rows, 2 * width))
            terms.append(around.ravel())
        return np.concatenate(owners), (found := np.concatenate(terms)), np.arange(len(found)) < len(inner)

    def infixes(self, model: Model) -> tuple[np.ndarray, np.ndarray]:
        """Return the close encounters, and for each a hash of its order and of the terms between."""
        close = np.flatnonzero((self.gaps > 0) & (self.gaps <= LITERAL_GAP + 1))
        heads, tails = self.heads[close], self.tails[close]
        first, gaps = np.minimum(heads, tails), abs(heads - tails) - 1
        between = generalise(model.lexicon, model.concordance.sequence[first[:, None] + np.arange(1, LITERAL_GAP + 1)])
        hashes = mix(np.zeros(len(close), np.int64), (heads < tails) << 40)
        for column in range(LITERAL_GAP):
            hashes = np.where(column < gaps, mix(hashes, between[:, column]), hashes)
        return close, hashes


def leads(concordance: Concordance, topics: np.ndarray, length: int = LEAD) -> tuple[np.ndarray, np.ndarray]:
    """Return the positions that open the documents about some topics, after the topic of each position."""
    documents = np.flatnonzero(np.isin(concordance.topics, topics[topics > 0]))
    starts, ends = concordance.document_bounds(documents)
    owners, positions = spread(starts, np.minimum(ends - starts, length))
    return concordance.topics[documents][owners], positions
