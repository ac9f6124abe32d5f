"""From a knowledge base to its graph."""

import warnings
from numbers import Real
from typing import TYPE_CHECKING

from corpus_store.errors import InputError
from corpus_store.progress import Progress

from ..errors import UnsavedGraphWarning
from .classes import find_classes
from .storage import save_graph
from .taxonomy import without_cycles
from .triples import IS_A, Graph

if TYPE_CHECKING:
    from ..okgraph import OKGraph


def extract_graph(kb: "OKGraph", min_score: float, save: bool, progress: Progress) -> Graph:
    """Return the triples that score at least `min_score`, best first."""
    if not (isinstance(min_score, Real) and 0 <= min_score <= 1):
        raise InputError(f"The minimum score must be a number from 0 to 1, not {min_score!r}.")
    progress("Finding classes", 0, None)
    classes = find_classes(kb.model)
    claims = list(
        without_cycles(classes.take(classes.scores >= min_score).best_first().claims(kb.model, IS_A))
    )
    if save:
        try:
            save_graph(claims, kb.store, kb.model)
        except InputError as error:
            warnings.warn(
                f"The graph is not saved in the knowledge base. {error}", UnsavedGraphWarning, stacklevel=3
            )
    return Graph.from_claims(claims, kb.store)
