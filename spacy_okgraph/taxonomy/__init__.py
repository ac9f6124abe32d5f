"""Place new concepts in a taxonomy. Importing this package registers its algorithms."""

from .bilinear import BilinearAttacher
from .ensemble import EnsembleAttacher
from .expander import TaxonomyExpander
from .files import read_concepts, read_taxonomy, write_taxonomy
from .hierarchy import Taxonomy, TaxonomyWarning
from .protocols import Attacher

__all__ = [
    "Attacher",
    "BilinearAttacher",
    "EnsembleAttacher",
    "Taxonomy",
    "TaxonomyExpander",
    "TaxonomyWarning",
    "read_concepts",
    "read_taxonomy",
    "write_taxonomy",
]
