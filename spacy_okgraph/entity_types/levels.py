"""The levels at which an entity is looked at. The same code runs in fitting and in predicting."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np
from scipy import sparse

from ..learning.matrices import summed
from ..learning.spelling import has_capital, split_words
from ..model.space import unit
from ..neural.encoder import SentenceEncoder
from .corpus import Corpus
from .entities import Entity, in_capitals
from .linear import Features, hashed
from .profiles import Profiles
from .relatives import Voters, shares
from .spelling import character_ngrams, word_ngrams

DESCRIPTION_CHARACTERS = 1000
OPENING_WORDS = 12
"""The start of a description most often says what the entity is, so it counts apart."""

Score = Callable[[str, Features], np.ndarray]
"""Scores the types by the linear model of a given name: (entities, types)."""


@dataclass(frozen=True)
class Clues:
    """What one level shows. Every array has a row for each entity, which is zero if the level has nothing."""

    scores: list[np.ndarray]
    """Learnt scores of the types: each (entities, types)."""
    votes: list[np.ndarray] = field(default_factory=list)
    """The types of related examples: each (entities, types)."""
    traits: list[np.ndarray] = field(default_factory=list)
    """A few numbers that say how far to trust the scores."""
    vectors: list[np.ndarray] = field(default_factory=list)


@dataclass(frozen=True)
class Levels:
    """A method for each level, about one batch of folded entities."""

    entities: Sequence[Entity]
    score: Score
    voters: Voters
    corpus: Corpus | None
    encode: SentenceEncoder | None

    @property
    def names(self) -> list[str]:
        return [entity.name for entity in self.entities]

    def characters(self) -> Clues:
        lengths = np.array([[len(name)] for name in self.names], np.float32)
        return Clues([self.score("characters", [hashed(map(character_ngrams, self.names))])], traits=[lengths**-0.5])

    def words(self) -> Clues:
        lengths = np.array([[len(split_words(name))] for name in self.names], np.float32)
        scores = self.score("words", [hashed(map(word_ngrams, self.names))])
        return Clues([scores], self.voters.relatives(self.names), traits=[1 / lengths.clip(min=1)])

    def subwords(self) -> Clues:
        """The profiles of the first and the last known piece of the name, and the mean vector of all."""
        first, last, mean = self._piece_profiles(self.names)
        vectors = np.hstack([first.vectors, last.vectors, mean])
        scores = [self.score("subwords", vectors), first.scores, last.scores]
        return Clues(scores, traits=[first.traits[:, :5], last.traits[:, :5]], vectors=[vectors])

    def contexts(self) -> Clues:
        assert self.corpus
        own = self.corpus.profiles(self.names).floats()
        return Clues([own.scores, self.score("contexts", own.vectors)], [own.votes], [own.traits], [own.vectors])

    def description(self) -> Clues:
        texts = [entity.description[:DESCRIPTION_CHARACTERS] for entity in self.entities]
        openings = [" ".join(split_words(text)[:OPENING_WORDS]) for text in texts]
        scores = [self.score("description", [hashed(map(word_ngrams, texts)), hashed(map(word_ngrams, openings))])]
        if self.corpus:
            scores.append(self.score("description vectors", self._piece_profiles(openings)[2]))
        if self.encode:
            scores.append(self.score("encoded description", self._encoded(texts)))
        return Clues(scores, traits=[np.array([[bool(text)] for text in texts], np.float32)])

    def links(self) -> Clues:
        """The relations, the names that they lead to, and the types of those that are examples."""
        links = [[link for link in entity.links if link[1] != entity.name] for entity in self.entities]
        owners = np.repeat(np.arange(len(links)), [len(row) for row in links])
        targets = self.voters.types_of([link[1] for row in links for link in row])
        counts = _summing(owners, len(links)) @ targets
        features = [
            hashed([link[0] for link in row if link[0]] for row in links),
            hashed([f"{link[0]}={part}" for link in row for part in (link[1], *split_words(link[1]))] for row in links),
        ]
        scores = [self.score("links", features), self.score("linked types", unit(counts))]
        return Clues(scores, [shares(counts)], [np.array([[bool(row)] for row in links], np.float32)])

    def encoder(self) -> Clues:
        vectors = self._encoded([name.lower() for name in self.names])
        return Clues([self.score("encoder", vectors)], vectors=[vectors])

    def _piece_profiles(self, texts: Sequence[str]) -> tuple[Profiles, Profiles, np.ndarray]:
        assert self.corpus
        rows: dict[str, int] = {}
        pieces = [
            [rows.setdefault(in_capitals(piece) if has_capital(text) else piece, len(rows)) for piece in row]
            for text, row in zip(texts, self.corpus.pieces(texts), strict=True)
        ]
        profiles = self.corpus.profiles(list(rows))
        first, last = (profiles[np.array([row[end] if row else -1 for row in pieces])].floats() for end in (0, -1))
        owners = np.repeat(np.arange(len(texts)), [len(row) for row in pieces])
        each = profiles.floats().vectors[[piece for row in pieces for piece in row]]
        return first, last, unit(_summing(owners, len(texts)) @ each)

    def _encoded(self, texts: Sequence[str]) -> np.ndarray:
        assert self.encode
        return np.asarray(self.encode(texts) * np.array([[bool(text)] for text in texts]), np.float32)


def _summing(owners: np.ndarray, size: int) -> sparse.csr_array:
    """Return the matrix that sums the rows of each owner: (size, rows)."""
    return summed(owners, np.arange(len(owners)), 1, (size, len(owners)))
