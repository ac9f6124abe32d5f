"""The life cycle of a component that learns from seeds, and the settings that a config gives it."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any, ClassVar, Generic, Literal, TypeVar

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import registry

from corpus_store.errors import InputError

from ..extraction.text.reading import reader_for
from ..okgraph import OKGraph
from ..seedfile import SeedFile, Seeds
from ..tasks import DEFAULT
from .component import Component

Finder = TypeVar("Finder", bound=Any)
"""A dataclass with a `tokenizer`, and a method `find` that returns the Doc of each find, in order, and the finds."""


# `Generic` comes first: before spaCy 3.8.7, `Pipe` does not pass `__init_subclass__` on to later bases.
class SeededComponent(Generic[Finder], Component):
    """A subclass names its section of a seed file, and learns a finder from the entries."""

    section: ClassVar[Literal["sets", "relations"]]

    def __init__(self, nlp: Language, name: str, *, kb: str | None, threshold: float, scorer: Callable | None) -> None:
        super().__init__(name, kb=kb, scorer=scorer)
        self.nlp = nlp
        self.threshold = check_threshold(threshold)
        self._finder: Finder | None = None

    @property
    def finder(self) -> Finder | None:
        return self._finder

    def initialize(
        self,
        get_examples: Callable | None = None,
        *,
        nlp: Language | None = None,
        seeds: str | Path | list[dict[str, Any]] | None = None,
        algorithm: Any = DEFAULT,
    ) -> None:
        """Replace what was learnt with `seeds`, a seed file or a list of its entries, if given."""
        if seeds is not None:
            file = (
                SeedFile.read(seeds) if isinstance(seeds, str | PathLike) else SeedFile.from_dict({self.section: seeds})
            )
            algorithm = self._configured(algorithm, nlp or self.nlp)
            self.clear()
            for entry in getattr(file, self.section):
                self._add(entry, algorithm)

    def clear(self) -> None:
        self._finder = None

    def _add(self, entry: Seeds[Any], algorithm: Any) -> str:
        """Take one more entry, and return its label. One that is refused changes nothing."""
        raise NotImplementedError

    def _open_kb_like(self, earlier: Finder | None) -> OKGraph:
        kb = self.open_kb()
        if earlier and earlier.tokenizer != kb.store.tokenizer():
            raise InputError("This component has learnt with another language or tokenizer. Add a second one.")
        return kb

    def _find(self, docs: Sequence[Doc]) -> Iterator[list[Any]]:
        """Yield the finds of each Doc, made only then: many small objects at once wake the garbage collector."""
        owners, finds = np.zeros(0, int), iter(())
        if self.finder is None:
            method = f"add_{self.section.removesuffix('s')}"
            warnings.warn(f"{self.name} has no seeds. Call {method}, or give them in [initialize].", stacklevel=2)
        else:
            passage = reader_for(self.finder.tokenizer).read(docs)
            owners, finds = self.finder.find(passage, self.threshold)
        return (list(islice(finds, count)) for count in np.bincount(owners, minlength=len(docs)).tolist())

    def _configured(self, algorithm: Any, nlp: Language) -> Any:
        """Make a config block's algorithm again if spaCy, in checking `[initialize]`, turned it into a dict."""
        if not isinstance(algorithm, dict):
            return algorithm
        name = next(name for name, pipe in nlp.components if pipe is self)  # A sourced component may have a new one.
        block = nlp.config.interpolate()["initialize"]["components"][name]["algorithm"]
        return registry.resolve({"algorithm": block})["algorithm"]


def check_threshold(threshold: float) -> float:
    if not 0 <= threshold <= 1:
        raise InputError(f"A threshold lies between 0 and 1, and {threshold!r} does not.")
    return threshold
