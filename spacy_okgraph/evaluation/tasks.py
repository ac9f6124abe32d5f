"""The tasks that a gold file may set."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

import catalogue

from corpus_store.errors import InputError

from .. import registry
from ..okgraph import OKGraph
from . import learners, scorers
from .metrics import Figures
from .query import Query


@dataclass(frozen=True)
class Task:
    algorithms: catalogue.Registry
    score: Callable[[OKGraph, Any, Query, int], Figures]
    k: int
    """How many answers are judged, unless the user says."""
    seeds: Literal["terms", "pairs", "taxonomy", "examples"]
    gold: Literal["members", "names", "mapping"]
    fit: Callable[[OKGraph, Any, Any], Any] = lambda kb, algorithm, seeds: algorithm
    """Makes what `score` is given, from an algorithm and a query's seeds."""
    hold_out: Callable[[Path], Query] | None = None
    """Makes a query from a plain file of what the task is fitted on."""


_EXPAND_SET = Task(registry.set_expanders, scorers.expand_set, 20, "terms", "members")
_LABEL_SET = Task(registry.set_labelers, scorers.label_set, 10, "terms", "names")
_EXPAND_RELATION = Task(registry.relation_expanders, scorers.expand_relation, 20, "pairs", "mapping")
_LABEL_RELATION = Task(registry.relation_labelers, scorers.label_relation, 10, "pairs", "names")
_ATTACH = Task(
    registry.taxonomy_expanders,
    learners.attach,
    10,
    "taxonomy",
    "mapping",
    learners.fit_expander,
    learners.hold_out_leaves,
)
_TYPE_TERMS = Task(
    registry.entity_typers,
    learners.type_terms,
    10,
    "examples",
    "mapping",
    learners.fit_typer,
    learners.hold_out_entities,
)

TASKS = {
    "expand_set": _EXPAND_SET,
    "expand_singleton": _EXPAND_SET,
    "label_set": _LABEL_SET,
    "hypernyms": replace(_LABEL_SET, k=15),
    "expand_relation": _EXPAND_RELATION,
    "expand_one_pair": _EXPAND_RELATION,
    "complete_relation": replace(_EXPAND_RELATION, score=scorers.complete_relation, k=10),
    "label_relation": _LABEL_RELATION,
    "label_one_pair": _LABEL_RELATION,
    "attach": _ATTACH,
    "type_terms": _TYPE_TERMS,
}


def task_name(typed: object) -> str:
    """Return the key in `TASKS` of a name such as "expand-set"."""
    name = "_".join(str(typed).lower().replace("-", " ").split())
    if name not in TASKS:
        raise InputError(f"Unknown task {typed!r}. Choose from: {', '.join(TASKS)}.")
    return name
