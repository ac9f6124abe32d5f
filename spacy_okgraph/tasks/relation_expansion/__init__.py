"""Relation expansion: more pairs from a few."""

from .ensemble import EnsembleRelationExpander

__all__ = ["EnsembleRelationExpander"]
