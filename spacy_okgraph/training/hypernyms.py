"""Learn is-a cues with no examples, and collect what they say about each term.

Infixes that tie whole lists to a more frequent, similar word are the first cues. Any other pattern is then
trusted as far as it repeats what those have said.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from corpus_store.counting import Counts, find, pack, unpack

from ..model.concordance import Concordance
from ..model.cues import AFTER, BEFORE, Cues, Sightings
from ..model.lexicon import Lexicon
from ..model.rows import Rows, spread
from .lists import Lists
from .similarity import cosines

BATCH = 200_000
MENTIONS = 150
"""How many mentions of a term are read, besides those in lists."""
LEARNING_MENTIONS = 500_000
FIRST_CUES = 20
MIN_WEIGHT = 0.06
LABELS_KEPT = 40


def learn_cues(
    lexicon: Lexicon, concordance: Concordance, vectors: np.ndarray, lists: Lists, listed: Sequence[int]
) -> Cues:
    """Return the cues. `listed` holds the hashes of infixes that add to the learnt ones."""
    learnt, weights = _list_introducers(lexicon, concordance, vectors, lists)
    first = _cues(np.append(learnt, np.array(listed, np.int64)), np.append(weights, np.ones(len(listed))))
    patterns, precision = _agreeing_patterns(lexicon, concordance, lists, first)
    return _cues(np.append(first.hashes, patterns), np.append(first.weights / 2, precision))


def collect_hypernyms(lexicon: Lexicon, concordance: Concordance, lists: Lists, cues: Cues) -> Rows:
    """Return, for each term, the labels that the cues give it and the weight of that evidence."""
    terms = np.flatnonzero(lexicon.is_word(np.arange(len(lexicon))))

    def evidence() -> Iterator[Counts]:
        for members, labels, weights, _ in _read_lists(lexicon, concordance, lists, cues):
            yield Counts.of(pack(members, labels), weights)
        for batch in concordance.batches(terms, MENTIONS, BATCH):
            owners, positions = concordance.mentions(batch, MENTIONS)
            found, labels, weights = cues.labels(lexicon, concordance, positions, positions)
            yield Counts.of(pack(batch[owners[found]], labels), weights)

    cells = Counts.merge(evidence())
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
    sure = np.flatnonzero(lists.strengths >= 0.5)
    for batch in np.array_split(sure, 1 + len(sure) // BATCH):
        starts, ends = lists.offsets[batch], lists.offsets[batch + 1]
        first, last = (lists.positions[index].astype(np.int64) for index in (starts, ends - 1))
        found, labels, weights = cues.labels(lexicon, concordance, first, last)
        owners, items = spread(starts[found], (ends - starts)[found])
        yield (
            concordance.sequence[lists.positions[items]],
            labels[owners],
            (weights * lists.strengths[batch][found])[owners],
            batch[found][owners],
        )


def _list_introducers(
    lexicon: Lexicon, concordance: Concordance, vectors: np.ndarray, lists: Lists
) -> tuple[np.ndarray, np.ndarray]:
    sequence = concordance.sequence
    long = np.flatnonzero((np.diff(lists.offsets) >= 3) & (lists.strengths == 1))
    long = long[lexicon.is_word(sequence[lists.positions[lists.offsets[long] + 1]])]
    long = long[:: 1 + len(long) // BATCH]
    members = sequence[lists.positions[lists.offsets[long] + 1]]
    anywhere = np.arange(
        lists.positions.min(initial=len(sequence)),
        lists.positions.max(initial=0),
        1 + len(sequence) // (3 * BATCH),
    )
    anywhere = anywhere[lexicon.is_word(sequence[anywhere])]
    hashes, merits = [], []
    for side, edge in ((BEFORE, lists.offsets[long]), (AFTER, lists.offsets[long + 1] - 1)):
        seen = Sightings.find(lexicon, concordance, lists.positions[edge].astype(np.int64), side)
        # Each label has one vote for an infix, so that boilerplate does not decide.
        _, votes = np.unique(seen.infixes + seen.labels, return_index=True)
        infixes, index, sizes = np.unique(seen.infixes[votes], return_inverse=True, return_counts=True)
        labels, items = seen.labels[votes], members[seen.mentions[votes]]
        background = Counts.of(Sightings.find(lexicon, concordance, anywhere, side).infixes)[infixes]
        lift = (
            Counts.of(seen.infixes)[infixes] / max(1, len(long)) / ((background + 2) / max(1, len(anywhere)))
        )
        cosine = cosines(vectors, labels, items)
        general = np.bincount(index, (labels < items) & (lexicon.shapes[labels] != 3)) / (sizes + 2)
        similar = np.bincount(index, cosine) / (sizes + 2) / max(1e-6, cosine.sum() / max(1, len(cosine)))
        quality = (
            np.log2(lift).clip(0, 3)
            / 3
            * ((general - 0.5) / 0.25).clip(0, 1)
            * (2 * similar - 1.5).clip(0, 1)
        )
        hashes.append(infixes)
        merits.append(np.column_stack([quality, quality**2 * np.sqrt(sizes) * (sizes >= 5)]))
    quality, merit = np.concatenate(merits).T
    best = np.argsort(-merit, kind="stable")[:FIRST_CUES]
    best = best[merit[best] > merit.max(initial=0) / 20]
    return np.concatenate(hashes)[best], quality[best] / quality[best].max(initial=1e-6)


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
    distinct, index, sizes = np.unique(np.concatenate(patterns), return_inverse=True, return_counts=True)
    agreed = np.bincount(index, np.concatenate(hits), len(distinct))
    precision = (agreed - np.sqrt(agreed)).clip(min=0) / (sizes + 10)
    weights = (
        (precision / np.sort(precision)[-10:].mean().clip(min=1e-6)).clip(max=1)
        if len(distinct)
        else precision
    )
    return distinct[weights >= MIN_WEIGHT], weights[weights >= MIN_WEIGHT]
