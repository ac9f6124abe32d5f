"""The `okgraph_relations` component."""

from collections.abc import Iterable, Sequence
from typing import Any

from spacy.tokens import Doc

from ..tasks import DEFAULT, RelationExpander
from .reading import reader_for
from .relation_finder import RelationFinder, Statement
from .seeded import SeededComponent
from .seeding import warn_unseeded

_TRIPLES: Any = ("._.", "okg_triples", None, None)
"""Where `doc._.okg_triples` is kept. Going through `doc._` takes as long as reading a short Doc."""


class RelationsComponent(SeededComponent[RelationFinder]):
    """Writes the triples that a Doc states to `doc._.okg_triples`."""

    finder_class = RelationFinder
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
        return self._add(seeds, label, exclude, k, algorithm)

    def match(self, docs: Sequence[Doc]) -> list[list[dict[str, Any]]]:
        """Find the triples of each Doc, and change nothing."""
        if self.finder is None:
            warn_unseeded(self.name, "add_relation")
            return [[] for _ in docs]
        found: list[list[Statement]] = [[] for _ in docs]
        passage = reader_for(self.finder.tokenizer).read(docs, self.nlp.tokenizer)
        for index, statement in self.finder.find(passage, self.threshold):
            found[index].append(statement)
        return [_as_triples(doc.text, each) if each else [] for doc, each in zip(docs, found, strict=True)]

    def set_annotations(self, doc: Doc, triples: list[dict[str, Any]]) -> None:
        """Replace the triples that have this component's predicates, and keep any others."""
        earlier = doc.user_data.get(_TRIPLES) or ()
        doc.user_data[_TRIPLES] = [each for each in earlier if each["predicate"] not in self.labels] + triples

    def annotate(self, docs: Sequence[Doc]) -> None:
        for doc, triples in zip(docs, self.match(docs), strict=True):
            self.set_annotations(doc, triples)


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
        for subject, object_, predicate, score in sorted(statements)
    ]
