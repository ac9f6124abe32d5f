"""Errors and warnings of queries and models."""

from corpus_store.errors import StoreError, UserError


class UnknownTermError(UserError, LookupError):
    """The corpus has none of a query's seeds."""


class ModelError(StoreError):
    """A knowledge base's model is missing or damaged. Training remakes it."""


class GraphError(StoreError):
    """A knowledge base's saved graph is missing or damaged. Extracting it again remakes it."""


class UnknownTermWarning(UserWarning):
    """Some of a query's terms are not in the corpus, and were left out."""


class StaleModelWarning(UserWarning):
    """The corpus has changed since the model was trained."""


class MissingVectorsWarning(UserWarning):
    """The vectors that the last training imported are no longer there."""


class SkippedInputWarning(UserWarning):
    """Some records of a corpus could not be read."""


class KeptTextWarning(UserWarning):
    """A file did not give all its stored documents again, and they were kept because it may be damaged."""


class StaleGraphWarning(UserWarning):
    """The model has changed since the saved graph was extracted."""


class UnsavedGraphWarning(UserWarning):
    """A graph was extracted, but its knowledge base could not be written to."""
