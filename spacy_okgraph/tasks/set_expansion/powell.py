"""Set expansion by searching for the best query vector."""

from dataclasses import dataclass

import numpy as np

from ... import registry
from ...model.space import unit
from .neighbourhood import NeighbourhoodExpander, Signals, cosines_to


@registry.set_expanders.register("powell")
@dataclass(frozen=True)
class PowellExpander(NeighbourhoodExpander):
    """Searches with Powell's method for the vector among whose neighbours the seeds rank best.

    The search starts at the seeds' mean, and moves along the axes on which the seeds differ most from it.
    """

    axes: int = 8
    """The most axes to search along. Seeds span one fewer than their number."""
    iterations: int = 5
    softness: float = 0.05
    """The difference in cosine over which a candidate passes from behind a seed to ahead of it."""

    def signals(self, seeds: np.ndarray, vectors: np.ndarray) -> Signals:
        from scipy.optimize import minimize

        mean = seeds.mean(axis=0, dtype=np.float64)
        axes = np.linalg.svd(seeds - mean, full_matrices=False).Vh[: min(self.axes, len(seeds) - 1)]

        def mean_log_rank(shift: np.ndarray) -> float:
            query = unit(mean + shift @ axes)
            leads = vectors @ query - (seeds @ query)[:, None]
            ahead = (1 + np.tanh(leads / max(self.softness, 1e-6))) / 2
            return float(np.log1p(ahead.sum(axis=1)).mean())

        shift = np.zeros(len(axes))
        if len(axes):
            shift = minimize(mean_log_rank, shift, method="Powell", options={"maxiter": self.iterations}).x
        return {"optimised_cosine": cosines_to(vectors, mean + shift @ axes)}
