"""The `okgraph_types` component."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from os import PathLike
from typing import Any, Self

from spacy.language import Language
from spacy.scorer import PRFScore
from spacy.tokens import Doc
from spacy.training import Example

from corpus_store.errors import InputError

from ..entity_types import Entity, EntityTyper, TyperSettings, read_examples
from ..results import Term
from ..seeds import MAX_TERM_LENGTH
from .component import Component
from .merging import merge_rankings, sign_extension, signature_of
from .scoring import labelled_spans
from .seeding import check_threshold

CACHED_NAMES = 50_000

Examples = str | PathLike[str] | Iterable[tuple[str | Entity, str]]
"""The path of a table of examples, or (name, type) pairs."""


class TypesComponent(Component):
    """Writes types, as `[type, score]`, to `span._.okg_types` of a span group and of `doc.ents`."""

    span_extensions = ("okg_types",)

    def __init__(self, name: str, *, kb: str | None, spans_key: str, threshold: float, scorer: Callable | None) -> None:
        super().__init__(name, kb=kb, scorer=scorer)
        self.spans_key = spans_key
        self.threshold = check_threshold(threshold)
        self.typer: EntityTyper | None = None
        self._typed: dict[str, list[Term]] = {}

    @property
    def cfg(self) -> dict[str, Any]:
        """What `score` passes to the scorer."""
        return {"spans_key": self.spans_key}

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self.typer.types) if self.typer else ()

    def fit(self, examples: Examples, *, encoder: str | None = None, settings: TyperSettings | None = None) -> Self:
        """Learn from examples, and from the knowledge base if the config names one."""
        pairs = read_examples(examples) if isinstance(examples, str | PathLike) else examples
        kb = self.open_kb() if self.kb_path else None
        return self.use(EntityTyper.fit(pairs, kb, encoder=encoder, settings=settings))

    def use(self, typer: EntityTyper) -> Self:
        """Apply a fitted typer, detached from its knowledge base."""
        self.typer, self._typed = typer.detached(), {}
        return self

    def initialize(
        self,
        get_examples: Callable | None = None,
        *,
        nlp: Language | None = None,
        examples: Any = None,
        encoder: str | None = None,
        typer: str | None = None,
    ) -> None:
        """Learn from `examples`, or load the saved `typer`, if either is given."""
        if examples is not None and typer is not None:
            raise InputError(f"Initialize {self.name} with examples or with a saved typer, not both.")
        if examples is not None:
            self.fit(examples, encoder=encoder)
        elif typer is not None:
            self.use(EntityTyper.load(typer, self.open_kb() if self.kb_path else None))

    def annotate(self, docs: Sequence[Doc]) -> None:
        if self.typer is None:
            raise InputError(f"{self.name} has learnt no types. Call fit, or give examples in [initialize].")
        spans = [[(s, s.text[-MAX_TERM_LENGTH:]) for s in labelled_spans(doc, self.spans_key)] for doc in docs]
        if len(self._typed) > CACHED_NAMES:
            self._typed = {}
        typed = self._typed
        new = list(dict.fromkeys(name for _, name in chain(*spans) if name not in typed))
        typed.update(zip(new, self.typer.predict(new, threshold=self.threshold), strict=True))
        signature = signature_of(self.name, self.labels)
        for doc, named in zip(docs, spans, strict=True):
            is_shared = sign_extension(doc, "okg_types", signature)
            for span, name in named:
                types = [[found.text, found.score] for found in typed[name]]
                span._.set("okg_types", merge_rankings(span._.okg_types, types) if is_shared else types)

    def get_state(self) -> dict[str, Any]:
        return {"typer": self.typer.to_bytes() if self.typer else None}

    def set_state(self, state: dict[str, Any]) -> None:
        self.typer, self._typed = EntityTyper.from_bytes(state["typer"]) if state["typer"] else None, {}


def score_types(examples: Iterable[Example], *, spans_key: str, **settings: Any) -> dict[str, Any]:
    """Precision, recall and F of all the types, over the reference's spans that have `okg_types`."""
    total = PRFScore()
    for example in examples:
        predicted = _types(example.predicted, spans_key)
        for offsets, right in _types(example.reference, spans_key).items():
            total.score_set(predicted.get(offsets, set()), right)
    return {f"okg_types_{name}": value if len(total) else None for name, value in total.to_dict().items()}


def _types(doc: Doc, spans_key: str) -> dict[tuple[int, int], set[str]]:
    typed = (span for span in labelled_spans(doc, spans_key) if span._.okg_types)
    return {(span.start_char, span.end_char): {name for name, _ in span._.okg_types} for span in typed}
