"""What the corpus offers as names for some members of a set. Each function returns members, labels and weights."""

import numpy as np

from corpus_store.counting import Counts, pack, unpack
from corpus_store.normalize import is_unspaced

from ...model import Model
from ...model.examples import mentions_of, terms_of
from ..cued import Clues, with_heads
from ..encounters import OPENING, leads
from ..protocols import Examples

MENTIONS = 120
WINDOW = 6
MAX_AFFIX = 8


def cued_labels_of_phrases(model: Model, seeds: Examples) -> Clues:
    """Labels from is-a cues for those of the seeds that were not mined, whose mentions training has not read."""
    unmined = np.flatnonzero(terms_of(seeds) == 0)
    if not len(unmined):
        return unmined, unmined, np.zeros(0)
    owners, first, last = mentions_of([seeds[index] for index in unmined.tolist()], 10 * MENTIONS)
    found, labels, weights = model.cues.labels(model.lexicon, model.concordance, first, last)
    cells = Counts.of(pack(unmined[owners[found]], labels), weights)
    return with_heads(model, *unpack(cells.keys), cells.totals)


def window_words(model: Model, members: Examples) -> Clues:
    """Words that are frequent around a member, and more so than elsewhere."""
    concordance, lexicon = model.concordance, model.lexicon
    owners, first, last = mentions_of(members, MENTIONS)
    window = concordance.around(first, WINDOW, last)
    cells = Counts.of(pack(owners[:, None], window)[lexicon.content[window]])
    found, words = unpack(cells.keys)
    mentions = np.bincount(owners)[found]
    expected = mentions * (1.7 * WINDOW / len(concordance.sequence)) * lexicon.counts[words]
    return (
        found,
        words,
        np.sqrt(cells.totals / (mentions + 10)) * np.log(cells.totals / expected).clip(0, 5) / 2,
    )


def opening_words(model: Model, members: np.ndarray) -> Clues:
    """Words that open the document whose title is a member."""
    topics, places = leads(model.concordance, members, OPENING)
    topics, words = unpack(Counts.of(pack(topics, model.concordance.sequence[places])).keys)
    order = np.argsort(members)
    return order[members[order].searchsorted(topics)], words, np.ones(len(words))


def name_parts(model: Model, members: np.ndarray) -> Clues:
    """The first and last words of members that are phrases, in any letter case: "lake" for "Lake Erie"."""
    lexicon = model.lexicon
    owners, ends = np.nonzero(model.edges[members])
    found = [
        (owner, reading)
        for owner, word in zip(owners.tolist(), model.edges[members[owners], ends].tolist(), strict=True)
        for reading in lexicon.readings(lexicon.texts[word])
    ]
    owners, words = np.array(found, np.int64).reshape(-1, 2).T
    return owners, words, np.ones(len(words))


def own_parts(model: Model, seeds: Examples) -> Clues:
    """Terms that begin or end a seed, as far as they are like it: "oil" in "sesame oil"."""
    found = [
        (index, term)
        for index, seed in enumerate(seeds[:MENTIONS])
        for part in _parts(seed.text)
        for term in model.lexicon.readings(part)
    ]
    owners, terms = np.array(found, np.int64).reshape(-1, 2).T
    likeness = np.einsum("ij,ij->i", np.array([seed.vector for seed in seeds])[owners], model.space[terms])
    return owners, terms, (2 * likeness).clip(0.1, 1)


def _parts(text: str) -> list[str]:
    if is_unspaced(text):
        return [part for size in range(1, min(len(text), MAX_AFFIX)) for part in (text[:size], text[-size:])]
    words = text.replace("-", " ").split()
    return [words[0], words[-1]] if len(words) > 1 else [text[cut:] for cut in range(3, len(text) - 3)]
