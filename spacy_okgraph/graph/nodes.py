"""One node for each thing, whichever of its names the text uses."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from corpus_store.normalize import term_key

from ..model import Model
from ..model.aliases import things_with_aliases
from ..seedfile import SeedFile
from .triples import Claim


@dataclass(frozen=True)
class Nodes:
    renamed: dict[str, str]
    """The node of each name that is not a node itself."""

    @classmethod
    def of(cls, model: Model, seeds: SeedFile) -> Self:
        """Call each thing by its main name, or as the seed file does. Every name in that file stays a node."""
        given, texts = _names_in(seeds), model.lexicon.texts
        renamed: dict[str, str] = {}
        for thing in things_with_aliases(model):
            names = [texts[term] for term in thing]
            kept = [name for name in names if term_key(name) in given] or names[:1]
            renamed |= {name: kept[0] for name in names if name not in kept}
        for main, *others in (names for entry in seeds.sets for names in entry.aliases):
            same = {texts[term] for name in others for term in model.lexicon.readings(name)} - {main}
            renamed = {name: main if node in same else node for name, node in renamed.items() if name != main}
            renamed |= dict.fromkeys(same, main)
        return cls(renamed)

    def node(self, name: str) -> str:
        return self.renamed.get(name, name)

    def join(self, claims: Iterable[Claim], *, keep_aliases: bool = False) -> list[Claim]:
        """Rename the terms of claims. One between two names of a thing is dropped, or left as it is."""
        joined = []
        for claim in claims:
            subject, object_ = self.node(claim.subject), self.node(claim.object)
            if subject != object_:
                joined.append(claim._replace(subject=subject, object=object_))
            elif keep_aliases:
                joined.append(claim)
        return joined


def _names_in(seeds: SeedFile) -> set[str]:
    labels = [entry.label for entry in seeds.sets if entry.label]
    members = [term for entry in seeds.sets for term in (*entry.seeds, *entry.exclude, *entry.accept, *entry.reject)]
    paired = [term for entry in seeds.relations for pair in (*entry.seeds, *entry.exclude) for term in pair]
    return {term_key(name) for name in (*labels, *members, *paired)}
