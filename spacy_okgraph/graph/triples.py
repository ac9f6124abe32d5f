"""What a graph is made of."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass, field
from os import PathLike
from typing import TYPE_CHECKING, NamedTuple, Self

from corpus_store import CorpusStore

from ..results import Evidence

if TYPE_CHECKING:
    import networkx

IS_A = "is_a"
"""The predicate between a term and its class."""
MIN_SCORE = 0.5
"""By default, triples that score less are left out."""


@dataclass(frozen=True, slots=True)
class Triple:
    """A fact, a score from 0 to 1, and at least one sentence that bears it out."""

    subject: str
    predicate: str
    object: str
    score: float
    evidence: list[Evidence] = field(repr=False, compare=False)


@dataclass(frozen=True, slots=True)
class Description:
    """All that a graph says about one term. Each list has its best triples first."""

    term: str
    classes: list[Triple]
    """The term's own classes, and then the classes above the first of them."""
    siblings: list[Triple]
    """The other members of its first class, beginning with those that are named as it is."""
    members: list[Triple]
    relations: list[Triple]
    """The triples other than `is_a` that have the term on either side."""


class Claim(NamedTuple):
    """A triple whose evidence is still row ids of the store's sentences."""

    subject: str
    predicate: str
    object: str
    score: float
    sentences: list[int]


class Graph(list[Triple]):
    """A list of triples that can be exported."""

    @classmethod
    def from_claims(cls, claims: Iterable[Claim], store: CorpusStore) -> Self:
        """Fetch the evidence of `claims`, leaving out those whose sentences have all left the corpus."""
        claims = list(claims)
        stored = store.sentences({id_ for claim in claims for id_ in claim.sentences})
        sentences = {id_: Evidence(*astuple(sentence)) for id_, sentence in stored.items()}
        return cls(
            Triple(claim.subject, claim.predicate, claim.object, claim.score, evidence)
            for claim in claims
            if (evidence := [sentences[id_] for id_ in claim.sentences if id_ in sentences])
        )

    def export(self, path: str | PathLike[str]) -> None:
        """Write a .jsonl, .csv, .ttl, .graphml or .html file, as the extension of `path` says."""
        from .exports import export

        export(self, path)

    def to_networkx(self) -> "networkx.MultiDiGraph":
        """Return a graph whose edges are keyed by predicate, and hold `predicate`, `score` and `evidence`."""
        import networkx

        network = networkx.MultiDiGraph()
        for triple in self:
            attributes = {"predicate": triple.predicate, "score": triple.score, "evidence": triple.evidence}
            network.add_edge(triple.subject, triple.object, key=triple.predicate, **attributes)
        return network

    def __repr__(self) -> str:
        return f"<Graph of {len(self):,} triples>"
