"""The terms that one query considers, and the signals that compare them with the members of its set."""

from functools import cached_property

import numpy as np

from corpus_store.counting import Counts, find, pack, unpack

from ...model import Model
from ...model.examples import terms_of
from ...model.space import top_indices, unit
from ..cued import cued_labels
from ..protocols import Examples

PARTNERS_READ = 20
LABELS_READ = 20
LABELS_COMPARED = 40
RIDGE = 0.02
"""Added to the variance of the pool in every direction, before it is whitened."""
SOLVER_STEPS = 4
FAINT = 0.15
WELL_LISTED, WELL_KNOWN = 30, 1000
"""More list partners, and more mentions, make a term no more familiar."""


class Pool:
    """Some examples, followed by candidates.

    Every signal takes a weight for each of them (positive for members of the set, negative for
    counter-examples, zero for the rest) and returns a value for each.
    """

    def __init__(self, model: Model, examples: Examples, candidates: np.ndarray) -> None:
        self.model, self.examples = model, examples
        self.terms = np.concatenate([terms_of(examples), candidates])
        self.vectors = np.vstack([*(example.vector for example in examples), model.space[candidates]], dtype=np.float32)

    def similarity(self, weights: np.ndarray) -> np.ndarray:
        """Cosine with the members' mean."""
        return np.asarray(self.vectors @ unit(weights @ self.vectors))

    def contrast(self, weights: np.ndarray) -> np.ndarray:
        """A linear discriminant between the members and the pool, which holds their nearest rivals."""
        values = self._centred @ _whitened(self._centred, weights @ self._centred)
        return np.asarray(values / (3 * values.std() + 1e-6))

    def listed(self, weights: np.ndarray) -> np.ndarray:
        """How much the members are listed with each term."""
        members = np.flatnonzero(weights)
        owners, partners, values = self.model.partners.gather(self.terms[members], PARTNERS_READ)
        lengths = np.sqrt(1 + np.bincount(owners, values**2, len(members)))
        pooled = Counts.of(partners, values * (weights[members] / lengths)[owners])
        return self._scaled(np.sqrt(pooled[self.terms].clip(min=0)))

    def shared_labels(self, weights: np.ndarray) -> np.ndarray:
        """How far each term is given the class names that most members are given, and that are like them."""
        owners, columns, values, labels = self._labels
        support = np.bincount(columns, values * weights[owners], len(labels)).clip(min=0)
        best = top_indices(support, LABELS_COMPARED)
        fitness = np.zeros(len(labels))
        fitness[best] = support[best] * self.model.space.dot(labels[best], unit(weights @ self.vectors)).clip(min=0.05)
        fitness /= fitness.max(initial=1e-9)
        shared = self._scaled(np.bincount(owners, values * (fitness**3)[columns], len(self.terms)))
        return np.asarray(shared - np.append(fitness, 0)[find(labels, self.terms)])  # A class is no member of itself.

    def form(self, weights: np.ndarray) -> np.ndarray:
        """The share of members that have each term's letter case, beginning, ending and number of words."""
        weights = weights.clip(min=0) / weights.clip(min=0).sum()
        case, start, end, is_phrase = (np.bincount(trait, weights)[trait] - weights for trait in self._traits)
        return np.asarray(0.3 * case + 0.6 * (start + end) + 0.7 * is_phrase)

    def familiarity(self, weights: np.ndarray) -> np.ndarray:
        """How often each term is mentioned and listed. Fragments and stray words seldom are."""
        partners = np.log1p(self.model.partners.sizes(self.terms).clip(max=WELL_LISTED)) / np.log1p(WELL_LISTED)
        return (
            np.asarray(
                partners + np.log1p(self.model.lexicon.counts[self.terms].clip(max=WELL_KNOWN)) / np.log1p(WELL_KNOWN)
            )
            / 2
        )

    def wholeness(self, weights: np.ndarray) -> np.ndarray:
        """How much less often than the members each term is a whole noun phrase, and no modifier or fragment of one."""
        roles, weights = self.model.roles, weights.clip(min=0) * (self.terms > 0)
        if not weights.any():
            return np.zeros(len(weights))
        shares = np.array([roles.modifying[self.terms], roles.modified[self.terms]], np.float32)
        return np.asarray(-(shares - (shares @ weights / weights.sum())[:, None]).clip(min=0).sum(axis=0))

    def generality(self, weights: np.ndarray) -> np.ndarray:
        """How far each term names a class of things like the members, as "insect" does beside "bee"."""
        return self.model.classes.fit(self.terms, unit(weights @ self.vectors))

    def kinship(self, core: np.ndarray, members: np.ndarray) -> float:
        """Return how often some `members` are given the class name of the `core` ones, relative to those."""
        owners, columns, values, labels = self._labels
        of_core, of_members = (np.bincount(columns, values * w[owners], len(labels)) for w in (core, members))
        name = top_indices(of_core * self.model.classes.fit(labels, unit(core @ self.vectors)).clip(min=0) ** 2, 1)
        return float((of_members[name].sum() + FAINT) / (of_core[name].sum() + FAINT))

    @cached_property
    def _centred(self) -> np.ndarray:
        return np.asarray(self.vectors - self.vectors.mean(axis=0))

    @cached_property
    def _labels(self) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
        """The cells of a (terms, labels) matrix: rows, columns and values up to 1; then each column's label."""
        owners, labels, weights = cued_labels(self.model, self.terms, LABELS_READ)
        cells = Counts.of(pack(labels, owners), weights)
        labels, owners = unpack(cells.keys)
        is_new = np.diff(labels, prepend=-1) > 0
        return owners, np.cumsum(is_new) - 1, cells.totals.clip(max=1), labels[is_new]

    @cached_property
    def _traits(self) -> list[np.ndarray]:
        lexicon = self.model.lexicon
        affixes = (np.unique(affix, return_inverse=True)[1] for affix in lexicon.texts.affixes(self.terms))
        is_phrase = (self.model.edges[self.terms, 0] > 0) | (self.terms == 0)
        return [2 * lexicon.shapes[self.terms] + lexicon.names[self.terms], *affixes, is_phrase.astype(int)]

    def _scaled(self, values: np.ndarray) -> np.ndarray:
        """Scale a signal so that its ten best candidates average 1, unless it is faint even for those."""
        best = np.sort(values[len(self.examples) :])[-10:]
        return np.asarray(values / max(FAINT, best.sum() / max(1, len(best))))


def _whitened(centred: np.ndarray, vector: np.ndarray) -> np.ndarray:
    """Divide `vector` by the covariance of some rows, by conjugate gradients. The ridge makes a few steps enough."""
    solution, residual, direction = np.zeros_like(vector), vector, vector
    for _ in range(SOLVER_STEPS):
        error, image = residual @ residual + 1e-12, centred @ direction @ centred / len(centred) + RIDGE * direction
        length = error / (direction @ image + 1e-12)
        solution, residual = solution + length * direction, residual - length * image
        direction = residual + residual @ residual / error * direction
    return solution
