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

from ..seedfile import SeedFile, check_label
from ..tasks import DEFAULT
from .component import Component
from .reading import reader_for
from .saving import from_state, to_state

Finder = TypeVar("Finder", bound=Any)
"""A dataclass with a `tokenizer`, and the methods `for_kb`, `add` and `find`.

`find` returns the Doc of each find, in order, and the finds.
"""


# `Generic` comes first: before spaCy 3.8.7, `Pipe` does not pass `__init_subclass__` on to later bases.
class SeededComponent(Generic[Finder], Component):
    """A subclass names its finder's class and its section of a seed file."""

    finder_class: type[Finder]
    section: ClassVar[Literal["sets", "relations"]]

    def __init__(self, nlp: Language, name: str, *, kb: str | None, threshold: float, scorer: Callable | None) -> None:
        super().__init__(name, kb=kb, scorer=scorer)
        self.nlp = nlp
        self.threshold = check_threshold(threshold)
        self.finder: Finder | None = None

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
            algorithm = self._configured(algorithm)
            self.clear()
            for entry in getattr(file, self.section):
                self._add(entry.seeds, entry.label, entry.exclude, entry.k, algorithm)

    def clear(self) -> None:
        self.finder = None

    def get_state(self) -> dict[str, Any]:
        return to_state(self.finder) if self.finder else {}

    def set_state(self, state: dict[str, Any]) -> None:
        self.finder = from_state(self.finder_class, state) if state else None

    def _add(self, seeds: Any, label: str | None, exclude: Any, k: int | None, algorithm: Any) -> str:
        check_label(label)
        kb = self.open_kb()
        finder = self.finder or self.finder_class.for_kb(kb)
        if finder.tokenizer != kb.store.tokenizer():
            raise InputError("This component has learnt with another language or tokenizer. Add a second one.")
        added: str = finder.add(kb, seeds, label, exclude, k, algorithm)
        self.finder = finder
        return added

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

    def _configured(self, algorithm: Any) -> Any:
        """Make a config block's algorithm again if spaCy, in checking `[initialize]`, turned it into a dict."""
        if not isinstance(algorithm, dict):
            return algorithm
        block = self.nlp.config.interpolate()["initialize"]["components"][self.name]["algorithm"]
        return registry.resolve({"algorithm": block})["algorithm"]


def check_threshold(threshold: float) -> float:
    if not 0 <= threshold <= 1:
        raise InputError(f"A threshold lies between 0 and 1, and {threshold!r} does not.")
    return threshold
