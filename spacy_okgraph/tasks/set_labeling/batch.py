"""Sets that are named together: the one of a query, or many that each have a single term."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from ...model import Model
from ...model.examples import Example, mentions_of, terms_of
from ..protocols import Examples
from ..selection import centre_of, vectors_of
from ..set_expansion.ensemble import EnsembleSetExpander
from .clues import Mentions
from .relatives import find_relatives

SET_MENTIONS, TERM_MENTIONS = 120, 30
"""How many mentions are read, of each member of a set and of a single term."""
SET_LENT_LABELS, TERM_LENT_LABELS = 8, 4
"""How many of its labels each relative lends."""
TERM_RELATIVES = 40
SPELT_SEEDS = 120
"""So many seeds offer their own words as names."""


class Members(NamedTuple):
    """For each member: the index of its set, its term and its weight in that set."""

    sets: np.ndarray
    terms: np.ndarray
    shares: np.ndarray


@dataclass(frozen=True)
class Batch:
    centres: np.ndarray
    """The direction of each set's seeds: (sets, dimensions)."""
    members: Members
    """The terms whose own text is read. The seeds come first."""
    mentions: Mentions
    seed_texts: list[str]
    seed_vectors: np.ndarray
    relatives: Members
    """Likely members, which only lend their is-a evidence. Their shares fall with their ranks."""
    relative_ranks: np.ndarray
    lent_labels: int
    examples: Examples = ()
    """The seeds as a query gave them. Some may be phrases that were not mined."""

    @classmethod
    def of_set(cls, model: Model, seeds: Examples, members: int, relatives: int) -> Self:
        """Expand several seeds. They have half the weight, and the first `members` of the expansion the rest."""
        expansion = EnsembleSetExpander().rank(model, seeds, (), 2 * relatives).terms[:relatives]
        examples, ranks = (
            [*seeds, *(Example.of(model, term) for term in expansion[:members])],
            np.arange(len(expansion)),
        )
        shares = np.repeat([0.5 / len(seeds), 0.5 / members], [len(seeds), len(examples) - len(seeds)])
        return cls(
            centres=centre_of(seeds)[None],
            members=Members(np.zeros(len(examples), int), terms_of(examples), shares),
            mentions=mentions_of(examples, SET_MENTIONS),
            seed_texts=[seed.text for seed in seeds[:SPELT_SEEDS]],
            seed_vectors=vectors_of(seeds),
            relatives=Members(np.zeros(len(expansion), int), expansion, 0.4 / (20 + ranks)),
            relative_ranks=ranks,
            lent_labels=SET_LENT_LABELS,
            examples=seeds,
        )

    @classmethod
    def of_seed(cls, model: Model, seed: Example) -> Self:
        """Make a set of one seed, which may be too rare for a vector of its own, or not mined at all."""
        mentions = mentions_of([seed], TERM_MENTIONS)
        batch = cls._singletons(model, terms_of([seed]), [seed.text], vectors_of([seed]), mentions)
        return replace(batch, examples=[seed])

    @classmethod
    def of_terms(cls, model: Model, terms: np.ndarray) -> Self:
        """Make a set of each term, as `of_seed` would. All must have vectors."""
        owners, positions = model.concordance.mentions(terms, TERM_MENTIONS)
        texts = [model.lexicon.texts[term] for term in terms.tolist()]
        return cls._singletons(model, terms, texts, model.space[terms], (owners, positions, positions))

    @classmethod
    def _singletons(
        cls, model: Model, terms: np.ndarray, texts: list[str], vectors: np.ndarray, mentions: Mentions
    ) -> Self:
        sets, relatives, ranks = find_relatives(model, terms, vectors, TERM_RELATIVES)
        return cls(
            centres=vectors,
            members=Members(np.arange(len(terms)), terms, np.full(len(terms), 0.5)),
            mentions=mentions,
            seed_texts=texts,
            seed_vectors=vectors,
            relatives=Members(sets, relatives, 1 / (20 + ranks)),
            relative_ranks=ranks,
            lent_labels=TERM_LENT_LABELS,
        )
