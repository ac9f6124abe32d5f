"""From a knowledge base to its graph."""

import warnings
from numbers import Real
from typing import TYPE_CHECKING

from corpus_store.errors import InputError
from corpus_store.progress import Progress

from ..errors import UnsavedGraphWarning
from ..model import Model
from ..seedfile import SeedFile, SeedSource
from .classes import find_classes
from .growing import around, grow
from .nodes import Nodes
from .relations import find_relations
from .storage import save_graph
from .taxonomy import led_by_names, without_cycles
from .triples import IS_A, Claim, Graph

if TYPE_CHECKING:
    from ..okgraph import OKGraph


def extract_graph(
    kb: "OKGraph",
    seeds: SeedSource | None,
    min_score: float,
    save: bool,
    progress: Progress,
) -> Graph:
    """Return the triples that score at least `min_score`, best first."""
    if not (isinstance(min_score, Real) and 0 <= min_score <= 1):
        raise InputError(f"The minimum score must be a number from 0 to 1, not {min_score!r}.")
    if seeds is None:
        claims = _discover(kb.model, Nodes.of(kb.model, SeedFile()), {IS_A}, min_score, progress)
    else:
        seeds = SeedFile.of(seeds)
        nodes = Nodes.of(kb.model, seeds)
        grown = nodes.join(grow(kb, seeds, progress), keep_aliases=True)
        found = _discover(kb.model, nodes, {IS_A, *(claim.predicate for claim in grown)}, min_score, progress)
        claims = [claim for claim in grown if claim.score >= min_score] + around(grown, found, seeds)
    claims = sorted(without_cycles(claims), key=lambda claim: -claim.score)
    if save:
        try:
            save_graph(claims, kb.store, kb.model)
        except InputError as error:
            message = f"The graph is not saved in the knowledge base. {error}"
            warnings.warn(message, UnsavedGraphWarning, stacklevel=3)
    return Graph.from_claims(claims, kb.store)


def _discover(model: Model, nodes: Nodes, reserved: set[str], min_score: float, progress: Progress) -> list[Claim]:
    """Return what the corpus says, best first in each predicate. No relation gets a `reserved` name."""
    progress("Finding classes", 0, None)
    classes, names = find_classes(model)
    claims = nodes.join(
        claim
        for predicate, links in {IS_A: classes, **find_relations(model, classes, reserved, progress)}.items()
        for claim in links.take(links.scores >= min_score).best_first().claims(model, predicate)
    )
    texts = model.lexicon.texts
    named = {texts[term]: nodes.node(texts[name]) for term, name in enumerate(names.tolist()) if name}
    return list(led_by_names(without_cycles(claims), named))
