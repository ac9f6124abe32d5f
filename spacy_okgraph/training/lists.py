"""Lists such as "A, B and C", with the separators learnt from the corpus."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from corpus_store.blocks import BOUNDARY
from corpus_store.counting import Counts, find, pack, unpack
from corpus_store.vocabulary import Shape

from ..model.concordance import Concordance
from ..model.lexicon import Lexicon
from ..model.patterns import infix_hashes
from ..model.rows import Rows
from .indexing import stretches
from .similarity import cosines

MAX_INFIX = 3
REACH = 8
"""Items further apart in a list are not counted as partners."""
MIN_RUN = 3
"""So many links in a row with one infix are a list in any language."""
MIN_AGREEMENT = 0.55
"""Relative to the main separator: how often an infix joins terms that such runs list together."""
MIN_COSINE = 0.9
"""Relative to the main separator: how alike the terms around an infix are."""
MAX_SKEW = 0.17
"""How far from half the time the more frequent term may come first. Beyond it lies "such as"."""
STRENGTHS = (0.15, 0.5, 1.0)
"""The weight of "A, B"; of "A and B" or "A, B, C"; and of anything longer."""
RAGGED_END = 0.4
"""The weight of an end item that runs on into other words."""
UNLIKE, WELL_KNOWN = 0.1, 30
"""A list breaks between terms with a lower cosine, if both are frequent enough for that to be certain."""
COHERENT = 0.3
"""The mean cosine between neighbours in a clear list."""


@dataclass(frozen=True)
class Links:
    """Neighbouring content terms with a few function words or marks between them."""

    left: np.ndarray
    right: np.ndarray
    infixes: np.ndarray

    @classmethod
    def find(cls, lexicon: Lexicon, concordance: Concordance, start: int, end: int) -> "Links":
        sequence = concordance.sequence
        stops = start + np.flatnonzero(
            lexicon.content[sequence[start:end]] | (sequence[start:end] == BOUNDARY)
        )
        gaps, in_sentence = np.diff(stops) - 1, sequence[stops] != BOUNDARY
        close = (gaps >= 1) & (gaps <= MAX_INFIX) & in_sentence[:-1] & in_sentence[1:]
        left, gaps = stops[:-1][close], gaps[close]
        hashes = infix_hashes(sequence[left[:, None] + np.arange(1, MAX_INFIX + 2)])
        return cls(left, left + gaps + 1, hashes[np.arange(len(left)), gaps])

    def where(self, mask: np.ndarray) -> "Links":
        return Links(self.left[mask], self.right[mask], self.infixes[mask])

    def chains(self, *, one_infix: bool = False) -> np.ndarray:
        """Number the runs of links that follow on from each other."""
        follows = (self.left[1:] == self.right[:-1]) & (
            (self.infixes[1:] == self.infixes[:-1]) | (not one_infix)
        )
        return np.cumsum(np.append(False, ~follows))[: len(self.left)]

    def pairs(self, chains: np.ndarray) -> Iterator[tuple[int, np.ndarray, np.ndarray]]:
        """Yield, for each distance, the first and the last link between items that far apart in one chain."""
        first = np.arange(len(chains))
        for distance in range(1, REACH + 1):
            yield distance, first, first + distance - 1
            first = first[first + distance < len(chains)]
            first = first[chains[first] == chains[first + distance]]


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
    lexicon: Lexicon, concordance: Concordance, vectors: np.ndarray, listed: Sequence[int]
) -> Lists:
    """Find the lists. `listed` holds the hashes of separators that add to the learnt ones."""
    bounds = list(stretches(concordance))
    sample = [Links.find(lexicon, concordance, *bound) for bound in bounds[:: 1 + len(bounds) // 4]]
    links = Links(
        *(np.concatenate(field) for field in zip(*(vars(part).values() for part in sample), strict=True))
    )
    separators = np.union1d(
        _learn_separators(lexicon, concordance, vectors, links), np.array(listed, np.int64)
    )
    positions, sizes, clear = [], [], []

    def partner_counts() -> Iterator[Counts]:
        for bound in bounds:
            links = Links.find(lexicon, concordance, *bound)
            links = links.where(find(separators, links.infixes) >= 0)
            left, right = concordance.sequence[links.left], concordance.sequence[links.right]
            cosine = cosines(vectors, left, right)
            holds = (cosine >= UNLIKE) | (lexicon.counts[np.maximum(left, right)] < WELL_KNOWN)
            links, cosine = links.where(holds), (cosine * (left != right) * lexicon.is_word(left))[holds]
            chains = links.chains()
            lengths = np.bincount(chains)
            ends = np.cumsum(lengths)
            has_word = lexicon.shapes[concordance.sequence[links.right[ends - 1] - 1]] != Shape.PUNCTUATION
            strengths = np.take(STRENGTHS, lengths + has_word - 1, mode="clip")
            positions.append(np.insert(links.left, ends, links.right[ends - 1]).astype(np.uint32))
            sizes.append(lengths + 1)
            clear.append((strengths > STRENGTHS[0]) & (np.bincount(chains, cosine) >= COHERENT * lengths))
            yield _count_partners(lexicon, concordance, links, chains, strengths)

    cells = Counts.merge(partner_counts())
    first, second = unpack(cells.keys)
    weights = np.tile(np.log1p(cells.totals), 2)
    partners = Rows.build(len(lexicon), np.append(first, second), np.append(second, first), weights)
    return Lists(
        np.cumsum(np.concatenate([[0], *sizes])),
        np.concatenate(positions),
        np.concatenate(clear),
        partners,
    )


def _couples(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return pack(np.minimum(first, second), np.maximum(first, second))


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
        keys.append(_couples(left[first], right[last])[distinct])
        weights.append((left_weight[first] * right_weight[last] / distance**0.3)[distinct])
    return Counts.of(np.concatenate(keys), np.concatenate(weights, dtype=np.float32))


def _learn_separators(
    lexicon: Lexicon, concordance: Concordance, vectors: np.ndarray, links: Links
) -> np.ndarray:
    """Take the infix with most long runs as the main separator, and add those that behave like it."""
    sequence = concordance.sequence
    links = links.where(lexicon.is_word(sequence[links.left]) & lexicon.is_word(sequence[links.right]))
    left, right, runs = sequence[links.left], sequence[links.right], links.chains(one_infix=True)
    run_lengths = np.bincount(runs)[runs]
    in_run = run_lengths >= min(MIN_RUN, max(2, run_lengths.max(initial=0)))
    if not in_run.any():
        return np.zeros(0, np.int64)
    siblings = Counts.of(
        np.concatenate([_couples(left[a], right[b])[in_run[a]] for _, a, b in links.pairs(runs)])
    )
    infixes, infix_index = np.unique(links.infixes, return_inverse=True)
    couples = _couples(left, right)
    # Each pair of terms has one vote for an infix, so that set phrases do not decide.
    _, votes = np.unique(pack(infix_index, np.unique(couples, return_inverse=True)[1]), return_index=True)
    votes = votes[left[votes] != right[votes]]
    sizes = np.bincount(infix_index[votes], minlength=len(infixes))

    def mean(values: np.ndarray) -> np.ndarray:
        return np.bincount(infix_index[votes], values, len(infixes)) / sizes.clip(min=1)

    main = np.bincount(infix_index[in_run]).argmax()
    hits = mean(siblings[couples[votes]] > in_run[votes]) * sizes
    agreement = (hits - np.sqrt(hits)) / sizes.clip(min=1)
    cosine = mean(cosines(vectors, left[votes], right[votes]))
    skew = abs(mean(left[votes] < right[votes]) - 0.5) - 0.5 / np.sqrt(sizes.clip(min=1))
    alike = (
        (agreement > MIN_AGREEMENT * agreement[main])
        & (cosine >= MIN_COSINE * cosine[main])
        & (skew <= MAX_SKEW)
    )
    alike[main] = True
    return np.asarray(infixes[alike])
