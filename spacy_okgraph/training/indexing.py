"""Lay the corpus out as one array, and index it by term."""

from collections.abc import Iterator

import numpy as np

from corpus_store.blocks import BOUNDARY
from corpus_store.counting import pack, run_starts, unpack

from ..model.concordance import MARGIN, Concordance
from ..model.lexicon import Lexicon
from .terms.text import Stretch

MAX_POSITIONS = 10_000
"""About how many positions of one term are indexed."""

STRETCH = 1_000_000


def build_concordance(lexicon: Lexicon, text: list[Stretch], titles: dict[int, str]) -> Concordance:
    """Lay the stretches of terms end to end, and index the result. `text` is emptied, to free its memory."""
    documents = np.concatenate([stretch.documents for stretch in text])
    sentence_ids = np.concatenate([stretch.sentences for stretch in text]).astype(np.uint32)
    sequence = np.zeros(2 * MARGIN + sum(len(stretch.units) - 1 for stretch in text), np.int32)
    sentence_starts, end = [], MARGIN
    while text:
        block = text.pop(0).units[:-1]
        sentence_starts.append((np.flatnonzero(block == BOUNDARY) + end + 1).astype(np.uint32))
        sequence[end : (end := end + len(block))] = block
    starts = np.concatenate(sentence_starts)
    first_sentences = run_starts(documents)
    topics = [_topic(lexicon, titles.get(document, "")) for document in documents[first_sentences].tolist()]
    return Concordance(
        sequence,
        *_index(sequence, lexicon.counts),
        sentence_starts=starts,
        sentence_ids=sentence_ids,
        document_starts=starts[first_sentences],
        topics=np.array(topics, np.int32),
    )


def stretches(concordance: Concordance) -> Iterator[tuple[int, int]]:
    """Yield the start and end of runs of whole sentences that are small enough to work on at once."""
    starts, end = concordance.sentence_starts, len(concordance.sequence) - MARGIN + 1
    cuts = starts[run_starts(starts // STRETCH)].tolist()
    return zip(cuts, [*cuts[1:], end], strict=True)


def _topic(lexicon: Lexicon, title: str) -> int:
    readings = lexicon.readings(title.partition(" (")[0]) if title else []
    return next((term for term in readings if lexicon.content[term]), BOUNDARY)


def _index(sequence: np.ndarray, counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A counting sort of positions by term, a stretch at a time."""
    strides = 1 + counts.astype(np.int64) // MAX_POSITIONS
    sizes = -(-counts.astype(np.int64) // strides)
    sizes[BOUNDARY] = 0
    offsets = np.concatenate([[0], np.cumsum(sizes)])
    positions = np.zeros(offsets[-1], np.uint32)
    seen = np.zeros(len(counts), np.int64)
    for start in range(0, len(sequence), STRETCH):
        local = np.flatnonzero(stretch := sequence[start : start + STRETCH])
        terms, local = unpack(np.sort(pack(stretch[local], local)))
        first = run_starts(terms)
        runs = np.diff(first, append=len(terms))
        nth = np.arange(len(terms)) + np.repeat(seen[terms[first]] - first, runs)
        slot, remainder = np.divmod(nth, strides[terms])
        kept = remainder == 0
        positions[(offsets[terms] + slot)[kept]] = local[kept].astype(np.uint32) + start
        seen[terms[first]] += runs
    return offsets.astype(np.uint32), positions
