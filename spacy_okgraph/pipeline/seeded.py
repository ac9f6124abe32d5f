"""The life cycle of a component that learns a finder from seeds."""

from collections.abc import Callable
from typing import Any, ClassVar, Generic, Literal, TypeVar

from spacy.language import Language

from ..tasks import DEFAULT
from .component import Component
from .seeding import SeedSource, check_threshold, configured_algorithm, read_seeds

Finder = TypeVar("Finder", bound=Any)


class SeededComponent(Component, Generic[Finder]):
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
        seeds: SeedSource | None = None,
        algorithm: Any = DEFAULT,
    ) -> None:
        """Replace what was learnt with `seeds`, a seed file or a list of its entries, if given."""
        if seeds is not None:
            entries = getattr(read_seeds(seeds, self.section), self.section)
            algorithm = configured_algorithm(algorithm, self.nlp, self.name)
            self.clear()
            for entry in entries:
                self._add(entry.seeds, entry.label, entry.exclude, entry.k, algorithm)

    def clear(self) -> None:
        self.finder = None

    def get_state(self) -> dict[str, Any]:
        return self.finder.get_state() if self.finder else {}

    def set_state(self, state: dict[str, Any]) -> None:
        self.finder = self.finder_class.from_state(state) if state else None

    def _add(self, seeds: Any, label: str | None, exclude: Any, k: int | None, algorithm: Any) -> str:
        kb = self.open_kb()
        finder = self.finder or self.finder_class.for_kb(kb)
        added: str = finder.add(kb, seeds, label, exclude, k, algorithm)
        self.finder = finder
        return added
