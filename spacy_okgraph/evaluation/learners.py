"""The tasks that are fitted before they are asked: placing concepts in a taxonomy, and typing entities."""

from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Any

from corpus_store.errors import InputError
from corpus_store.normalize import term_key

from ..okgraph import OKGraph
from .drawing import lot
from .metrics import Figures, first_hit_figures, mean_figures
from .query import Names, Query

if TYPE_CHECKING:
    from ..entity_types import EntityTyper
    from ..taxonomy import TaxonomyExpander

RANKED_PARENTS = 500
"""How deep the MRR of `attach` looks, if `k` is less."""
HELD_OUT = 5
"""One in this many of a plain file's leaves, or entities, is held out."""


def read_taxonomy(path: Path) -> Any:
    from .. import taxonomy

    return taxonomy.read_taxonomy(path)


def read_examples(path: Path) -> Any:
    from .. import entity_types

    return entity_types.read_examples(path)


def fit_expander(kb: OKGraph, algorithm: Any, edges: Any) -> "TaxonomyExpander":
    from ..taxonomy import TaxonomyExpander

    return TaxonomyExpander.fit(edges, kb, algorithm=algorithm)


def fit_typer(kb: OKGraph, settings: Any, examples: Any) -> "EntityTyper":
    from ..entity_types import EntityTyper

    return EntityTyper.fit(examples, kb, settings=settings)


def attach(kb: OKGraph, expander: "TaxonomyExpander", query: Query, k: int) -> Figures:
    """Hits and MRR take a concept's best-ranked true parent. R@k counts all the true edges."""
    runs, found = [], 0
    rankings = expander.predict(list(query.gold), max(k, RANKED_PARENTS))
    for answers, parents in zip(rankings, query.gold.values(), strict=True):
        keys = [term_key(answer.text) for answer in answers]
        hits = [key in parents for key in keys]
        runs.append(first_hit_figures(hits) | {"Hit@k": float(any(hits[:k]))})
        found += len(parents.intersection(keys[:k]))
    return mean_figures(runs, runs[0]) | {"R@k": found / sum(map(len, query.gold.values()))}


def type_terms(kb: OKGraph, typer: "EntityTyper", query: Query, k: int) -> Figures:
    """Compare each entity's set of at most `k` types with the gold's. Macro F1 is a mean over entities."""
    chosen = [{term_key(type_.text) for type_ in types} for types in typer.predict(list(query.gold), k=k)]
    pairs = list(zip(chosen, query.gold.values(), strict=True))
    shared, sizes = [2 * len(a & b) for a, b in pairs], [len(a) + len(b) for a, b in pairs]
    return {
        "accuracy": fmean(a == b for a, b in pairs),
        "micro-F1": sum(shared) / sum(sizes),
        "macro-F1": fmean(both / size for both, size in zip(shared, sizes, strict=True)),
    }


def hold_out_leaves(path: Path) -> Query:
    """Ask where some leaves of a taxonomy belong, given the rest of it."""
    edges = list(read_taxonomy(path))
    held = _held_out(path, {child for _, child in edges} - {parent for parent, _ in edges})
    kept = tuple(edge for edge in edges if edge[1] not in held)
    return Query("attach", path.stem, kept, _grouped([(c, parent) for parent, c in edges if c in held]))


def hold_out_entities(path: Path) -> Query:
    """Ask for the types of some examples, given the others."""
    examples = read_examples(path)
    held = _held_out(path, {term_key(entity.name) for entity, _ in examples})
    kept = tuple(example for example in examples if term_key(example[0].name) not in held)
    return Query("type_terms", path.stem, kept, _grouped([e for e in examples if term_key(e[0].name) in held]))


def _held_out(path: Path, names: set[str]) -> set[str]:
    if len(names) < HELD_OUT:
        raise InputError(f"{path} is too small: holding some out takes {HELD_OUT} leaves or entities.")
    return set(sorted(names, key=lambda name: (lot([name]), name))[: len(names) // HELD_OUT])


def _grouped(pairs: list[tuple[Any, str]]) -> dict[Any, Names]:
    answers: dict[Any, Names] = {}
    for asked, answer in pairs:
        answers[asked] = answers.get(asked, frozenset()) | {term_key(answer)}
    return answers
