"""Every class that the text proposes for a term, and the signals that tell the right ones."""

from functools import cached_property

import numpy as np
from scipy import sparse

from corpus_store.counting import Counts, pack

from ..model import Model
from ..model.patterns import mix
from ..model.space import dots
from .heads import find_heads
from .links import Links
from .peers import NEIGHBOURS, nearest_terms
from .statements import CLEAR_CUE, Statements

PARTS = 300
"""A label counts once in each of this many parts of the corpus, so that no one page makes a class."""
HALF_BELIEF = 0.7
"""The evidence at which a term casts half a vote for a label."""
MAX_LIKENESS = 0.6
"""Beyond this cosine, a label is as likely a sibling of the term as its class."""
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

    def stated(self) -> np.ndarray:
        """How many different cues give the label, and how good they are."""
        return np.asarray(np.log(self.evidence + 0.02))

    def share(self) -> np.ndarray:
        """The label's share of all that is said about the member."""
        return self.stated() - np.log(np.bincount(self.members, self.evidence) + 0.3)[self.members]

    def is_head(self) -> np.ndarray:
        return np.asarray(self.heads[self.members] == self.labels)

    def listed_head(self) -> np.ndarray:
        """How many list partners a phrase named after its head has. A stray run of words has none."""
        partners = self.model.partners.sizes(self.members)
        return np.asarray(self.is_head() * np.log1p(partners.clip(max=WELL_LISTED)))

    def peers(self) -> np.ndarray:
        """The share of the member's nearest neighbours and list partners that are given the label too."""
        beliefs, votes = Counts(self.pairs, self.beliefs), np.zeros(len(self.pairs))
        nearest = nearest_terms(self.model, np.bincount(self.members, minlength=self.size) > 0)
        for peers in (nearest, self.model.partners):
            owners, others, weights = peers.gather(self.members, NEIGHBOURS)
            agreeing = np.bincount(owners, weights * beliefs[pack(others, self.labels[owners])], len(votes))
            votes += agreeing / (1 + np.bincount(owners, weights, len(votes)))
        return np.log(votes + 0.01)

    def fit(self) -> np.ndarray:
        """Cosine with the mean of the label's other members."""
        index = self.labels, np.arange(len(self.pairs))
        classes = sparse.csr_array((self.beliefs, index), shape=(self.labels.max(initial=0) + 1, len(self.pairs)))
        others = (classes @ self._vectors)[self.labels] - self.beliefs[:, None] * self._vectors
        return np.asarray(dots(self._vectors, others) / (np.linalg.norm(others, axis=1) + 0.3))

    def likeness(self) -> np.ndarray:
        """Cosine with the label."""
        return np.asarray(dots(self._vectors, self.model.space[self.labels]).clip(max=MAX_LIKENESS))

    def listed_with_label(self) -> np.ndarray:
        owners, partners, weights = self.model.partners.gather(np.arange(self.size))
        return Counts.of(pack(owners, partners), weights)[self.pairs]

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

    def label_heads(self) -> np.ndarray:
        """Of how many phrases the label is the head."""
        return np.log1p(np.bincount(self.heads, minlength=self.size))[self.labels]

    def label_is_name(self) -> np.ndarray:
        return np.asarray(self.model.lexicon.names[self.labels])

    @cached_property
    def _vectors(self) -> np.ndarray:
        return self.model.space[self.members]


def _evidence(said: Statements, sequence: np.ndarray) -> Counts:
    """Sum each pair's squared cue weights. A cue counts once, so that a set phrase does not add up."""
    pairs, order = (
        pack(sequence[said.members], sequence[said.labels]),
        np.argsort(-said.weights, kind="stable"),
    )
    votes = order[np.unique(mix(said.cues, pairs)[order], return_index=True)[1]]
    return Counts.of(pairs[votes], said.weights[votes] ** 2)
