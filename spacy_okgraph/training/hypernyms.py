"""Learn is-a cues with no examples, and collect what they say about each term.

Infixes that tie whole lists to a more frequent, similar word are the first cues. Any other pattern is then
trusted as far as it repeats what those have said.
"""

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

from corpus_store.counting import Counts, find, pack, unpack
from corpus_store.workers import Workers

from ..model.concordance import MARGIN, Concordance
from ..model.cues import AFTER, BEFORE, Cues, Sightings
from ..model.lexicon import Lexicon
from ..model.rows import Rows, spread
from .lists import Lists
from .similarity import cosines

BATCH = 200_000
MENTIONS = 150
"""How many mentions of a term are read, besides those in lists."""
LEARNING_MENTIONS = 400_000
LABEL_COSINES = (0.2, 0.6)
"""A class name is like its members, but less so than they are like each other."""
LIFTS = (2.5, 7.0)
"""How many times likelier an infix is beside a list than elsewhere, for no weight and for full weight."""
GAINS = (0.7, 1.8)
"""Likewise, how many times likelier its label is to be plausible."""
MAX_BASE_RATE = 0.25
MIN_BEST_PRECISION = 0.1
"""Weights are relative to the best patterns, or to this if even those seldom agree."""
MIN_WEIGHT = 0.1
LABELS_KEPT = 40


def learn_cues(
    lexicon: Lexicon, concordance: Concordance, vectors: np.ndarray, lists: Lists, listed: Sequence[int]
) -> Cues:
    """Return the cues. `listed` holds the hashes of infixes that add to the learnt ones."""
    learnt, weights = _list_introducers(lexicon, concordance, vectors, lists)
    first = _cues(np.append(learnt, np.array(listed, np.int64)), np.append(weights, np.ones(len(listed))))
    patterns, precision = _agreeing_patterns(lexicon, concordance, lists, first)
    return _cues(np.append(first.hashes, patterns), np.append(first.weights / 2, precision))


