"""Pairs that might belong to a relation: a term like its heads that is seen near a term like its tails."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from corpus_store.counting import Counts, pack, unpack

from ...model import Model
from ...model.examples import eligible, mentions_of, terms_of
from ...model.rows import ranks_within
from ..encounters import WIDTH, Encounters, leads
from ..protocols import Examples
from .sides import Side

MIN_COSINE = 0.2
"""With the centre of its side, for a term to be considered; half of it for the tail of a head that was asked for."""
VICINITY = 10_000
"""How many terms around that centre are tried."""
MENTIONS, ASKED_MENTIONS = 500, 3000
"""How many mentions of a term are read."""
TAILS_KEPT = 7
ENCOUNTERS_KEPT = 40
LEAD_WEIGHT = 0.3
"""What an encounter in a lead counts for, against 1 for one in a sentence."""
LUCK = 0.7
"""How much of one sighting in a thin sample is put down to chance."""


class _Sightings(NamedTuple):
    heads: np.ndarray
    at_head: np.ndarray
    at_tail: np.ndarray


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
        named = terms_of(asked)
        heads, tails = np.setdiff1d(head.members[:anchors], named), tail.members[: anchors // 4]
        rates = np.zeros((2, len(counts)), np.float32)  # The share of each term's mentions that is read, by side.
        for side, terms, limit in ((0, heads, MENTIONS), (1, tails, MENTIONS), (0, named, ASKED_MENTIONS)):
            rates[side, terms] = limit / counts[terms].clip(min=limit)

        like_heads, like_tails = (_fits(model, model.space.vicinity(s.centre, VICINITY), s) for s in (head, tail))

        owners, first, last = mentions_of(asked, ASKED_MENTIONS)
        window = concordance.around(first, WIDTH, last)
        index, near = _near(_fits(model, Counts.of(window.ravel("K")).keys, tail, MIN_COSINE / 2)[window], first, last)
        from_asked = _Sightings(named[owners[index]], first[index], near)

        owners, positions = concordance.mentions(heads, MENTIONS)
        index, near = _near(like_tails[concordance.around(positions, WIDTH)], positions, positions)
        from_heads = _Sightings(heads[owners[index]], positions[index], near)

        _, positions = concordance.mentions(tails, MENTIONS)
        index, near = _near(like_heads[concordance.around(positions, WIDTH)], positions, positions)
        from_tails = _Sightings(concordance.sequence[near], near, positions[index])

        titles = np.concatenate([head.members, named, np.unique(from_tails.heads)[:anchors]])
        topics, places = leads(concordance, titles)
        fitting = like_tails[concordance.sequence[places]]
        from_leads = _Sightings(topics[fitting], places[fitting], places[fitting])

        columns = zip(from_asked, from_heads, from_tails, from_leads, strict=True)
        return cls._count(model, _Sightings(*map(np.concatenate, columns)), rates)

    @classmethod
    def _count(cls, model: Model, seen: _Sightings, rates: np.ndarray) -> Self:
        """Group sightings by pair, weighing each by the inverse of its chance to have been read."""
        tails = model.concordance.sequence[seen.at_tail]
        places = seen.at_tail * 4 * WIDTH + (seen.at_head - seen.at_tail).clip(-2 * WIDTH, 2 * WIDTH - 1)
        once = np.unique(places, return_index=True)[1]
        once = once[seen.heads[once] != tails[once]]
        heads, tails = seen.heads[once], tails[once]
        keys, pairs = np.unique(pack(heads, tails), return_inverse=True)
        encounters = Encounters(pairs, seen.at_head[once], seen.at_tail[once])
        weights = 1 / (1 - (1 - rates[0, heads]) * (1 - rates[1, tails])).clip(min=1e-3)
        weights -= LUCK * (weights - 1) / np.bincount(pairs)[pairs]
        weights = np.where(encounters.gaps, weights, LEAD_WEIGHT)
        nearness = np.sqrt(2 / np.where(encounters.gaps, encounters.gaps, WIDTH).clip(min=2))
        heads, tails = np.array(unpack(keys), np.int64)
        return cls(heads, tails, np.bincount(pairs, weights), np.bincount(pairs, weights * nearness), encounters)

    def shortlist(self, model: Model, head: Side, tail: Side, size: int, asked: Examples = ()) -> Self:
        """Keep each head's likeliest tails by a rough measure, at most `size` pairs, and many for `asked` heads."""
        counts = model.lexicon.counts
        rough = np.log(self.closeness) - 0.35 * np.log1p(counts[self.heads] * counts[self.tails])
        for terms, own, other, weight in ((self.heads, head, tail, 4), (self.tails, tail, head, 5)):
            distinct, index = np.unique(terms, return_inverse=True)
            rough += weight * model.space.dot(distinct, own.centre - 0.4 * other.centre)[index]
        is_asked = np.isin(self.heads, terms_of(asked))
        order, ranks = ranks_within(np.unique(self.heads, return_inverse=True)[1], rough - rough.min(initial=0))
        chosen = order[ranks < TAILS_KEPT * np.where(is_asked, 10, 1)[order]]
        chosen = chosen[np.lexsort((-rough[chosen], ~is_asked[chosen]))[: size + is_asked[chosen].sum()]]
        encounters = self.encounters.keep(chosen, len(self.heads), ENCOUNTERS_KEPT)
        return type(self)(
            self.heads[chosen], self.tails[chosen], self.counts[chosen], self.closeness[chosen], encounters
        )


def _near(wanted: np.ndarray, first: np.ndarray, last: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each `wanted` cell of the windows around some mentions, return its mention and its position."""
    columns, mentions = np.divmod(np.flatnonzero(wanted.T), max(1, len(first)))
    return mentions, np.where(columns < WIDTH, first[mentions] - 1 - columns, last[mentions] + 1 + columns - WIDTH)


def _fits(model: Model, terms: np.ndarray, side: Side, min_cosine: float = MIN_COSINE) -> np.ndarray:
    """Return a mask over the lexicon: those of `terms`, and of the side's members, that are near its centre."""
    fits, terms = np.zeros(len(model.lexicon), bool), np.append(terms, side.members)
    fits[terms] = eligible(model, terms, side.seeds) & (model.space.dot(terms, side.centre) >= min_cosine)
    return fits
