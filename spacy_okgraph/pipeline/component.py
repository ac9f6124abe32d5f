"""What all the components share: batches, the knowledge base that they learn from, and serialization."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import ClassVar

from spacy.pipeline import Pipe
from spacy.tokens import Doc, Span

from corpus_store.errors import InputError

from ..okgraph import OKGraph
from .saving import Saved

BATCH_TOKENS = 50_000
"""Docs are annotated together until they have this many tokens, which bounds the memory for long ones."""


class Component(Saved, Pipe):
    """A subclass defines `annotate`, `get_state` and `set_state`, and names its extension attributes."""

    doc_extensions: ClassVar[tuple[str, ...]] = ()
    span_extensions: ClassVar[tuple[str, ...]] = ()
    """Attributes of `doc._` and `span._`. Each is None until it is set, and takes only what msgpack does."""

    def __init__(self, name: str, *, kb: str | None, scorer: Callable | None = None) -> None:
        self.name = name
        self.kb_path = kb
        self.scorer = scorer
        self._add_extensions()

    def annotate(self, docs: Sequence[Doc]) -> None:
        """Write the annotations of a batch."""
        raise NotImplementedError

    def open_kb(self) -> OKGraph:
        """Open the knowledge base to learn from. It is not kept, so a component can be shipped."""
        if self.kb_path is None:
            raise InputError(f'{self.name} needs a knowledge base to learn from: config={{"kb": "my.okg"}}.')
        return OKGraph.open(self.kb_path)

    def __call__(self, doc: Doc) -> Doc:
        self._add_extensions()
        self.annotate([doc])
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        self._add_extensions()
        for docs in _batches(stream, batch_size):
            try:
                self.annotate(docs)
            except Exception as error:
                self.get_error_handler()(self.name, self, docs, error)
            else:
                yield from docs

    def _add_extensions(self) -> None:
        """Also called before each use, since an unpickled component was not made by `__init__`."""
        for kind, names in ((Doc, self.doc_extensions), (Span, self.span_extensions)):
            for name in names:
                if not kind.has_extension(name):
                    kind.set_extension(name, default=None)


def _batches(stream: Iterable[Doc], size: int) -> Iterator[list[Doc]]:
    docs, tokens = [], 0
    for doc in stream:
        docs.append(doc)
        tokens += len(doc)
        if len(docs) >= size or tokens >= BATCH_TOKENS:
            yield docs
            docs, tokens = [], 0
    if docs:
        yield docs
