"""How terms tend to be used, which says whether one can be a name for something."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Roles:
    naming: np.ndarray
    """For about how many terms is-a cues make each a class name."""
    modifying: np.ndarray
    """The share of its mentions with a content word on the side where a phrase has its head, like an adjective's."""
    modified: np.ndarray
    """The share with a word on the other side only, like a general noun's."""
    attached: np.ndarray
    """The share that run on into one and the same function word, as "reign" does into "of"."""
