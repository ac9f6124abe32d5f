"""Failures that a user can mend. Each message is one line that names the cause."""


class UserError(Exception):
    """Base of every error that the command line shows without a traceback."""


class InputError(UserError, ValueError):
    """A file, an argument or a setting cannot be used."""


class MissingExtraError(UserError, ImportError):
    """An optional dependency is not installed."""

    def __init__(self, feature: str, extra: str) -> None:
        super().__init__(feature, extra)
        self.feature, self.extra = feature, extra

    def __str__(self) -> str:
        return (
            f"{self.feature} needs the '{self.extra}' extra. "
            f'In the spacy-okgraph folder, run: pip install ".[{self.extra}]"'
        )


class StoreError(UserError):
    """A knowledge base cannot be read or written."""


class StoreNotFoundError(StoreError, FileNotFoundError):
    """There is no knowledge base at a path."""


class LanguageWarning(UserWarning):
    """Text seems to be in another language than its knowledge base."""
