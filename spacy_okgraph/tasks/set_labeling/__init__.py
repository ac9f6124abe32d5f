"""Set labeling: a name for a set."""

from .ensemble import EnsembleSetLabeler

__all__ = ["EnsembleSetLabeler"]
