"""What the corpus offers as names for some members of a set. Each function returns members, labels and weights."""

import numpy as np

from corpus_store.counting import Counts, pack, unpack
from corpus_store.normalize import is_unspaced

from ...model import Model
from ...model.examples import mentions_of, terms_of
from ...model.heads import heads_on
from ...model.rows import matches
from ..cued import Clues, with_heads
from ..encounters import OPENING, leads
from ..protocols import Examples

PHRASE_MENTIONS = 1200
WINDOW = 6
MAX_AFFIX = 8

Mentions = tuple[np.ndarray, np.ndarray, np.ndarray]
"""For each mention: the index of its member, its start and its end."""


def cued_labels_of_phrases(model: Model, seeds: Examples) -> Clues:
    """Labels from is-a cues for those of the seeds that were not mined, whose mentions training has not read."""
    unmined = np.flatnonzero(terms_of(seeds) == 0)
    if not len(unmined):
        return unmined, unmined, np.zeros(0)
    owners, first, last = mentions_of([seeds[index] for index in unmined.tolist()], PHRASE_MENTIONS)
    found, labels, weights = model.cues.labels(model.lexicon, model.concordance, first, last)
    cells = Counts.of(pack(unmined[owners[found]], labels), weights)
    return with_heads(model, *unpack(cells.keys), cells.totals)


def window_words(model: Model, mentions: Mentions) -> Clues:
    """Words that are frequent around a member, and more so than elsewhere."""
    concordance, lexicon = model.concordance, model.lexicon
    owners, first, last = mentions
    window = concordance.around(first, WINDOW, last)
    cells = Counts.of(pack(owners[:, None], window)[lexicon.content[window]])
    found, words = unpack(cells.keys)
    read = np.bincount(owners)[found]
    expected = read * (1.7 * WINDOW / len(concordance.sequence)) * lexicon.counts[words]
    return (
        found,
        words,
        np.sqrt(cells.totals / (read + 10)) * np.log(cells.totals / expected).clip(0, 5) / 2,
    )


def opening_words(model: Model, members: np.ndarray) -> Clues:
    """Words that open the document whose title is a member."""
    topics, places = leads(model.concordance, members, OPENING)
    topics, words = unpack(Counts.of(pack(topics, model.concordance.sequence[places])).keys)
    owners, cells = matches(topics, members)
    return owners, words[cells], np.ones(len(cells))


def name_parts(model: Model, members: np.ndarray) -> Clues:
    """The first and last words of members that are phrases, in any letter case: "lake" for "Lake Erie"."""
    owners, ends = np.nonzero(model.edges[members])
    return _in_any_case(model, owners, model.edges[members[owners], ends])


def head_words(model: Model, members: np.ndarray) -> Clues:
    """The head words of members that are phrases, in any letter case: "island", and not "Nansen"."""
    heads = heads_on(model.head_side, model.edges[members])
    return _in_any_case(model, np.flatnonzero(heads), heads[heads > 0])


def own_parts(model: Model, texts: list[str], vectors: np.ndarray) -> Clues:
    """Terms that begin or end a seed, as far as they are like it: "oil" in "sesame oil"."""
    parts = [_parts(text) for text in texts]
    found, terms = model.lexicon.all_readings([part for some in parts for part in some])
    owners = np.repeat(np.arange(len(texts)), [len(some) for some in parts])[found]
    return owners, terms, (2 * model.space.dot_each(terms, vectors, owners)).clip(0.1, 1)


def _in_any_case(model: Model, owners: np.ndarray, words: np.ndarray) -> Clues:
    index, readings = model.lexicon.in_any_case(words)
    return owners[index], readings, np.ones(len(readings))


def _parts(text: str) -> list[str]:
    if is_unspaced(text):
        return [part for size in range(1, min(len(text), MAX_AFFIX)) for part in (text[:size], text[-size:])]
    words = text.replace("-", " ").split()
    return [words[0], words[-1]] if len(words) > 1 else [text[cut:] for cut in range(3, len(text) - 3)]
