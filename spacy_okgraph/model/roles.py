"""How terms tend to be used, which says whether one can be a name for something."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Roles:
    naming: np.ndarray
    """How often is-a cues make each term a class name, per mention."""
    modifying: np.ndarray
    """The share of its mentions that run on into another content word, as an adjective's do."""
