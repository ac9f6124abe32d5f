"""All that the tasks may see of a corpus."""

import json
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..hints import Hints
from .classes import Classes
from .concordance import Concordance
from .cues import Cues
from .heads import find_head_side, heads_on
from .lexicon import Lexicon
from .nesting import Nesting
from .roles import Roles
from .rows import Rows, Strings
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
    """The terms that each phrase begins and ends with, or `BOUNDARY` for a word: (terms, 2).

    A compound that is written as one word has only its last.
    """
    cues: Cues
    roles: Roles
    classes: Classes
    nesting: Nesting
    saved_hints: Strings
    """The hints that training was given, as one line of JSON."""

    @cached_property
    def head_side(self) -> int:
        """Whether a phrase's head word comes `BEFORE` its modifiers or `AFTER` them."""
        return find_head_side(self.lexicon, self.edges, self.space)

    @cached_property
    def heads(self) -> np.ndarray:
        """The head word of each phrase and compound, or `BOUNDARY`."""
        return heads_on(self.head_side, self.edges)

    @cached_property
    def uses(self) -> np.ndarray:
        """How often the text has each term, by itself or inside others."""
        counts = self.lexicon.counts
        of_holders = np.repeat(counts, np.diff(self.nesting.offsets))
        return np.asarray(counts + np.bincount(self.nesting.parts, of_holders, len(counts)).astype(np.int64))

    @cached_property
    def hints(self) -> Hints:
        return Hints(**json.loads(self.saved_hints[0]))

    @cached_property
    def vectors(self) -> np.ndarray:
        """All of `space` as one float matrix, for work in bulk. A single query is quicker without it."""
        return self.space[np.arange(len(self.space))]
