"""Set labeling: a name for a set."""

from .ensemble import EnsembleSetLabeler
from .hyperrank import HyperRankLabeler
from .windows import WindowSetLabeler

__all__ = ["EnsembleSetLabeler", "HyperRankLabeler", "WindowSetLabeler"]
