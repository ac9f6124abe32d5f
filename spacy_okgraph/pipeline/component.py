"""What all the components share: batches, the knowledge base that they learn from, and serialization."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, ClassVar, Self

from spacy.pipeline import Pipe
from spacy.tokens import Doc, Span

from corpus_store.errors import InputError

from ..okgraph import OKGraph
from .saving import pack_state, read_state, unpack_state, write_state

BATCH_TOKENS = 20_000
"""Docs are annotated together until they have this many tokens, which bounds the memory for long ones."""


class Component(Pipe):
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

    def get_state(self) -> dict[str, Any]:
        """Return all that was learnt, as what msgpack takes: JSON's types, bytes and NumPy arrays."""
        raise NotImplementedError

    def set_state(self, state: dict[str, Any]) -> None:
        """Replace all that was learnt with what `get_state` returned."""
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

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return pack_state(self.get_state())

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        self.set_state(unpack_state(data, self.name))
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        write_state(path, self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        return self.from_bytes(read_state(path))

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
