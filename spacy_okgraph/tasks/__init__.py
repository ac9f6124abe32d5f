"""The four tasks. Importing this package registers their algorithms."""

from . import relation_expansion, relation_labeling, set_expansion, set_labeling
from .protocols import DEFAULT, RelationExpander, RelationLabeler, SetExpander, SetLabeler
from .ranking import Ranking

__all__ = [
    "DEFAULT",
    "Ranking",
    "RelationExpander",
    "RelationLabeler",
    "SetExpander",
    "SetLabeler",
    "relation_expansion",
    "relation_labeling",
    "set_expansion",
    "set_labeling",
]
