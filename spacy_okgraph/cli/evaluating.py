"""Score algorithms on a gold file."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from .options import Json, KnowledgeBase, open_kb
from .output import print_json, print_table
from .progress import progress_bar

if TYPE_CHECKING:
    from ..evaluation import Score


def evaluate(
    kb: KnowledgeBase,
    gold: Annotated[Path, Argument(metavar="GOLD", help="Queries as JSON Lines, or a table of facts.")],
    algorithm: Annotated[
        list[str] | None,
        Option("--algorithm", "-a", metavar="NAME", help="A registered algorithm, or all. May be repeated."),
    ] = None,
    config: Annotated[
        Path | None, Option(metavar="FILE", help="A .cfg file with a block for each configured algorithm.")
    ] = None,
    task: Annotated[list[str] | None, Option(metavar="NAME", help="Score only this task. May be repeated.")] = None,
    k: Annotated[int | None, Option("-k", metavar="N", help="How many answers to judge. By default 10 to 20.")] = None,
    groups: Annotated[bool, Option("--groups", help="Add a row for each class or relation.")] = False,
    seeds: Annotated[int, Option(metavar="N", help="How many seeds to draw from a table's group.")] = 3,
    draws: Annotated[int, Option(metavar="N", help="How many times to draw them.")] = 3,
    json: Json = False,
) -> None:
    """Score and compare algorithms on a gold file."""
    from .. import evaluation
    from ..settings import read_config

    algorithms = {name: name for name in algorithm or ()} | (read_config(config) if config else {})
    with progress_bar() as progress:
        scores = evaluation.evaluate(
            open_kb(kb),
            gold,
            algorithms or None,
            tasks=task,
            k=k,
            by_group=groups,
            seeds=seeds,
            draws=draws,
            progress=progress,
        )
    if json:
        print_json(scores)
    else:
        _print_scores(scores)


def _print_scores(scores: list["Score"]) -> None:
    """Write one table, without the columns that have nothing to say."""
    rows = [
        {
            "task": score.task,
            "group": score.group or "",
            "algorithm": score.algorithm,
            "queries": score.queries,
            "unknown": score.unknown,
            "k": score.k,
        }
        | score.metrics
        for score in scores
    ]
    names = dict.fromkeys(name for row in rows for name in row)
    header = [name for name in names if name not in ("group", "unknown") or any(row[name] for row in rows)]
    print_table(header, [[row.get(name, "") for name in header] for row in rows])
