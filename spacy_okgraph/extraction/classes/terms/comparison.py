"""Compare each term of a pool with the members of each set. Every signal has the shape (terms, sets)."""

import numpy as np

from corpus_store.counting import find

from ....model.space import unit
from ..classifiers import Signals, best_rival
from .discriminants import Ridge, cosines_with_the_others
from .pool import Pool
from .traits import form, usage
from .views import make_views, weigh_class_names

HEAD_WEIGHT = 0.6
"""The weight of the head's vector, beside the whole term's."""
SHRINKAGE = 0.8
PRIOR = 0.5
"""A view is taken to have this much more evidence, of average terms."""


class Comparison:
    """All about a pool that does not depend on who the members are."""

    def __init__(self, pool: Pool) -> None:
        self.pool, self.class_names = pool, weigh_class_names(pool)
        self.views = make_views(pool, self.class_names)
        self.usage = usage(pool, self.views)
        self.form = form(pool, self.usage)
        heads = pool.model.space[pool.heads].astype(np.float32)
        heads = np.where(heads.any(axis=1, keepdims=True), heads, pool.vectors)
        self._ridge = Ridge(np.hstack([pool.vectors, HEAD_WEIGHT * heads]), pool.reliability, SHRINKAGE)
        self._leverage = self._ridge.leverage()

    def __call__(self, members: np.ndarray, seeds: np.ndarray) -> Signals:
        """`members` holds the chances so far, and `seeds` is 1 for the given members."""
        pool, weights = self.pool, members * self.pool.reliability[:, None]
        signals = self.standardised("ridge", self._ridge.leave_one_out(members, self._leverage), members, seeds)
        signals |= self.standardised("cosine", cosines_with_the_others(pool.vectors, weights), members, seeds)
        for name in self.views:
            signals |= self._shares(name, members, seeds)
        for name, words in (("head", pool.heads), ("other end", pool.words[1][pool.ends[1]])):
            rows = pool.rows[words]
            is_part = ((rows >= 0) & (words != pool.terms))[:, None]
            signals[f"{name} is a member"] = np.sqrt(members[rows]) * is_part
            signals[f"ridge of {name}"] = np.where(is_part, signals["ridge"][rows], signals["ridge"])
        return signals | {"generality": self._generality(unit(weights.T @ pool.vectors))}

    def standardised(self, name: str, values: np.ndarray, members: np.ndarray, seeds: np.ndarray) -> Signals:
        """Express a score against the pool's, the members', the seeds' and that for other sets."""
        reliability = self.pool.reliability[:, None]
        scores = (values - values.mean(axis=0)) / (values.std(axis=0) + 1e-6)
        damped = np.arcsinh(scores)
        return {
            name: damped,
            f"{name} if reliable": damped * reliability,
            f"{name} against members": (scores / mean_by(scores, members**2 * reliability).clip(min=1)).clip(-1, 2),
            f"{name} against seeds": (scores / mean_by(scores, seeds * reliability).clip(min=1)).clip(-1, 2),
            f"{name} against rivals": np.arcsinh(scores - best_rival(scores).clip(min=0)),
            f"{name} if telling": _log_ratio(damped, mean_by(damped, seeds * reliability)),
        }

    def _shares(self, name: str, members: np.ndarray, seeds: np.ndarray) -> Signals:
        """Express the share of a view's evidence that speaks for a set in the same ways."""
        view, usual = self.views[name], members.mean(axis=0) + 1e-7
        shares = (view(members) + PRIOR * usual) / (view.evidence[:, None] + PRIOR)
        if name.startswith("frequent"):
            return {name: np.sqrt(shares), f"{name} if a name": np.sqrt(shares) * self.pool.is_name[:, None]}
        lifts, of_members = np.log(shares / usual + 0.1), mean_by(shares, members**2 * self.pool.reliability[:, None])
        gains = lifts.clip(min=-0.5)
        signals = {
            name: lifts,
            f"{name} against members": np.log(shares / (of_members + 1e-9) + 0.05).clip(max=4),
            f"{name} if telling": _log_ratio(gains, mean_by(gains, seeds, prior=1)),
        }
        if name in ("contexts", "pieces", "heads", "lists"):
            signals[f"{name} against rivals"] = lifts - best_rival(lifts).clip(min=0)
        if name in ("heads", "lists"):
            signals[f"share of {name}"] = np.sqrt(shares)
        return signals

    def _generality(self, centres: np.ndarray) -> np.ndarray:
        """How far each term names a class of things like the members, as "drug" does."""
        classes, fits = self.pool.model.classes, np.zeros((len(self.pool), len(centres)), np.float32)
        rows = np.flatnonzero(find(classes.labels, self.pool.terms) >= 0)
        fits[rows] = np.column_stack([classes.fit(self.pool.terms[rows], centre) for centre in centres])
        return fits


def mean_by(values: np.ndarray, weights: np.ndarray, prior: float = 1e-6) -> np.ndarray:
    """Return the weighted mean of each column."""
    return np.asarray(np.einsum("ij,ij->j", values, weights) / (weights.sum(axis=0) + prior))


def _log_ratio(values: np.ndarray, of_seeds: np.ndarray) -> np.ndarray:
    """The log likelihood ratio of two unit Gaussians. It is 0 for a score that does not find the seeds themselves."""
    gap = of_seeds.clip(min=0)
    return np.asarray(gap * (values - gap / 2))
