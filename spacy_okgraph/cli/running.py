"""Run a command, and turn its warnings and failures into single lines and an exit status."""

import io
import os
import sys
import warnings
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import typer

from corpus_store.errors import UserError

from .output import note

FAILED = 1
INTERRUPTED = 130
_UsageError: Any = typer.BadParameter.__base__
"""Click's, or that of the copy of Click in later releases of Typer, which gives it no public name."""


def run(app: typer.Typer, arguments: Sequence[str] | None) -> int:
    """Return the exit status. Typer itself ends quietly on a broken pipe, and gives 130 for Ctrl-C."""
    arguments = list(sys.argv[1:] if arguments is None else arguments) or ["--help"]
    # NumPy's idle threads would otherwise spin for a tenth of a second, a third of a query's processor time.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "20")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    with warnings.catch_warnings():
        warnings.showwarning = lambda message, *_: note(f"Warning: {message}")
        try:
            status = typer.main.get_command(app).main(arguments, "okgraph", standalone_mode=False) or 0
        except _UsageError as error:
            note(f"Error: {error.format_message()}")
            return error.exit_code
        except (UserError, OSError, MemoryError) as error:
            note(f"Error: {_describe(error)}")
            _drop_unwritable_output()
            return FAILED
    if status == INTERRUPTED:
        note("Interrupted.")
    return int(status)


def _describe(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return "Out of memory."
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}: {error.filename}" if error.filename else f"{error.strerror}."
    return str(error)


def _drop_unwritable_output() -> None:
    """Keep Python from reporting a full disk again as it exits."""
    try:
        sys.stdout.flush()
    except OSError:
        with suppress(OSError):
            sys.stdout.close()
