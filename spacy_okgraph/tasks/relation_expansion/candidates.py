"""Pairs that might belong to a relation: a term like its heads that is seen near a term like its tails."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from corpus_store.counting import pack, unpack

from ...model import Model
from ...model.examples import mentions_of, terms_of
from ...model.rows import ranks_within
from ..encounters import WIDTH, Encounters, leads
from ..protocols import Examples
from .sides import Side

MIN_COSINE = 0.2
"""With the centre of its side, for a term to be considered; half of it for the tail of a head that was asked for."""
MENTIONS, ASKED_MENTIONS = 150, 3000
"""How many mentions of a term are read."""
TAILS_KEPT = 5
ENCOUNTERS_KEPT = 40
LEAD_WEIGHT = 0.3
"""What an encounter in a lead counts for, against 1 for one in a sentence."""


@dataclass(frozen=True)
class Candidates:
    heads: np.ndarray
    tails: np.ndarray
    counts: np.ndarray
    """An estimate, from the mentions that were read, of how often the two meet in the whole corpus."""
    closeness: np.ndarray
    """The same, with each meeting weighted down by its distance."""
    encounters: Encounters

    @classmethod
    def find(cls, model: Model, head: Side, tail: Side, anchors: int, asked: Examples = ()) -> Self:
        """Read around the mentions of the best `anchors` heads, of a quarter as many tails, and of `asked` heads."""
        concordance, counts = model.concordance, model.lexicon.counts
        heads, tails, named = (
            np.setdiff1d(head.members[:anchors], terms_of(asked)),
            tail.members[: anchors // 4],
            terms_of(asked),
        )
        rates = np.zeros((2, len(counts)), np.float32)
        rates[0, heads], rates[1, tails] = (
            MENTIONS / counts[terms].clip(min=MENTIONS) for terms in (heads, tails)
        )
        rates[0, named] = ASKED_MENTIONS / counts[named].clip(min=ASKED_MENTIONS)
        found = []  # Rows of head, head's position, tail's position.
        if asked:
            owners, first, last = mentions_of(asked, ASKED_MENTIONS)
            index, near = _near(model, first, last, tail, MIN_COSINE / 2)
            found.append((named[owners[index]], first[index], near))
        owners, positions = concordance.mentions(heads, MENTIONS)
        index, near = _near(model, positions, positions, tail, MIN_COSINE)
        found.append((heads[owners[index]], positions[index], near))
        _, positions = concordance.mentions(tails, MENTIONS)
        index, near = _near(model, positions, positions, head, MIN_COSINE)
        found.append((concordance.sequence[near], near, positions[index]))
        topics, places = leads(
            concordance, np.concatenate([head.members, named, np.unique(found[-1][0])[:anchors]])
        )
        fitting = _fits(model, concordance.sequence[places], tail, MIN_COSINE)
        found.append((topics[fitting], places[fitting], places[fitting]))
        return cls._count(model, *map(np.concatenate, zip(*found, strict=True)), rates)

    @classmethod
    def _count(
        cls, model: Model, heads: np.ndarray, at_head: np.ndarray, at_tail: np.ndarray, rates: np.ndarray
    ) -> Self:
        """Group encounters by pair, weighing each by the inverse of its chance to have been read."""
        once = np.unique(
            at_tail * 4 * WIDTH + (at_head - at_tail).clip(-2 * WIDTH, 2 * WIDTH - 1), return_index=True
        )[1]
        once = once[heads[once] != model.concordance.sequence[at_tail[once]]]
        heads, at_head, at_tail = heads[once], at_head[once], at_tail[once]
        tails = model.concordance.sequence[at_tail]
        keys, pairs = np.unique(pack(heads, tails), return_inverse=True)
        encounters = Encounters(pairs, at_head, at_tail)
        weights = 1 / (1 - (1 - rates[0, heads]) * (1 - rates[1, tails])).clip(min=1e-3)
        weights -= (
            0.7 * (weights - 1) / np.bincount(pairs)[pairs]
        )  # One sighting in a thin sample may be luck.
        weights = np.where(encounters.gaps, weights, LEAD_WEIGHT)
        nearness = np.sqrt(2 / np.where(encounters.gaps, encounters.gaps, WIDTH).clip(min=2))
        totals = (np.bincount(pairs, weights * by, len(keys)) for by in (1, nearness))
        return cls(*(part.astype(np.int64) for part in unpack(keys)), *totals, encounters)

    def shortlist(self, model: Model, head: Side, tail: Side, size: int, asked: Examples = ()) -> Self:
        """Keep each head's likeliest tails by a rough measure, at most `size` pairs, and many for `asked` heads."""
        counts = model.lexicon.counts
        rough = np.log(self.closeness) - 0.35 * np.log1p(counts[self.heads] * counts[self.tails])
        for terms, own, other, weight in ((self.heads, head, tail, 4), (self.tails, tail, head, 5)):
            distinct, index = np.unique(terms, return_inverse=True)
            rough += weight * model.space.dot(distinct, own.centre - 0.4 * other.centre)[index]
        is_asked = np.isin(self.heads, terms_of(asked))
        order, ranks = ranks_within(
            np.unique(self.heads, return_inverse=True)[1], rough - rough.min(initial=0)
        )
        chosen = order[ranks < TAILS_KEPT * np.where(is_asked, 10, 1)[order]]
        chosen = chosen[np.lexsort((-rough[chosen], ~is_asked[chosen]))[: size + is_asked[chosen].sum()]]
        encounters = self.encounters.keep(chosen, len(self.heads), ENCOUNTERS_KEPT)
        return type(self)(
            self.heads[chosen], self.tails[chosen], self.counts[chosen], self.closeness[chosen], encounters
        )


def _near(
    model: Model, first: np.ndarray, last: np.ndarray, side: Side, min_cosine: float
) -> tuple[np.ndarray, np.ndarray]:
    """Find a side's terms near some mentions. Return the index of the mention, and the term's position."""
    window = np.hstack([model.concordance.after(first, -WIDTH), model.concordance.after(last, WIDTH)])
    mentions, columns = np.divmod(np.flatnonzero(_fits(model, window, side, min_cosine)), 2 * WIDTH)
    return mentions, np.where(
        columns < WIDTH, first[mentions] - 1 - columns, last[mentions] + 1 + columns - WIDTH
    )


def _fits(model: Model, terms: np.ndarray, side: Side, min_cosine: float) -> np.ndarray:
    fits = np.zeros(len(model.lexicon), bool)
    fits[terms] = True
    seen = np.flatnonzero(fits)
    eligible = model.lexicon.content[seen] if side.numeric else model.lexicon.is_word(seen)
    fits[seen] = eligible & (model.space.dot(seen, side.centre) >= min_cosine)
    return np.asarray(fits[terms])
