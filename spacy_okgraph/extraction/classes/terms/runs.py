"""Names and phrases that are too rare to have been mined. Most members of an open class are."""

from collections.abc import Sequence

import numpy as np

from corpus_store.blocks import BOUNDARY
from corpus_store.counting import run_starts
from corpus_store.normalize import is_unspaced

from ....model import Model
from ....model.cues import AFTER
from ....model.examples import Example
from ....model.induction import surroundings
from ....model.patterns import mix
from ....model.rows import spread
from ....model.space import top_indices, unit
from ..definitions import Given

MAX_TERMS = 5
HEAD_WEIGHT = 0.7
"""The weight of its head in the vector of a run, against 1 for the words around it."""
MAX_SCANNED = 20_000_000
READ = 40_000
"""So many runs are looked at, evenly spread over the first `MAX_SCANNED` terms of the corpus."""
NEAR, SAMPLED = 6_000, 3_000
"""The sets share the first number of nearest runs, and the second are kept to compare them with."""


def find_runs(model: Model, centres: np.ndarray) -> list[Given]:
    """Return some whole runs of names, or of other content words. `centres` has a vector for each set."""
    first, last = _whole_runs(model)
    if not len(first):
        return []
    owners, places = spread(first, last - first + 1)
    keys = np.add.reduceat(
        mix(model.concordance.sequence[places].astype(np.int64), (places - first[owners]) << 32), run_starts(owners)
    )
    order = np.argsort(keys, kind="stable")
    first, last, starts = first[order], last[order], run_starts(keys[order])
    vectors = run_vectors(model, np.repeat(np.arange(len(starts)), np.diff(starts, append=len(first))), first, last)
    is_near = np.zeros(len(starts), bool)
    for likeness in centres @ vectors.T:
        is_near[top_indices(likeness, NEAR // len(centres))] = True
    ends = np.append(starts[1:], len(first))
    chosen = np.append(np.flatnonzero(is_near), np.flatnonzero(~is_near)[:SAMPLED])  # Their order is that of a hash.
    runs = (_run(model, first[starts[at] : ends[at]], last[starts[at] : ends[at]], vectors[at]) for at in chosen)
    return [run for run in runs if not model.lexicon.readings(run.typed)]


def run_vectors(model: Model, owners: np.ndarray, first: np.ndarray, last: np.ndarray) -> np.ndarray:
    """Return a vector for each owner of some mentions, from the words around them and from their head."""
    sequence, starts = model.concordance.sequence, run_starts(owners)
    induced = unit(surroundings(model.concordance, model.space, owners, first, last) @ model.induction)
    heads = sequence[(last if model.head_side == AFTER else first)[starts]]
    return unit(induced + HEAD_WEIGHT * model.space[heads] * (last > first)[starts, None]).astype(np.float32)


def _whole_runs(model: Model) -> tuple[np.ndarray, np.ndarray]:
    lexicon, sequence = model.lexicon, model.concordance.sequence[:MAX_SCANNED]
    kinds = (lexicon.is_word(np.arange(len(lexicon))) * (1 + lexicon.names)).astype(np.int8)[sequence]
    first = run_starts(kinds)
    last = np.append(first[1:], len(kinds)) - 1
    found = np.flatnonzero((kinds[first] > 0) & (last > first) & (last - first < MAX_TERMS))
    is_name = kinds[first[found]] == 2
    found = np.concatenate([some[:: 1 + 2 * len(some) // READ] for some in (found[is_name], found[~is_name])])
    return first[found], last[found]


def _run(model: Model, first: np.ndarray, last: np.ndarray, vector: np.ndarray) -> Given:
    terms = model.concordance.sequence[first[0] : last[0] + 1].tolist()
    text = _joined([model.lexicon.texts[term] for term in terms])
    offsets, parts = model.nesting.offsets, model.nesting.parts
    words = [word for term in terms for word in parts[offsets[term] : offsets[term + 1]].tolist() or [term]]
    return Given(text, Example(text, BOUNDARY, vector, first, last), words)


def _joined(texts: Sequence[str]) -> str:
    text = texts[0]
    for following in texts[1:]:
        text += following if is_unspaced(text[-1] + following[0]) else f" {following}"
    return text
