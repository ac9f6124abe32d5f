"""What a user has said about a set, found in the corpus."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from corpus_store.normalize import term_key

from ...model.examples import Example
from ...seeds import SeedResolver
from ..members import example_of


class Given(NamedTuple):
    """A member that needs no learning. The corpus need not have it."""

    typed: str
    example: Example
    words: list[int]
    """The term of each of its tokens, or `BOUNDARY` for one that the corpus lacks."""

    @classmethod
    def of(cls, resolver: SeedResolver, typed: str, example: Example) -> Self:
        return cls(" ".join(typed.split()), example, resolver.words(example))


@dataclass(frozen=True)
class Definition:
    label: str
    seeds: list[Given]
    accepted: list[Given] = field(default_factory=list)
    rejected: list[Example] = field(default_factory=list)
    """Never members. They say nothing about the terms that are like them."""
    excluded: list[Example] = field(default_factory=list)
    """Examples of a kind that is to be kept out."""
    aliases: list[list[Given]] = field(default_factory=list)
    """The names of some members, the main one first."""
    is_fixed: bool = False
    """Whether the given members are all that there are."""
    hypernyms: dict[str, float] = field(default_factory=dict)
    """The names that the corpus gives the set, with their scores."""

    @property
    def given(self) -> list[Given]:
        """The seeds, the accepted terms and the aliases, without those that are also rejected."""
        rejected = {identity(example) for example in self.rejected}
        everyone = [*self.seeds, *self.accepted, *(name for names in self.aliases for name in names)]
        return [each for each in everyone if identity(each.example) not in rejected]


def identity(example: Example) -> int | str:
    return example.term or term_key(example.text)


def read_like(resolver: SeedResolver, texts: Iterable[str], like: list[Example]) -> list[Given]:
    """Read each text in the sense that fits some examples. One that the corpus lacks stands as it is typed."""
    found = ((text, resolver.terms([text], like=like) if resolver.readings(text) else None) for text in texts)
    return [Given.of(resolver, text, some[0] if some else example_of(resolver.model, text)) for text, some in found]


def merge_by_label(definitions: Iterable[Definition]) -> list[Definition]:
    """Make one set of all that have the same label."""
    merged: dict[str, Definition] = {}
    for new in definitions:
        if old := merged.get(new.label):
            lists = ("seeds", "accepted", "rejected", "excluded", "aliases")
            joined = {name: getattr(old, name) + getattr(new, name) for name in lists}
            new = replace(old, **joined, is_fixed=old.is_fixed and new.is_fixed)
        merged[new.label] = new
    return list(merged.values())
