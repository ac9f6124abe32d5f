"""Set expansion: more members from a few."""

from .ensemble import EnsembleSetExpander

__all__ = ["EnsembleSetExpander"]
