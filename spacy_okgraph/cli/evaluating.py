"""Score a seed file on labelled text, or algorithms on a gold file."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, BadParameter, Option

from .annotate import Threshold
from .options import Json, KnowledgeBase, open_kb
from .output import print_json, print_table
from .progress import progress_bar
from .reporting import print_report

if TYPE_CHECKING:
    from ..evaluation import Score

DRAWS = 3


def evaluate(
    kb: KnowledgeBase,
    gold: Annotated[
        Path,
        Argument(
            metavar="GOLD",
            help="For a seed file, labelled text as a DocBin, JSON Lines or a folder of them. "
            "Otherwise queries as JSON Lines, or a table of facts.",
        ),
    ],
    seeds: Annotated[
        str,
        Option(metavar="FILE|N", help="The seed file to score, or how many seeds to draw from a table's group."),
    ] = "3",
    threshold: Threshold = None,
    errors: Annotated[
        int | None, Option(min=0, metavar="N", help="Show a seed file's N commonest wrong and missed items.")
    ] = None,
    spans_key: Annotated[
        str | None,
        Option(metavar="NAME", help="A DocBin's gold span group, or ents. By default okgraph, or else the entities."),
    ] = None,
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
    draws: Annotated[int, Option(metavar="N", help="How many times to draw seeds from a table's group.")] = DRAWS,
    json: Json = False,
) -> None:
    """Score a seed file on labelled text, or compare algorithms."""
    from .. import evaluation
    from ..settings import read_config

    if not re.fullmatch(r"[-+]?\d+", seeds.strip()):
        for_queries = {"--algorithm": algorithm, "--config": config, "--task": task, "-k": k}
        for_queries |= {"--groups": groups or None, "--draws": None if draws == DRAWS else draws}
        _refuse(for_queries, "it is for queries, and not for a seed file.")
        with progress_bar() as progress:
            report = evaluation.evaluate(
                open_kb(kb),
                gold,
                seeds=seeds,
                threshold=threshold,
                errors=errors or 0,
                spans_key=spans_key,
                progress=progress,
            )
        (print_json if json else print_report)(report)
        return

    for_seed_file = {"--threshold": threshold, "--errors": errors, "--spans-key": spans_key}
    _refuse(for_seed_file, "it needs a seed file: --seeds seeds.toml")
    algorithms = {name: name for name in algorithm or ()} | (read_config(config) if config else {})
    with progress_bar() as progress:
        scores = evaluation.evaluate(
            open_kb(kb),
            gold,
            algorithms or None,
            tasks=task,
            k=k,
            by_group=groups,
            seeds=int(seeds),
            draws=draws,
            progress=progress,
        )
    (print_json if json else _print_scores)(scores)


def _refuse(options: Mapping[str, object], reason: str) -> None:
    """Refuse an option that was given, though it would have no effect."""
    for name, value in options.items():
        if value is not None:
            raise BadParameter(reason, param_hint=name)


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
