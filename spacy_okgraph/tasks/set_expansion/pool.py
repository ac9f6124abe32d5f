"""The terms that one query considers, and the signals that compare them with the members of its set."""

from functools import cached_property

import numpy as np

from ...model import Model
from ...model.examples import terms_of
from ...model.rows import Rows
from ...model.space import unit
from ..protocols import Examples

PARTNERS_READ = 50
LABELS_READ = 20
RIDGE = 0.02
"""Added to the variance of the pool in every direction, before it is whitened."""
WELL_LISTED = 30


class Pool:
    """Some examples, followed by candidates. Every signal takes a weight for each of them: positive for members
    of the set, negative for counter-examples, zero for the rest. It returns a value for each.
    """

    def __init__(self, model: Model, examples: Examples, candidates: np.ndarray) -> None:
        self.model, self.examples = model, examples
        self.terms = np.concatenate([terms_of(examples), candidates])
        self.vectors = np.vstack(
            [*(example.vector for example in examples), model.space[candidates]], dtype=np.float32
        )
        self.partners = _Profiles(model.partners, self.terms, PARTNERS_READ, len(model.lexicon))
        self.labels = _Profiles(model.hypernyms, self.terms, LABELS_READ, len(model.lexicon), root=True)

    def similarity(self, weights: np.ndarray) -> np.ndarray:
        """Cosine with the members' mean."""
        return np.asarray(self.vectors @ unit(weights @ self.vectors))

    def contrast(self, weights: np.ndarray) -> np.ndarray:
        """A linear discriminant between the members and the pool, which holds their nearest rivals."""
        centred, covariance = self._spread
        values = centred @ np.linalg.solve(covariance, weights @ centred)
        return np.asarray(values / (3 * values.std() + 1e-6))

    def listed(self, weights: np.ndarray) -> np.ndarray:
        """How much the members are listed with each term."""
        return self._scaled(np.sqrt(self.partners.pooled(weights)[self.terms].clip(min=0)))

    def shared_partners(self, weights: np.ndarray) -> np.ndarray:
        """How far each term is listed with what the members are listed with."""
        return self._scaled(self.partners.overlap(weights))

    def shared_labels(self, weights: np.ndarray) -> np.ndarray:
        """How far each term is given the class names that many members are given."""
        return self._scaled(self.labels.overlap(weights, power=2))

    def is_label(self, weights: np.ndarray) -> np.ndarray:
        """How much each term is the members' class name, and so no member."""
        pooled = self.labels.pooled(weights).clip(min=0)
        return np.asarray(pooled[self.terms] / pooled[self.labels.columns].max(initial=0.1))

    def form(self, weights: np.ndarray) -> np.ndarray:
        """The share of members that have each term's letter case, its beginning and its ending."""
        weights = weights.clip(min=0) / weights.clip(min=0).sum()
        shares = [np.bincount(trait, weights)[trait] - weights for trait in self._traits]
        return np.asarray(0.5 * shares[0] + shares[1] + shares[2])

    def familiarity(self, weights: np.ndarray) -> np.ndarray:
        """How many list partners each term has. Fragments and stray words have none."""
        return np.asarray(
            np.log1p(self.model.partners.sizes(self.terms).clip(max=WELL_LISTED)) / np.log1p(WELL_LISTED)
        )

    @cached_property
    def _spread(self) -> tuple[np.ndarray, np.ndarray]:
        centred = self.vectors - self.vectors.mean(axis=0)
        return centred, centred.T @ centred / len(centred) + np.float32(RIDGE) * np.eye(
            centred.shape[1], dtype=np.float32
        )

    @cached_property
    def _traits(self) -> list[np.ndarray]:
        lexicon = self.model.lexicon
        affixes = lexicon.texts.affixes(self.terms)
        return [lexicon.shapes[self.terms], *(np.unique(affix, return_inverse=True)[1] for affix in affixes)]

    def _scaled(self, values: np.ndarray) -> np.ndarray:
        """Scale a signal so that its ten best candidates average 1."""
        best = np.sort(values[len(self.examples) :])[-10:]
        return np.asarray(values / (best.sum() / max(1, len(best)) + 1e-6))


class _Profiles:
    """The pool's rows of a sparse matrix, each about of length 1, or shorter if its evidence is slight."""

    def __init__(self, rows: Rows, terms: np.ndarray, top: int, width: int, *, root: bool = False) -> None:
        self.owners, self.columns, values = rows.gather(terms, top)
        values = np.sqrt(values) if root else values
        self.values = (
            values
            / np.sqrt(1 + np.bincount(self.owners, values**2, len(terms)), dtype=np.float32)[self.owners]
        )
        self.size, self._sums = len(terms), np.zeros(width, np.float32)

    def pooled(self, weights: np.ndarray) -> np.ndarray:
        """Return the weighted sum of the rows, valid until the next call."""
        self._sums[self.columns] = 0
        np.add.at(self._sums, self.columns, self.values * weights[self.owners])
        return self._sums

    def overlap(self, weights: np.ndarray, power: int = 1) -> np.ndarray:
        pooled = self.pooled(weights)[self.columns].clip(min=0)
        return np.bincount(self.owners, self.values * pooled**power, self.size)