def collect_hypernyms(lexicon: Lexicon, concordance: Concordance, lists: Lists, cues: Cues, workers: Workers) -> Rows:
    """Return, for each term, the labels that the cues give it and the weight of that evidence."""

    def read_mentions(terms: np.ndarray) -> Counts:
        owners, positions = concordance.mentions(terms, MENTIONS)
        found, labels, weights = cues.labels(lexicon, concordance, positions, positions)
        return Counts.of(pack(terms[owners[found]], labels), weights)

    batches = concordance.batches(np.flatnonzero(lexicon.is_word(np.arange(len(lexicon)))), MENTIONS, BATCH // 2)
    in_lists = (Counts.of(pack(*found[:2]), found[2]) for found in _read_lists(lexicon, concordance, lists, cues))
    cells = Counts.merge(chain(in_lists, workers.threaded(read_mentions, batches)))
    members, labels = unpack(cells.keys)
    other = members != labels
    return Rows.build(len(lexicon), members[other], labels[other], cells.totals[other], LABELS_KEPT)


def _cues(hashes: np.ndarray, weights: np.ndarray) -> Cues:
    order = np.argsort(-weights, kind="stable")
    distinct, best = np.unique(hashes[order], return_index=True)
    return Cues(distinct, weights[order][best].astype(np.float32))


def _read_lists(
    lexicon: Lexicon, concordance: Concordance, lists: Lists, cues: Cues
) -> Iterator[tuple[np.ndarray, ...]]:
    """Give the label beside a list to all its items. Yield members, labels, weights and the lists' numbers."""
    sure = np.flatnonzero(lists.clear)
    for batch in np.array_split(sure, 1 + len(sure) // BATCH):
        starts, ends = lists.offsets[batch], lists.offsets[batch + 1]
        first, last = (lists.positions[index].astype(np.int64) for index in (starts, ends - 1))
        found, labels, weights = cues.labels(lexicon, concordance, first, last)
        owners, items = spread(starts[found], (ends - starts)[found])
        yield (
            concordance.sequence[lists.positions[items]],
            labels[owners],
            weights[owners],
            batch[found][owners],
        )


def _list_introducers(
    lexicon: Lexicon, concordance: Concordance, vectors: np.ndarray, lists: Lists
) -> tuple[np.ndarray, np.ndarray]:
    """Return the infixes that seek out lists and put a plausible class name beside them, with a weight each."""
    sequence = concordance.sequence
    clear = np.flatnonzero(lists.clear)[:: 1 + lists.clear.sum() // BATCH]
    anywhere = np.arange(MARGIN, len(sequence) - MARGIN, 1 + len(sequence) // (4 * BATCH))
    anywhere = anywhere[lexicon.is_word(sequence[anywhere])]
    hashes, weights = [], []
    for side, edge in ((BEFORE, lists.offsets[clear]), (AFTER, lists.offsets[clear + 1] - 1)):
        seen = Sightings.find(lexicon, concordance, lists.positions[edge].astype(np.int64), side)
        near, far = (sequence[lists.positions[item]][seen.mentions] for item in (edge, edge - side))
        # Each label has one vote for an infix, so that boilerplate does not decide.
        votes = np.unique(seen.infixes + seen.labels, return_index=True)[1]
        labels, near, far = seen.labels[votes], near[votes], far[votes]
        cosine = (cosines(vectors, labels, near) + cosines(vectors, labels, far)) / 2
        plausible = (labels < np.minimum(near, far)) & ~lexicon.names[labels]
        plausible &= (cosine > LABEL_COSINES[0]) & (
            cosine < np.maximum(LABEL_COSINES[1], 0.9 * cosines(vectors, near, far))
        )
        infixes, rates = _sure_rates(seen.infixes[votes], plausible)
        background = Counts.of(Sightings.find(lexicon, concordance, anywhere, side).infixes)[infixes]
        lift = Counts.of(seen.infixes)[infixes] * len(anywhere) / (max(1, len(clear)) * (background + 2))
        hashes.append(infixes)
        gain = rates / np.clip(plausible.sum() / max(1, len(votes)), 0.01, MAX_BASE_RATE)
        weights.append(np.interp(lift, LIFTS, (0, 1)) * np.interp(gain, GAINS, (0, 1)))
    return _strong(np.concatenate(hashes), np.concatenate(weights))


def _strong(hashes: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return hashes[weights >= MIN_WEIGHT], weights[weights >= MIN_WEIGHT]


def _sure_rates(groups: np.ndarray, hits: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the distinct groups, and a cautious estimate of the rate of hits in each."""
    distinct, index, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    totals = np.bincount(index, hits, len(distinct))
    return distinct, (totals - np.sqrt(totals)).clip(min=0) / (sizes + 10)


def _agreeing_patterns(
    lexicon: Lexicon, concordance: Concordance, lists: Lists, first: Cues
) -> tuple[np.ndarray, np.ndarray]:
    """Score patterns by how often, on terms with a known label, they give that label in another sentence."""
    members, labels, weights, sources = map(
        np.concatenate, zip(*_read_lists(lexicon, concordance, lists, first), strict=True)
    )
    known = Counts.of(pack(members, labels), weights)
    source_sentences = np.unique(concordance.sentences_at(lists.positions[lists.offsets[sources]]))
    terms = np.unique(members)
    terms = terms[lexicon.is_word(terms)]
    owners, positions = concordance.mentions(terms, max(10, LEARNING_MENTIONS // max(1, len(terms))))
    fresh = find(source_sentences, concordance.sentences_at(positions)) < 0
    owners, positions = owners[fresh], positions[fresh]
    patterns, hits = [], []
    for side in (BEFORE, AFTER):
        seen = Sightings.find(lexicon, concordance, positions, side)
        pairs = pack(terms[owners[seen.mentions]], seen.labels)
        _, votes = np.unique(seen.patterns + pairs, return_index=True)
        patterns.append(seen.patterns[votes])
        hits.append(known[pairs[votes]].clip(max=1))
    distinct, precision = _sure_rates(np.concatenate(patterns), np.concatenate(hits))
    best = np.sort(precision)[-10:].sum() / 10
    return _strong(distinct, (precision / max(best, MIN_BEST_PRECISION)).clip(max=1))
