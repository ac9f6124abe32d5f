"""The `okgraph_relations` component."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from ..tasks import DEFAULT, RelationExpander
from .component import Component
from .relation_finder import RelationFinder
from .seeding import SeedSource, check_threshold, read_seeds, warn_unseeded


class RelationsComponent(Component):
    """Writes the triples that a Doc states to `doc._.okg_triples`."""

    doc_extensions = ("okg_triples",)

    def __init__(self, name: str, *, kb: str | None, threshold: float, scorer: Callable | None) -> None:
        super().__init__(name, kb=kb, scorer=scorer)
        self.threshold = check_threshold(threshold)
        self.finder: RelationFinder | None = None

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
        kb = self.open_kb()
        finder = self.finder or RelationFinder.for_kb(kb)
        label = finder.add(kb, seeds, label, exclude, k, algorithm)
        self.finder = finder
        return label

    def initialize(
        self,
        get_examples: Callable | None = None,
        *,
        nlp: Language | None = None,
        seeds: SeedSource | None = None,
        algorithm: Any = DEFAULT,
    ) -> None:
        """Replace the relations with those of `seeds`, a seed file or a list of its entries, if given."""
        if seeds is not None:
            entries = read_seeds(seeds, "relations").relations
            self.clear()
            for each in entries:
                self.add_relation(each.seeds, each.label, exclude=each.exclude, k=each.k, algorithm=algorithm)

    def clear(self) -> None:
        self.finder = None

    def match(self, docs: Sequence[Doc]) -> list[list[dict[str, Any]]]:
        """Find the triples of each Doc, and change nothing."""
        if self.finder is None:
            warn_unseeded(self.name, "add_relation")
            return [[] for _ in docs]
        return self.finder.find([doc.text for doc in docs], self.threshold)

    def set_annotations(self, doc: Doc, triples: list[dict[str, Any]]) -> None:
        """Replace the triples that have this component's predicates, and keep any others."""
        underscore = doc._
        others = [t for t in underscore.okg_triples or () if t["predicate"] not in self.labels]
        underscore.okg_triples = others + triples

    def annotate(self, docs: Sequence[Doc]) -> None:
        for doc, triples in zip(docs, self.match(docs), strict=True):
            self.set_annotations(doc, triples)

    def get_state(self) -> dict[str, Any]:
        return self.finder.get_state() if self.finder else {}

    def set_state(self, state: dict[str, Any]) -> None:
        self.finder = RelationFinder.from_state(state) if state else None
