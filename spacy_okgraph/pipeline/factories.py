"""What spaCy finds through entry points. Every `spacy.blank` imports this module, so it imports little."""

from collections.abc import Callable
from typing import Any

import spacy
from spacy.language import Language

from .. import registry

SPANS_KEY = "okgraph"
SETS_THRESHOLD = 0.25
"""When scores are chances, F1 is best at a threshold of about half its own value."""

for _name in registry.__all__:
    _catalogue = getattr(registry, _name)
    setattr(spacy.util.registry, _catalogue.namespace[-1], _catalogue)


@Language.factory(
    "okgraph_sets",
    assigns=["doc.spans"],
    default_config={
        "kb": None,
        "spans_key": SPANS_KEY,
        "threshold": SETS_THRESHOLD,
        "annotate_ents": False,
        "overwrite": True,
        "scorer": {"@scorers": "okgraph.sets_scorer.v1"},
    },
    default_score_weights={f"spans_{SPANS_KEY}_{m}": w for m, w in {"f": 1.0, "p": 0.0, "r": 0.0}.items()},
)
def make_sets(
    nlp: Language,
    name: str,
    kb: str | None,
    spans_key: str,
    threshold: float,
    annotate_ents: bool,
    overwrite: bool,
    scorer: Callable | None,
) -> Any:
    from .sets import SetsComponent

    return SetsComponent(
        nlp,
        name,
        kb=kb,
        spans_key=spans_key,
        threshold=threshold,
        annotate_ents=annotate_ents,
        overwrite=overwrite,
        scorer=scorer,
    )


@Language.factory(
    "okgraph_labels",
    assigns=["span._.okg_labels"],
    default_config={
        "kb": None,
        "spans_key": SPANS_KEY,
        "k": 3,
        "scorer": {"@scorers": "okgraph.labels_scorer.v1"},
    },
    default_score_weights={"okg_labels_mrr": 1.0},
)
def make_labels(nlp: Language, name: str, kb: str | None, spans_key: str, k: int, scorer: Callable | None) -> Any:
    from .labels import LabelsComponent

    return LabelsComponent(name, kb=kb, spans_key=spans_key, k=k, scorer=scorer)


@Language.factory(
    "okgraph_relations",
    assigns=["doc._.okg_triples"],
    default_config={"kb": None, "threshold": 0.5, "scorer": {"@scorers": "okgraph.relations_scorer.v1"}},
    default_score_weights={"okg_triples_f": 1.0, "okg_triples_p": 0.0, "okg_triples_r": 0.0},
)
def make_relations(nlp: Language, name: str, kb: str | None, threshold: float, scorer: Callable | None) -> Any:
    from .relations import RelationsComponent

    return RelationsComponent(nlp, name, kb=kb, threshold=threshold, scorer=scorer)


@Language.factory(
    "okgraph_types",
    assigns=["span._.okg_types"],
    default_config={
        "kb": None,
        "spans_key": SPANS_KEY,
        "threshold": 0.4,
        "scorer": {"@scorers": "okgraph.types_scorer.v1"},
    },
    default_score_weights={"okg_types_f": 1.0, "okg_types_p": 0.0, "okg_types_r": 0.0},
)
def make_types(
    nlp: Language, name: str, kb: str | None, spans_key: str, threshold: float, scorer: Callable | None
) -> Any:
    from .types import TypesComponent

    return TypesComponent(name, kb=kb, spans_key=spans_key, threshold=threshold, scorer=scorer)


@spacy.util.registry.scorers("okgraph.types_scorer.v1")
def make_types_scorer() -> Callable:
    from .types import score_types

    return score_types


@spacy.util.registry.scorers("okgraph.sets_scorer.v1")
def make_sets_scorer() -> Callable:
    from .scoring import score_sets

    return score_sets


@spacy.util.registry.scorers("okgraph.labels_scorer.v1")
def make_labels_scorer() -> Callable:
    from .scoring import score_labels

    return score_labels


@spacy.util.registry.scorers("okgraph.relations_scorer.v1")
def make_relations_scorer() -> Callable:
    from .scoring import score_relations

    return score_relations


@spacy.util.registry.misc("okgraph.EmptyKB.v1")
def make_empty_kb() -> Callable:
    """The `generate_empty_kb` of an `entity_linker`, which loads a saved one into it."""
    from .linking import TermKnowledgeBase

    return TermKnowledgeBase


@spacy.util.registry.misc("okgraph.KBFromStore.v1")
def make_kb_loader(kb: str, entity_vector_length: int = 64) -> Callable:
    """The `kb_loader` of an `entity_linker`."""
    from ..okgraph import OKGraph
    from .linking import TermKnowledgeBase

    return lambda vocab: TermKnowledgeBase.from_okgraph(vocab, OKGraph.open(kb), entity_vector_length)
