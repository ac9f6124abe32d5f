"""The default relation expansion: each head's possible tails compete, and the surest pairs teach a second round."""

from dataclasses import dataclass, field

import numpy as np

from corpus_store.counting import pack

from ... import registry
from ...model import Model
from ...model.examples import Example, terms_of
from ...model.space import top_indices, unit
from ..protocols import DEFAULT, Examples, Tuples
from ..ranking import Ranking
from ..set_expansion.pool import WELL_KNOWN
from ..weighing import with_changes
from .candidates import Candidates
from .sides import Side
from .signals import PairSignals

WEIGHTS = {
    "meetings": 0.9,
    "tail_class": 2.0,
    "membership": 2.2,
    "generality": -0.2,
    "usage": -2.7,
    "offset": 4.3,
    "affinity": 2.0,
    "words": 0.6,
    "patterns": 0.5,
    "lead": 0.6,
    "lead_words": 1.2,
    "same_start": 1.5,
    "listed": -2.4,
    "synonymous": -3.0,
    "taken": -2.7,
}
"""The signals' weights in a pair's log-odds against its head having no tail at all."""
BIAS = -3.8
FAMILIARITY = 0.07
"""A head with ten times fewer mentions, up to `WELL_KNOWN`, loses about a seventh of its score."""
MAX_ANCHORS = 10_000
"""However large `k` is, no more heads have their mentions read."""


@dataclass(frozen=True)
class Relation:
    """A relation as far as the corpus shows it: both sides, and every candidate pair with its score."""

    head: Side
    tail: Side
    candidates: Candidates
    scores: np.ndarray
    signals: dict[str, np.ndarray]

    def surest(self, count: int) -> np.ndarray:
        """Return the indices of the `count` best candidates, one for each head."""
        order = np.argsort(-self.scores, kind="stable")
        return np.asarray(order[np.sort(np.unique(self.candidates.heads[order], return_index=True)[1])][:count])

    def ranking(self) -> Ranking:
        return Ranking.of(np.column_stack([self.candidates.heads, self.candidates.tails]), self.scores, self.signals)


