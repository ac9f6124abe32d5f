"""Relation expansion: more pairs from a few."""

from .bootstrap import BootstrapExpander
from .ensemble import EnsembleRelationExpander
from .offset import OffsetExpander

__all__ = ["BootstrapExpander", "EnsembleRelationExpander", "OffsetExpander"]
