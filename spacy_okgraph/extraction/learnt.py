"""What a knowledge base has learnt from a seed file."""

from dataclasses import dataclass
from typing import Self

from corpus_store.errors import InputError

from ..answers import Answers
from ..results import Term
from ..seedfile import SeedFile
from ..seeds import SeedResolver
from ..tasks.distinct import distinct_terms
from .classes.definitions import merge_by_label
from .classes.expanding import define
from .classes.terms.membership import Membership


@dataclass(frozen=True)
class Learnt:
    """The sets of a seed file, learnt together. `OKGraph.learn` makes one."""

    membership: Membership
    answers: Answers

    @classmethod
    def from_seeds(cls, resolver: SeedResolver, seeds: SeedFile) -> Self:
        sets = merge_by_label(define(resolver, entry) for entry in seeds.sets)
        return cls(Membership.learn(resolver.model, sets), Answers(resolver.model, resolver.store))

    @property
    def labels(self) -> tuple[str, ...]:
        """The label of each set, given or discovered."""
        return tuple(each.label for each in self.membership.sets)

    def members(self, label: str) -> list[Term]:
        """List the whole set, each thing once: the given members with a score of 1, then the rest, best first."""
        if label not in self.labels:
            raise InputError(f"No set has the label {label!r}. The labels are: {', '.join(self.labels) or 'none'}.")
        membership, index = self.membership, self.labels.index(label)
        definition = membership.sets[index]
        given = dict.fromkeys(member.name for member in membership.members[index] if member.chance == 1)
        taken = [*(each.example for each in definition.given), *definition.excluded]
        learnt = distinct_terms(membership.model, membership.learnt(index), taken, None)
        return [*(Term(name, 1.0) for name in given), *self.answers.terms(learnt)]
