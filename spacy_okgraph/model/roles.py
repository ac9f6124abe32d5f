"""How terms tend to be used, which says whether one can be a name for something."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Roles:
    naming: np.ndarray
    """For about how many terms is-a cues make each a class name."""
    modifying: np.ndarray
    """The share of its mentions that run on into another content word, as an adjective's do."""
    modified: np.ndarray
    """The share that follow a content word, as those of a general noun do."""
    attached: np.ndarray
    """The share that run on into one and the same function word, as "reign" does into "of"."""
