"""Set expansion: more members from a few."""

from .centroid import CentroidExpander
from .centroid_boost import CentroidBoostExpander
from .depth import DepthExpander
from .ensemble import EnsembleSetExpander
from .fill_mask import FillMaskExpander
from .mutual import MutualExpander
from .powell import PowellExpander

__all__ = [
    "CentroidBoostExpander",
    "CentroidExpander",
    "DepthExpander",
    "EnsembleSetExpander",
    "FillMaskExpander",
    "MutualExpander",
    "PowellExpander",
]