@registry.relation_expanders.register(DEFAULT)
@dataclass(frozen=True)
class EnsembleRelationExpander:
    """Pairs terms of the heads' class with terms of the tails' class, by how and how often they meet."""

    weights: dict[str, float] = field(default_factory=dict)
    """Changes to `WEIGHTS`."""
    anchors: int = 320
    """How many heads have their mentions read, at the least."""
    feedback: int = 25
    """How many of the first round's pairs join the seeds."""
    seed_share: float = 0.4
    head_weight: float = 1.7
    """How fast a pair's score falls as its head grows less like the seeds' heads."""
    min_chance: float = 0.45
    floor: float = 0.28
    """With `k=None`, a pair needs that chance among its head's tails, and this share of the best `head_class`."""

    def expand(self, model: Model, seeds: Tuples, exclude: Tuples, k: int | None) -> Ranking:
        anchors = max(self.anchors, min(MAX_ANCHORS, 2 * (k or 0)))
        ranking = self.learn(model, seeds, exclude, anchors).ranking()
        if len({seed[0].term for seed in seeds}) == len(seeds):  # Nothing suggests that a head has two tails.
            ranking = _best_for_each_head(ranking.take(~np.isin(ranking.terms[:, 0], terms_of([s[0] for s in seeds]))))
        if k is None:
            belonging = ranking.signals["head_class"]
            ranking = ranking.take(
                (ranking.scores >= self.min_chance * belonging) & (belonging >= self.floor * belonging.max(initial=0))
            )
        for column in range(2, len(seeds[0])):
            ranking = self._extend(model, ranking.take(slice(anchors)), [(seed[0], seed[column]) for seed in seeds])
        return ranking

    def complete(self, model: Model, seeds: Tuples, head: Example, k: int) -> Ranking:
        ranking = self.learn(model, seeds, (), self.anchors // 4, [head]).ranking()
        ranking = ranking.take(ranking.terms[:, 0] == head.term)
        return Ranking(ranking.terms[:, 1], ranking.scores, ranking.signals)

    def learn(self, model: Model, seeds: Tuples, exclude: Tuples, anchors: int, asked: Examples = ()) -> Relation:
        """Score every candidate pair. The heads that are `asked` for get more candidates, and count as sure."""
        head, tail = _sides(model, seeds, exclude, anchors)
        found = Candidates.find(model, head, tail, anchors, asked).shortlist(model, head, tail, 8 * anchors, asked)
        head_vectors = model.space[found.heads]
        for example in asked:
            head_vectors[found.heads == example.term] = example.vector
        evidence = PairSignals(model, found, [*seeds, *exclude], tail, head.centre, head_vectors)
        pairs = pack(found.heads, found.tails)
        is_seed, is_wrong = (np.isin(pairs, [p[0].term << 32 | p[1].term for p in given]) for given in (seeds, exclude))
        known = np.repeat([0, 1 / len(seeds), -1 / max(1, len(exclude))], [len(pairs), len(seeds), len(exclude)])
        belonging = np.exp(self.head_weight * (head.likeness(found.heads, head_vectors) - 1))
        belonging *= (model.lexicon.counts[found.heads].clip(1, WELL_KNOWN) / WELL_KNOWN) ** FAMILIARITY
        signals, chances = self._judge(found, evidence.given(known), is_wrong)
        best = top_indices(chances * belonging * ~is_seed, min(self.feedback, len(pairs) // 5))
        if len(best):
            known[known > 0] *= self.seed_share
            known[best] = (1 - self.seed_share) / len(best)
            # Even a head at the edge of the class, such as a province, can show that a tail is not another's.
            taken = _taken(found.tails, np.maximum(chances * np.sqrt(belonging), is_seed), best)
            signals, chances = self._judge(found, evidence.given(known) | {"taken": taken}, is_wrong)
        belonging[np.isin(found.heads, terms_of(asked))] = 1
        return Relation(head, tail, found, chances * belonging, signals | {"head_class": belonging})

    def _judge(
        self, found: Candidates, signals: dict[str, np.ndarray], is_wrong: np.ndarray
    ) -> tuple[dict[str, np.ndarray], np.ndarray]:
        """Return the weighted signals, and each pair's chance among its head's other tails and none."""
        weights = with_changes(WEIGHTS, self.weights)
        signals = {name: weights[name] * values for name, values in signals.items()}
        odds = np.exp(BIAS + sum(signals.values())) * ~is_wrong
        rivals = np.unique(found.heads, return_inverse=True)[1]
        return signals, odds / (1 + np.bincount(rivals, odds)[rivals])

    def _extend(self, model: Model, ranking: Ranking, seeds: Tuples) -> Ranking:
        """Give each tuple one more term: what stands to its head as in the `seeds`."""
        heads = [Example.of(model, term) for term in np.unique(ranking.terms[:, 0])]
        more = _best_for_each_head(self.learn(model, seeds, (), self.anchors // 4, heads).ranking())
        rows, matches = np.nonzero(ranking.terms[:, :1] == more.terms[:, 0])
        ranking = ranking.take(rows)
        terms = np.column_stack([ranking.terms, more.terms[matches, 1]])
        return Ranking.of(terms, ranking.scores * more.scores[matches], ranking.signals)


def _sides(model: Model, seeds: Tuples, exclude: Tuples, anchors: int) -> tuple[Side, Side]:
    """Expand both sides. A counter-example repels on the side where it is less like the seeds."""
    centres = [unit(np.sum([seed[side].vector for seed in seeds], axis=0)) for side in (0, 1)]
    odd_side = [int(pair[1].vector @ centres[1] <= pair[0].vector @ centres[0]) for pair in exclude]
    head, tail = (
        Side.expand(
            model,
            [seed[side] for seed in seeds],
            [pair[side] for pair, odd in zip(exclude, odd_side, strict=True) if odd == side],
            size,
        )
        for side, size in enumerate((max(300, 2 * anchors), 300))
    )
    return head, tail


def _taken(tails: np.ndarray, scores: np.ndarray, best: np.ndarray) -> np.ndarray:
    """How much better another head's claim to each tail is, as far as the `best` pairs share no tails."""
    distinct, index = np.unique(tails, return_inverse=True)
    claims = np.zeros(len(distinct))
    np.maximum.at(claims, index, scores)
    one_to_one = np.interp(len(np.unique(tails[best])) / len(best), (0.7, 0.95), (0, 1))
    return np.asarray(one_to_one * (claims[index] - scores) / (claims[index] + 0.05))


def _best_for_each_head(ranking: Ranking) -> Ranking:
    return ranking.take(np.sort(np.unique(ranking.terms[:, 0], return_index=True)[1]))
