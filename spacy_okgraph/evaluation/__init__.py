"""Score algorithms on a gold file."""

from .comparison import Score, evaluate

__all__ = ["Score", "evaluate"]
