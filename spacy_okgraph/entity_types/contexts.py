"""How a corpus uses some names."""

from collections.abc import Sequence
from functools import cached_property, partial, reduce

import numpy as np
from scipy import sparse

from corpus_store.blocks import BOUNDARY
from corpus_store.vocabulary import Shape

from ..learning.matrices import summed
from ..learning.mentions import Mentions, find_terms
from ..model import Model
from ..model.induction import surroundings
from ..model.patterns import WILDCARD, generalise, mix
from ..model.rows import Rows
from ..model.space import unit
from .linear import counted

WINDOW = 6
"""Terms on each side of a mention that tell its topic."""
INDUCTION_BATCH = 5000
LOG_COUNT_SCALE = 12
"""Brings the logarithm of a count to about 0..1."""


class Usage:
    """The terms and the mentions of folded names, and what they show."""

    def __init__(self, model: Model, names: Sequence[str], cased: bool) -> None:
        self.model, self.names, self.size = model, names, len(names)
        self.owners, self.terms = find_terms(model.lexicon, names, cased)

    @cached_property
    def mentions(self) -> Mentions:
        return Mentions.find(self.model, self.names, self.owners, self.terms)

    def own_terms(self) -> sparse.csr_array:
        return counted(self.owners, self.terms, self.size)

    def tied_terms(self) -> sparse.csr_array:
        """Return each name's terms, other names and list partners, and the phrases that it opens or ends."""
        owners, edges = np.nonzero(self.model.edges)
        size = len(self.model.lexicon)
        holding = summed(self.model.edges[owners, edges], owners, 1, (size, size))
        readings, phrases = holding[self.terms].nonzero()
        in_phrases = counted(self.owners[readings], phrases, self.size)
        return self.own_terms() + in_phrases + self._cells(self.model.variants) + self._cells(self.model.partners)

    def features(self) -> list[sparse.csr_array]:
        """Count what surrounds all mentions and those as a proper name, the class names and the list partners."""
        model, mentions = self.model, self.mentions
        stretches, labels, weights = model.cues.labels(model.lexicon, model.concordance, mentions.first, mentions.last)
        return [
            *self._surroundings(mentions),
            *self._surroundings(self._proper_mentions()),
            counted(mentions.owners[stretches], labels, self.size, weights) + self._cells(model.hypernyms),
            self._cells(model.partners),
        ]

    def vectors(self) -> np.ndarray:
        """Return each name's vector, or else one induced from its mentions: (names, dimensions)."""
        model, mentions = self.model, self.mentions
        terms = model.space[self.terms]
        vectors = np.zeros((self.size, terms.shape[1]), np.float32)
        np.add.at(vectors, self.owners, np.log1p(model.lexicon.counts[self.terms])[:, None] * terms)
        lacking = np.flatnonzero(np.linalg.norm(vectors, axis=1)[mentions.owners] == 0)
        for start in range(0, len(lacking), INDUCTION_BATCH):
            rows = lacking[start : start + INDUCTION_BATCH]
            owners = mentions.owners[rows]
            around = surroundings(model.concordance, model.space, owners, mentions.first[rows], mentions.last[rows])
            vectors[np.unique(owners)] += around @ model.induction
        return unit(vectors)

    def traits(self) -> np.ndarray:
        """Return how often each name occurs, and the case of its mentions and their neighbours."""
        lexicon, mentions = self.model.lexicon, self.mentions
        seen = np.bincount(mentions.owners, minlength=self.size)
        counts, lower = lexicon.counts[self.terms], lexicon.shapes[self.terms] == Shape.LOWER
        acronym = np.array([lexicon.texts[term].isupper() for term in self.terms.tolist()], bool)
        totals = [np.bincount(self.owners, counts * kind, self.size) for kind in (lower, ~lower, acronym)]
        shapes = [
            counted(mentions.owners, lexicon.shapes[self.model.concordance.sequence[at]].astype(int), self.size)
            for at in (mentions.first, mentions.last, mentions.first - 1, mentions.last + 1)
        ]
        return np.column_stack(
            [
                seen > 0,
                np.log1p([seen, *totals]).T / LOG_COUNT_SCALE,
                *(kinds[:, : len(Shape)].toarray() / (seen[:, None] + 1) for kinds in shapes),
            ]
        )

    def _proper_mentions(self) -> Mentions:
        """Keep those whose capitals belong to the name alone, and not to a sentence's start or a longer name."""
        sequence, mentions = self.model.concordance.sequence, self.mentions
        before, first, last, after = (
            self.model.lexicon.shapes[sequence[at]] == Shape.CAPITAL
            for at in (mentions.first - 1, mentions.first, mentions.last, mentions.last + 1)
        )
        kept = first & last & ~before & ~after & (sequence[mentions.first - 1] != BOUNDARY)
        return Mentions(mentions.owners[kept], mentions.first[kept], mentions.last[kept])

    def _surroundings(self, mentions: Mentions) -> list[sparse.csr_array]:
        """Count the neighbouring terms by position, the words nearby, and the documents."""
        lexicon, concordance = self.model.lexicon, self.model.concordance
        before = concordance.after(mentions.first, -WINDOW).astype(np.int64)
        after = concordance.after(mentions.last, WINDOW).astype(np.int64)
        window = np.hstack([before, after])
        rows, columns = np.nonzero(lexicon.content[window])
        # Paired with its letter case, a mention's frame tells the band "the Doors" from "the doors".
        case = lexicon.shapes[concordance.sequence[mentions.first]].astype(np.int64)
        left, right = (
            np.where(generalise(lexicon, terms) == WILDCARD, ~lexicon.shapes[terms].astype(np.int64), terms)
            for terms in (before[:, 0], after[:, 0])
        )
        slots = partial(self._slots, mentions.owners)
        return [
            slots([case, left], [case, right], [case, left, right]),
            slots([before[:, 0]], [after[:, 0]]),
            slots([before[:, 0], before[:, 1]], [after[:, 0], after[:, 1]], [before[:, 0], after[:, 0]]),
            counted(mentions.owners[rows], window[rows, columns], self.size),
            counted(mentions.owners, concordance.documents_at(mentions.first), self.size),
        ]

    def _slots(self, owners: np.ndarray, *slots: list[np.ndarray]) -> sparse.csr_array:
        """Count patterns, each made of the terms at some places beside the mentions."""
        keys = [reduce(mix, terms, np.full(len(owners), salt << 40)) for salt, terms in enumerate(slots, 1)]
        return counted(np.tile(owners, len(slots)), np.concatenate(keys), self.size)

    def _cells(self, rows: Rows) -> sparse.csr_array:
        readings, columns, values = rows.gather(self.terms)
        return counted(self.owners[readings], columns, self.size, values)
