"""All that the tasks may see of a corpus."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .classes import Classes
from .concordance import Concordance
from .cues import Cues
from .lexicon import Lexicon
from .roles import Roles
from .rows import Rows
from .space import Space


@dataclass(frozen=True)
class Model:
    """Read-only arrays, indexed by term id."""

    lexicon: Lexicon
    concordance: Concordance
    space: Space
    induction: np.ndarray
    """Maps the vectors around a term's mentions to a vector for the term."""
    partners: Rows
    """The terms that each is listed with, and log(1 + how often)."""
    hypernyms: Rows
    """The class names that is-a cues give each term, and the weight of that evidence."""
    variants: Rows
    """Other names of each term, such as "Lovelace" and "Ada Lovelace", with scores that `aliases.SURE` explains."""
    edges: np.ndarray
    """The terms that each phrase begins and ends with, or `BOUNDARY` for a word: (terms, 2)."""
    cues: Cues
    roles: Roles
    classes: Classes

    @cached_property
    def vectors(self) -> np.ndarray:
        """All of `space` as one float matrix, for work in bulk. A single query is quicker without it."""
        return self.space[np.arange(len(self.space))]
