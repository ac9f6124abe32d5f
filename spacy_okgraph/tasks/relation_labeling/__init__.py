"""Relation labeling: a name for a relation."""

from .ensemble import EnsembleRelationLabeler

__all__ = ["EnsembleRelationLabeler"]
