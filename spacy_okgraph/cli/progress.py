"""A progress bar on standard error."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from corpus_store.progress import Progress

from .output import note


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Yield a callback for a long job. A terminal gets a bar that vanishes, a log one line for each stage."""
    if not sys.stderr.isatty():
        announce = cache(note)
        yield lambda stage, done, total: announce(f"{stage}...")
        return

    from rich import progress
    from rich.console import Console

    with progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TextColumn("{task.fields[count]}"),
        progress.TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task("Starting", total=None, count="")

        def show(stage: str, done: int, total: int | None) -> None:
            count = f"{done:,}" if total is None else f"{done:,}/{total:,}"
            bar.update(task, description=stage, completed=done, total=total, count=count)

        yield show
