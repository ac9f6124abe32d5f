"""The usual measures of a ranked list."""

from collections.abc import Iterable, Sequence
from statistics import fmean

Figures = dict[str, float]


def first_hit_figures(hits: Sequence[bool]) -> Figures:
    """Measure a list in which one right answer is enough."""
    rank = next((rank for rank, hit in enumerate(hits, 1) if hit), 0)
    return {"MRR": 1 / rank if rank else 0.0, "Hit@1": float(rank == 1), "Hit@k": float(rank > 0)}


def ranking_figures(hits: Sequence[bool], relevant: int, k: int) -> Figures:
    """Measure the first `k` answers, given which are right and how many right ones exist.

    The precisions look only as deep as a perfect list would go, so that one scores 1.
    """
    ranks = [rank for rank, hit in enumerate(hits[:k], 1) if hit]
    depth = min(k, relevant)
    precisions = [found / rank for found, rank in enumerate(ranks, 1) if rank <= depth]
    return {
        "MAP": sum(precisions) / depth,
        "MRR": 1 / ranks[0] if ranks else 0.0,
        "P@k": len(precisions) / depth,
    }


def mean_figures(runs: Sequence[Figures], names: Iterable[str]) -> Figures:
    """Average each named figure. A run that lacks it counts as 0."""
    return {name: fmean(figures.get(name, 0) for figures in runs) for name in names}
