"""Run algorithms over a gold file, and tabulate their scores."""

import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from corpus_store.errors import InputError, UserError
from corpus_store.normalize import term_key
from corpus_store.progress import Progress, silent
from corpus_store.readers.files import format_of
from corpus_store.readers.source import ReadOptions, open_source

from ..errors import UnknownTermError
from ..okgraph import OKGraph
from ..seeds import check_k
from ..tasks import DEFAULT
from .drawing import Drawing
from .entrants import Algorithms, Entrant, choose_entrants
from .metrics import Figures, mean_figures
from .query import GoldWarning, Query
from .records import NEEDS_SEED_FILE, read_records
from .tables import read_groups
from .tasks import TASKS, task_name

MAX_DRAWS = 1000


@dataclass(frozen=True, slots=True)
class Score:
    """The mean figures of one algorithm on one task, over one group's queries or, for None, over all."""

    task: str
    group: str | None
    algorithm: str
    queries: int
    unknown: int
    """How many of the queries had no seed that the corpus has. They score 0."""
    k: int
    metrics: Figures


def compare_algorithms(
    kb: OKGraph,
    gold: str | PathLike[str],
    algorithms: Algorithms | None = None,
    *,
    tasks: Iterable[str] | None = None,
    k: int | None = None,
    by_group: bool = False,
    seeds: int = 3,
    draws: int = 3,
    progress: Progress = silent,
) -> list[Score]:
    """Score `algorithms`, by default each task's best, on the queries of a gold file.

    From a table of facts, `seeds` rows of each group are drawn, `draws` times over.
    """
    check_k(k, optional=True)
    if seeds < 1 or not 1 <= draws <= MAX_DRAWS:
        raise InputError(f"Draw at least 1 seed, from 1 to {MAX_DRAWS:,} times.")
    wanted = [task_name(task) for task in ([tasks] if isinstance(tasks, str) else tasks or ())]
    queries = _read_gold(Path(gold), wanted, Drawing(kb, seeds, draws))
    entrants = choose_entrants(algorithms, dict.fromkeys(TASKS[task].algorithms for task in queries))
    scores: list[Score] = []
    for task, asked in queries.items():
        for entrant in (entrant for entrant in entrants if entrant.kind is TASKS[task].algorithms):
            depth = k or TASKS[task].k
            try:
                runs = list(_run(kb, entrant, asked, depth, progress))
            except UserError as error:
                if not entrant.optional or entrant.name == DEFAULT:
                    raise
                warnings.warn(f"Left out {entrant.name}: {error}", GoldWarning, stacklevel=2)
                continue
            names = max(runs, key=len)
            for group, some in _groups(asked, runs, by_group).items():
                unknown, means = some.count({}), mean_figures(some, names)
                scores.append(Score(task, group, entrant.name, len(some), unknown, depth, means))
    order = list(queries)
    return sorted(scores, key=lambda score: (order.index(score.task), term_key(score.group or "")))


def _read_gold(path: Path, wanted: list[str], drawing: Drawing) -> dict[str, list[Query]]:
    """Return the queries of each `wanted` task, or of every task if none is named."""
    with open_source(path, ReadOptions()) as source:
        if format_of(source) == "docbin":
            raise source.error(NEEDS_SEED_FILE)
        is_json = source.head.lstrip().startswith(("{", "[")) or {".json", ".jsonl"} & set(path.suffixes)
        found = list(read_records(source) if is_json else _draw(path, wanted, drawing))
    if not found:
        raise InputError(f"{path} gives no query. It needs JSON Lines, or a table of classes or relations.")
    queries = {task: asked for task in TASKS if (asked := [query for query in found if query.task == task])}
    if missing := [task for task in wanted if task not in queries]:
        raise InputError(f"{path} has no query for {', '.join(missing)}, only for {', '.join(queries)}.")
    return {task: queries[task] for task in wanted or queries}


def _draw(path: Path, wanted: list[str], drawing: Drawing) -> Iterable[Query]:
    """A plain file holds classes or relations, unless a task that learns from another kind is `wanted`."""
    held_out = [hold_out(path) for task in wanted if (hold_out := TASKS[task].hold_out)]
    return held_out or drawing.queries(read_groups(path))


def _run(kb: OKGraph, entrant: Entrant, queries: list[Query], k: int, progress: Progress) -> Iterator[Figures]:
    task, fitted_on = TASKS[queries[0].task], None
    algorithm = entrant.make()
    for done, query in enumerate(queries):
        progress(f"Scoring {entrant.name} on {query.task}", done, len(queries))
        if query.seeds is not fitted_on:
            fitted, fitted_on = task.fit(kb, algorithm, query.seeds), query.seeds
        try:
            yield task.score(kb, fitted, query, k)
        except UnknownTermError:
            yield {}


def _groups(queries: list[Query], runs: list[Figures], by_group: bool) -> dict[str | None, list[Figures]]:
    groups: defaultdict[str | None, list[Figures]] = defaultdict(list, {None: runs})
    if by_group:
        for query, figures in zip(queries, runs, strict=True):
            groups[query.group].append(figures)
    return groups
