"""How long jobs report where they are."""

from collections.abc import Callable

Progress = Callable[[str, int, int | None], None]
"""Called with a stage's name, the units of it that are done, and their total if that is known."""


def silent(stage: str, done: int, total: int | None) -> None:
    """Report nothing."""
