"""Every class that a sentence states for a term, and the signals that tell how sure each is."""

import numpy as np
from scipy import sparse

from corpus_store.counting import Counts, pack

from ..model import Model
from ..model.patterns import mix
from ..model.space import dots
from ..tasks.set_labeling import EnsembleSetLabeler
from .heads import find_heads
from .links import Links
from .statements import CLEAR_CUE, Statements

PARTS = 300
"""A label counts once in each of this many parts of the corpus, so that no one page makes a class."""
HALF_BELIEF = 0.7
"""The evidence at which a term counts as half a member of a class."""
NAMES = 5
"""How many of the answers of `label_set` are read for each term."""
WELL_LISTED = 10


class Proposals:
    """Pairs of a member and a label, from is-a cues and head words. A signal has a value for each pair."""

    def __init__(self, model: Model) -> None:
        self.model, self.size = model, len(model.lexicon)
        self.head_side = model.head_side
        self.heads = find_heads(model)
        said, sequence = Statements.find(model, self.head_side), model.concordance.sequence
        clear = said.labels[said.weights >= CLEAR_CUE]
        uses = np.unique(pack(sequence[clear], clear * PARTS // len(sequence)))
        self.label_parts = np.bincount(uses >> 32, minlength=self.size)
        phrases = np.flatnonzero(self.label_parts[self.heads] > 1)
        owners, mentions = model.concordance.mentions(phrases, 2)
        self.links = Links.gather(
            np.append(sequence[said.members], phrases[owners]),
            np.append(sequence[said.labels], self.heads[phrases[owners]]),
            np.append(said.weights, np.zeros(len(mentions))),
            np.append(said.members, mentions),
        )
        self.members, self.labels = self.links.subjects, self.links.objects
        self.pairs = pack(self.members, self.labels)
        self.evidence = _evidence(said, sequence)[self.pairs]
        self.beliefs = (self.evidence / (self.evidence + HALF_BELIEF)).astype(np.float32)
        aliases = model.variants.gather(self.members)[1]
        self.names = EnsembleSetLabeler().label_terms(model, np.union1d(self.members, aliases), NAMES)

    def named(self) -> np.ndarray:
        """The score that `label_set` gives the label for the member."""
        terms, labels, scores = self.names.gather(np.arange(self.size))
        return np.log(Counts.of(pack(terms, labels), scores)[self.pairs] + 0.02)

    def stated(self) -> np.ndarray:
        """How many different cues give the label, and how good they are."""
        return np.asarray(np.log(self.evidence + 0.02))

    def is_head(self) -> np.ndarray:
        return np.asarray(self.heads[self.members] == self.labels)

    def listed_head(self) -> np.ndarray:
        """How many list partners a phrase named after its head has. A stray run of words has none."""
        partners = self.model.partners.sizes(self.members)
        return np.asarray(self.is_head() * np.log1p(partners.clip(max=WELL_LISTED)))

    def fit(self) -> np.ndarray:
        """Cosine with the mean of the label's other members."""
        vectors, index = self.model.space[self.members], (self.labels, np.arange(len(self.pairs)))
        classes = sparse.csr_array((self.beliefs, index), shape=(self.labels.max(initial=0) + 1, len(self.pairs)))
        others = (classes @ vectors)[self.labels] - self.beliefs[:, None] * vectors
        return np.asarray(dots(vectors, others) / (np.linalg.norm(others, axis=1) + 0.3))

    def frequency(self) -> np.ndarray:
        """How frequent the member is. Frequent words have many senses, and stand beside anything."""
        return np.asarray(np.log1p(self.model.lexicon.counts[self.members]))

    def modifies(self) -> np.ndarray:
        """How much more often than other terms the member stands where an adjective would."""
        modifying = self.model.roles.modifying[self.members].astype(np.float32)
        return np.asarray(modifying - modifying.sum() / max(1, len(modifying)))

    def label_use(self) -> np.ndarray:
        """How often the label is a class name, for its frequency: often for "metal", never for "reign"."""
        return np.asarray(np.log((self.label_parts + 0.3) / (self.model.lexicon.counts + 50))[self.labels])

    def label_spread(self) -> np.ndarray:
        """In how many parts of the corpus the label is a class name, up to a few."""
        return np.asarray(np.log(self.label_parts.clip(1, 6))[self.labels])


def _evidence(said: Statements, sequence: np.ndarray) -> Counts:
    """Sum each pair's squared cue weights. A cue counts once, so that a set phrase does not add up."""
    pairs, order = (
        pack(sequence[said.members], sequence[said.labels]),
        np.argsort(-said.weights, kind="stable"),
    )
    votes = order[np.unique(mix(said.cues, pairs)[order], return_index=True)[1]]
    return Counts.of(pairs[votes], said.weights[votes] ** 2)
