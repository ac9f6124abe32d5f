"""`evaluate`, which scores a seed file if it is given one, and otherwise algorithms."""

from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any, overload

from corpus_store.progress import Progress

from ..okgraph import OKGraph
from ..seedfile import SeedFile
from .comparison import Score, compare_algorithms
from .entrants import Algorithms
from .report import Report


@overload
def evaluate(
    kb: OKGraph,
    gold: str | PathLike[str],
    algorithms: Algorithms | None = ...,
    *,
    tasks: Iterable[str] | None = ...,
    k: int | None = ...,
    by_group: bool = ...,
    seeds: int = ...,
    draws: int = ...,
    progress: Progress = ...,
) -> list[Score]: ...


@overload
def evaluate(
    kb: OKGraph,
    gold: str | PathLike[str],
    *,
    seeds: str | PathLike[str] | Mapping[str, Any],
    threshold: float | None = ...,
    errors: int = ...,
    spans_key: str | None = ...,
    progress: Progress = ...,
) -> Report: ...


def evaluate(kb: OKGraph, gold: str | PathLike[str], *arguments: Any, **options: Any) -> list[Score] | Report:
    """Score a seed file on labelled text, or algorithms on gold queries.

    With `seeds` as the path of a seed file, or a dict of its shape, `gold` is a DocBin, JSON Lines or a folder of
    them. The keywords are `threshold`, `errors` and `spans_key`, and the result is a `Report`.

    Otherwise `gold` holds queries or a table of facts. The keywords are `algorithms`, `tasks`, `k`, `by_group`,
    `seeds` and `draws`, and the result is a list of `Score`.
    """
    seeds = options.get("seeds")
    if not isinstance(seeds, str | PathLike | Mapping):
        return compare_algorithms(kb, gold, *arguments, **options)

    from .seed_scoring import score_seeds  # It imports spaCy, which queries do without.

    options["seeds"] = SeedFile.of(seeds)
    return score_seeds(kb, gold, *arguments, **options)
