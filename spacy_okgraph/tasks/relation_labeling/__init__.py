"""Relation labeling: a name for a relation."""

from .ensemble import EnsembleRelationLabeler
from .windows import WindowRelationLabeler

__all__ = ["EnsembleRelationLabeler", "WindowRelationLabeler"]
