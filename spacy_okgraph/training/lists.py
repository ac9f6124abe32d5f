"""Lists such as "A, B and C", and the terms that they bring together."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from corpus_store.counting import Counts, find, unpack
from corpus_store.vocabulary import Shape
from corpus_store.workers import Workers

from ..model.concordance import Concordance
from ..model.lexicon import Lexicon
from ..model.rows import Rows
from .indexing import stretches
from .links import Links, couples
from .separators import learn_separators
from .similarity import cosines

STRENGTHS = (0.15, 0.5, 1.0)
"""The weight of "A, B"; of "A and B" or "A, B, C"; and of anything longer."""
RAGGED_END = 0.4
"""The weight of an end item that runs on into other words."""
UNLIKE, WELL_KNOWN = 0.1, 30
"""A list breaks between terms with a lower cosine, if both are frequent enough for that to be certain."""
COHERENT = 0.3
"""The mean cosine between neighbours in a clear list."""


@dataclass(frozen=True)
class Lists:
    """The lists of the corpus, with the items of all of them end to end."""

    offsets: np.ndarray
    positions: np.ndarray
    clear: np.ndarray
    """Whether each is surely a list of like things."""
    partners: Rows
    """For each term, those that it is listed with."""


def find_lists(
    lexicon: Lexicon, concordance: Concordance, vectors: np.ndarray, listed: Sequence[int], workers: Workers
) -> Lists:
    """Find the lists. `listed` holds the hashes of separators that add to the learnt ones."""
    bounds = list(stretches(concordance))
    sample = Links.join([Links.find(lexicon, concordance, *bound) for bound in bounds[:: 1 + len(bounds) // 5]])
    separators = np.union1d(learn_separators(lexicon, concordance, vectors, sample), np.array(listed, np.int64))

    def read(bound: tuple[int, int]) -> _Stretch:
        links = Links.find(lexicon, concordance, *bound)
        return _read_stretch(lexicon, concordance, vectors, links.where(find(separators, links.infixes) >= 0))

    positions, sizes, clear, partners = zip(*workers.threaded(read, bounds), strict=True)
    cells = Counts.merge(partners)
    first, second = unpack(cells.keys)
    rows = Rows.build(
        len(lexicon), np.append(first, second), np.append(second, first), np.tile(np.log1p(cells.totals), 2)
    )
    return Lists(np.cumsum(np.concatenate([[0], *sizes])), np.concatenate(positions), np.concatenate(clear), rows)


class _Stretch(NamedTuple):
    positions: np.ndarray
    sizes: np.ndarray
    clear: np.ndarray
    partners: Counts


def _read_stretch(lexicon: Lexicon, concordance: Concordance, vectors: np.ndarray, links: Links) -> _Stretch:
    """Chain the links that are separators into lists."""
    left, right = concordance.sequence[links.left], concordance.sequence[links.right]
    cosine = cosines(vectors, left, right)
    holds = (cosine >= UNLIKE) | (lexicon.counts[np.maximum(left, right)] < WELL_KNOWN)
    links, cosine = links.where(holds), (cosine * (left != right) * lexicon.is_word(left))[holds]
    chains = links.chains()
    lengths = np.bincount(chains)
    ends = np.cumsum(lengths)
    has_word = lexicon.shapes[concordance.sequence[links.right[ends - 1] - 1]] != Shape.PUNCTUATION
    strengths = np.take(STRENGTHS, lengths + has_word - 1, mode="clip")
    return _Stretch(
        positions=np.insert(links.left, ends, links.right[ends - 1]).astype(np.uint32),
        sizes=lengths + 1,
        clear=(strengths > STRENGTHS[0]) & (np.bincount(chains, cosine) >= COHERENT * lengths),
        partners=_count_partners(lexicon, concordance, links, chains, strengths),
    )


def _count_partners(
    lexicon: Lexicon, concordance: Concordance, links: Links, chains: np.ndarray, strengths: np.ndarray
) -> Counts:
    sequence = concordance.sequence
    left, right = sequence[links.left], sequence[links.right]
    left_weight = strengths[chains] * np.where(lexicon.content[sequence[links.left - 1]], RAGGED_END, 1)
    right_weight = np.where(lexicon.content[sequence[links.right + 1]], RAGGED_END, 1)
    keys, weights = [], []
    for distance, first, last in links.pairs(chains):
        distinct = left[first] != right[last]
        keys.append(couples(left[first], right[last])[distinct])
        weights.append((left_weight[first] * right_weight[last] / distance**0.3)[distinct])
    return Counts.of(np.concatenate(keys), np.concatenate(weights, dtype=np.float32))
