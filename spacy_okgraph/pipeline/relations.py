"""The `okgraph_relations` component."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from spacy.tokens import Doc

from corpus_store.tokenizers import TokenizerSpec

from ..extraction.text.passage import Passage
from ..okgraph import OKGraph
from ..seedfile import Seeds, check_label
from ..tasks import DEFAULT, RelationExpander
from .merging import best_of_each, sign_extension, signature_of
from .relation import Relation, Statement
from .relation_learning import learn_relation
from .saving import from_state, to_state
from .scoring import triple_identity
from .seeding import SeededComponent

TRIPLES_KEY: Any = ("._.", "okg_triples", None, None)
"""Where `doc._.okg_triples` is kept. Going through `doc._` takes as long as reading a short Doc."""


@dataclass
class RelationFinder:
    tokenizer: TokenizerSpec
    relations: list[Relation]

    def add(self, kb: OKGraph, *arguments: Any) -> str:
        relation = learn_relation(kb, *arguments)
        if not relation.links.scores and not relation.infixes.scores:
            message = f"The corpus shows no wording that states {relation.label!r}, so it will not be found. Add seeds."
            warnings.warn(message, stacklevel=4)
        self.relations.append(relation)
        return relation.label

    def find(self, passage: Passage, threshold: float) -> tuple[np.ndarray, Iterator[Statement]]:
        found = sorted(
            each for relation in self.relations for each in relation.find(passage) if each.score >= threshold
        )
        return np.array([each.doc for each in found], int), iter(found)


class RelationsComponent(SeededComponent[RelationFinder]):
    """Writes the triples that a Doc states to `doc._.okg_triples`."""

    section = "relations"
    doc_extensions = ("okg_triples",)

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(r.label for r in self.finder.relations)) if self.finder else ()

    def add_relation(
        self,
        seeds: Iterable[Sequence[str]],
        label: str | None = None,
        *,
        exclude: Iterable[Sequence[str]] | None = None,
        k: int | None = None,
        algorithm: str | RelationExpander = DEFAULT,
    ) -> str:
        """Expand `seeds` as `OKGraph.expand_relation` does. Return the label, given or discovered."""
        return self._learn(seeds, label, exclude, k, algorithm)

    def match(self, docs: Sequence[Doc]) -> list[list[dict[str, Any]]]:
        """Find the triples of each Doc, and change nothing."""
        return [_as_triples(doc.text, each) if each else [] for doc, each in zip(docs, self._find(docs), strict=True)]

    def set_annotations(self, doc: Doc, triples: list[dict[str, Any]]) -> None:
        """Replace the triples that this component wrote before, and keep any others."""
        earlier, labels = doc.user_data.get(TRIPLES_KEY) or (), self.labels
        if sign_extension(doc, "okg_triples", signature_of(self.name, labels)):
            triples = best_of_each([*earlier, *triples], triple_identity, lambda each: each.get("score", 1.0))
        else:
            triples = [each for each in earlier if each["predicate"] not in labels] + triples
        doc.user_data[TRIPLES_KEY] = triples

    def annotate(self, docs: Sequence[Doc]) -> None:
        for doc, triples in zip(docs, self.match(docs), strict=True):
            self.set_annotations(doc, triples)

    def get_state(self) -> dict[str, Any]:
        return to_state(self._finder) if self._finder else {}

    def set_state(self, state: dict[str, Any]) -> None:
        self._finder = from_state(RelationFinder, state) if state else None

    def _add(self, entry: Seeds[Any], algorithm: Any) -> str:
        return self._learn(entry.seeds, entry.label, entry.exclude, entry.k, algorithm)

    def _learn(self, seeds: Any, label: str | None, *options: Any) -> str:
        check_label(label)
        kb = self._open_kb_like(self._finder)
        finder = self._finder or RelationFinder(kb.store.tokenizer(), [])
        added = finder.add(kb, seeds, label, *options)
        self._finder = finder
        return added


def _as_triples(text: str, statements: list[Statement]) -> list[dict[str, Any]]:
    return [
        {
            "subject": text[slice(*subject)],
            "predicate": predicate,
            "object": text[slice(*object_)],
            "score": score,
            "subject_chars": list(subject),
            "object_chars": list(object_),
        }
        for _, subject, object_, predicate, score in statements
    ]
