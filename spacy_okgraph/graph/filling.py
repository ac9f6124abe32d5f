"""Try a group on the relation tasks, and fill its relation with the pairs that the text states."""

from dataclasses import replace

import numpy as np

from corpus_store.counting import Counts, find, pack, unpack

from ..model import Model
from ..model.examples import Example
from ..tasks.protocols import Tuples
from ..tasks.relation_expansion import EnsembleRelationExpander
from ..tasks.relation_labeling import EnsembleRelationLabeler
from .groups import Group
from .joins import Joins
from .links import Links
from .witnesses import meet, worded_with

SEEDS = 5
HELD_OUT = 20
TRIAL_ANCHORS, ANCHORS = 50, 150
"""How many heads the expander finds for itself, when it tries a group and when it fills one."""
MAX_HEADS = 1500
"""How many more it is asked about."""
LIKELY = 0.2
"""The expander's score from which a pair's sentences are read."""
MIN_WITNESSES, MIN_PRECISION = 3, 0.6
"""A further wording states a relation if so many of its pairs, and this share of them, are likely."""
TOP_LABELS = 3


def agreement(model: Model, pairs: np.ndarray) -> float:
    """Return the mean score that the expander, seeded with the first few pairs, gives to the others."""
    pairs = _one_for_each_head(pairs)
    seeds, others = np.hsplit(pairs, [min(SEEDS, (pairs.shape[1] + 1) // 2)])
    others = others[:, :: 1 + others.shape[1] // HELD_OUT]
    return float(_expand(model, seeds, others[0], TRIAL_ANCHORS)[pack(*others)].mean())


def is_label(model: Model, pairs: np.ndarray, cue: int) -> bool:
    """Whether the relation labeler would call some pairs by their cue."""
    labeler = EnsembleRelationLabeler(pairs=TRIAL_ANCHORS)
    return cue in labeler(model, _seeds(model, pairs), TOP_LABELS).terms[:TOP_LABELS]


def fill(group: Group, joins: Joins) -> Links:
    """Return the heads and tails that the text words as it does the group's, with the expander's scores."""
    model, sequence = group.model, group.model.concordance.sequence
    places = joins.places[:, joins.wordings == group.joins.wordings[0]][:: group.order]
    places = places[:, group.admits(sequence[places])][:, :MAX_HEADS]
    scores = _expand(model, group.pairs, sequence[places[0]], ANCHORS)
    if group.cue:
        scores = _with_reverse(group, scores)
        more = meet(model, *unpack(scores.at_least(LIKELY).keys))
        more = more[:, worded_with(model, more, group.cue)]
    else:
        more = _in_other_wordings(group, joins, scores)
    merits = np.append(np.ones(places.shape[1]), 1 / (1 + np.ptp(more, axis=0)))
    places = np.hstack([places, more])
    links = Links.gather(sequence[places[0]], sequence[places[1]], merits, places[0])
    return replace(links, scores=scores[pack(links.subjects, links.objects)])


def _with_reverse(group: Group, scores: Counts) -> Counts:
    """Also let heads compete for each tail: a language has many countries, but a country one language."""
    reverse = _expand(group.model, group.pairs[::-1], group.pairs[1], ANCHORS)
    reverse = Counts.of(pack(*unpack(reverse.keys)[::-1]), reverse.totals)
    keys = np.union1d(scores.keys, reverse.keys)
    return Counts(keys, np.maximum(scores[keys], reverse[keys]))


def _in_other_wordings(group: Group, joins: Joins, scores: Counts) -> np.ndarray:
    """Return the places of likely pairs in the wordings without a cue that mostly join such pairs."""
    likely, found = scores.at_least(LIKELY).keys, []
    is_head = np.zeros(len(group.model.lexicon), bool)
    is_head[likely >> 32] = True
    for order in (1, -1):
        near = joins.take(np.flatnonzero(is_head[joins.terms[::order][0]] & (joins.cues == 0)))
        near = near.take(group.admits(near.terms[::order]))
        holds = find(likely, pack(*near.terms[::order])) >= 0
        right, total = (Counts.of(wordings)[near.wordings] for wordings in (near.wordings[holds], near.wordings))
        found.append(near.places[::order, holds & (right >= MIN_WITNESSES) & (right >= MIN_PRECISION * total)])
    return np.hstack(found)


def _expand(model: Model, pairs: np.ndarray, heads: np.ndarray, anchors: int) -> Counts:
    """Score pairs that are related as `pairs` are, among them the possible tails of all `heads`."""
    asked = [Example.of(model, term) for term in np.unique(heads)]
    ranking = EnsembleRelationExpander().learn(model, _seeds(model, pairs), (), anchors, asked).ranking()
    return Counts.of(pack(*ranking.terms.T), ranking.scores)


def _seeds(model: Model, pairs: np.ndarray) -> Tuples:
    return [tuple(Example.of(model, term) for term in pair) for pair in _one_for_each_head(pairs).T[:SEEDS]]


def _one_for_each_head(pairs: np.ndarray) -> np.ndarray:
    return pairs[:, np.sort(np.unique(pairs[0], return_index=True)[1])]
