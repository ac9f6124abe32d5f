"""What speaks for or against each candidate pair."""

import numpy as np

from corpus_store.counting import Counts, pack
from corpus_store.vocabulary import Shape

from ...model import Model
from ...model.examples import terms_of
from ...model.rows import Rows
from ...model.space import unit
from ..encounters import Encounters
from ..protocols import Tuples
from .candidates import Candidates
from .sides import CORE, Side
from .wording import Wording

EXAMPLE_ENCOUNTERS = 100


class PairSignals:
    """The signals of some candidates, which are followed in every array by the seeds and counter-examples."""

    def __init__(
        self,
        model: Model,
        found: Candidates,
        examples: Tuples,
        tail: Side,
        head_centre: np.ndarray,
        head_vectors: np.ndarray,
    ) -> None:
        lexicon, self.size = model.lexicon, len(found.heads)
        heads, tails = (
            np.append(terms, terms_of([pair[side] for pair in examples]))
            for side, terms in enumerate((found.heads, found.tails))
        )
        head_vectors = np.vstack([head_vectors, *(pair[0].vector for pair in examples)])
        self.tail_vectors = np.vstack([model.space[found.tails], *(pair[1].vector for pair in examples)])
        self.offsets = unit(self.tail_vectors - head_vectors)
        self.tail_centre = tail.centre
        starts = [lexicon.texts.affixes(terms)[0] for terms in (heads, tails)]
        self.same_start = (starts[0] == starts[1]) & (heads > 0)
        self.listed, self.synonymous = (_linked(rows, heads, tails) for rows in (model.partners, model.variants))
        encounters = found.encounters.followed_by(Encounters.of(model, examples, EXAMPLE_ENCOUNTERS), self.size)
        self.in_lead = encounters.gaps == 0
        owners, words, _ = encounters.words(model.concordance)
        is_word = lexicon.shapes[words] > Shape.NUMBER
        self.words = Wording(encounters.pairs, len(heads), owners[is_word], words[is_word])
        self.infixes = Wording(encounters.pairs, len(heads), *encounters.infixes(model))
        head_counts, tail_counts = (np.log(lexicon.counts[terms].clip(min=1)) for terms in (found.heads, found.tails))
        modifying = model.roles.modifying
        self.fixed = {
            "meetings": 0.33 * np.log(found.counts)
            + 0.67 * np.log(found.closeness)
            - 0.76 * head_counts
            - 0.24 * tail_counts,
            "membership": tail.membership(found.tails),
            "generality": 2 * tail.labels[found.tails] + (tail_counts - np.log(tail.typical_count)).clip(min=0),
            "usage": abs(modifying[found.tails].astype(float) - modifying[tail.members[:CORE]].mean(dtype=float)),
            "affinity": _affinity(head_vectors, self.tail_vectors, np.array([head_centre, tail.centre]))[: self.size],
            "lead": np.log1p(np.bincount(encounters.pairs, self.in_lead, len(heads))[: self.size]),
        }

    def given(self, weights: np.ndarray) -> dict[str, np.ndarray]:
        """Return the candidates' signals, given positive weights for right pairs and negative ones for wrong pairs."""
        right, cues = weights.clip(min=0), self.words.cues(weights)
        strengths = self.words.strengths(cues)
        mixed = (right + weights).astype(
            np.float32
        ) / 2  # Counter-examples are mostly like the seeds, so they count half.
        learnt = {
            "tail_class": self.tail_vectors @ unit(self.tail_centre + unit(mixed @ self.tail_vectors)),
            "offset": self.offsets @ unit(mixed @ self.offsets),
            "words": self.words.evidence(strengths * ~self.in_lead),
            "lead_words": self.words.evidence(strengths * self.in_lead),
            "patterns": self.infixes.evidence(self.infixes.strengths(self.infixes.cues(weights))),
            "same_start": self.same_start * (right @ self.same_start),
            "listed": self.listed * (1 - right @ self.listed),
            "synonymous": self.synonymous * (1 - 2 * right @ self.synonymous),
        }
        return self.fixed | {name: values[: self.size] for name, values in learnt.items()}


def _affinity(heads: np.ndarray, tails: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """The cosine of each head and tail apart from what makes them a head and a tail: a shared region, say."""
    plane = np.linalg.qr(centres.T)[0].astype(np.float32)
    heads, tails = (unit(vectors - vectors @ plane @ plane.T) for vectors in (heads, tails))
    return np.asarray(np.einsum("ij,ij->i", heads, tails))


def _linked(rows: Rows, heads: np.ndarray, tails: np.ndarray) -> np.ndarray:
    """Read a symmetric matrix at each pair, up to 1. The rarer term has the shorter row."""
    rarer, index = np.unique(np.maximum(heads, tails), return_inverse=True)
    owners, partners, weights = rows.gather(rarer, 100)
    return Counts.of(pack(owners, partners), weights.clip(max=1))[pack(index, np.minimum(heads, tails))]
