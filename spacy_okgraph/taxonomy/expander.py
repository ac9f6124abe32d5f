"""The service that ranks the parents of new concepts."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, is_dataclass, replace
from os import PathLike
from typing import TYPE_CHECKING, Self

from corpus_store.errors import InputError
from corpus_store.progress import Progress, silent
from corpus_store.registry import look_up

from .. import registry
from ..archive import Archive
from ..neural.encoder import SentenceEncoder
from ..results import Term
from ..seeds import check_k
from ..tasks import DEFAULT
from .hierarchy import Taxonomy, clean_names
from .protocols import Attacher, Weights
from .spaces import Encoder, Spaces

if TYPE_CHECKING:
    from ..okgraph import OKGraph

Edges = Iterable[Sequence[str]]
"""(parent, child) names, or a `Taxonomy`."""
EncoderSource = str | PathLike[str] | Encoder
"""The name or folder of a Hugging Face model, or any function from texts to unit vectors."""

KIND, FORMAT_VERSION = "taxonomy expander", 1


@dataclass(frozen=True, eq=False)
class TaxonomyExpander:
    """Ranks the concepts of a taxonomy as parents of new ones. Make it with `fit` or `load`."""

    taxonomy: Taxonomy
    spaces: Spaces
    algorithm: Attacher
    weights: Weights

    @classmethod
    def fit(
        cls,
        taxonomy: Edges,
        kb: "OKGraph | None" = None,
        *,
        algorithm: str | Attacher = DEFAULT,
        encoder: EncoderSource | None = None,
        progress: Progress = silent,
    ) -> Self:
        """Learn from a taxonomy itself, and from what the corpus `kb` and an `encoder` say of its names."""
        if isinstance(algorithm, str):
            algorithm = look_up(registry.taxonomy_expanders, algorithm, "algorithm")()
        assert not isinstance(algorithm, str)
        hierarchy = Taxonomy.from_edges(taxonomy)
        progress("Comparing concepts", 0, None)
        spaces = _spaces(hierarchy, kb, encoder)
        return cls(hierarchy, spaces, algorithm, algorithm.fit(hierarchy.edges, spaces, progress))

    def predict(
        self,
        concepts: Iterable[str],
        k: int = 10,
        *,
        taxonomy: Edges | None = None,
        progress: Progress = silent,
    ) -> list[list[Term]]:
        """Return each concept's `k` likeliest parents, in the fitted taxonomy or in another."""
        expander = self if taxonomy is None else self.for_taxonomy(taxonomy)
        names = expander.taxonomy.names
        return [
            [Term(names[parent], round(score, 6)) for parent, score in parents]
            for parents in expander.rank(concepts, k, progress)
        ]

    def extend(self, concepts: Iterable[str], *, min_score: float = 0.0) -> Taxonomy:
        """Return the taxonomy with each new concept under its best parent, if that has `min_score`."""
        names = clean_names(concepts)
        return self.taxonomy.attach(names, list(self.rank(names, 1)), min_score)

    def for_taxonomy(self, taxonomy: Edges) -> Self:
        """Return an expander that applies what this one has learnt to another taxonomy."""
        hierarchy = Taxonomy.from_edges(taxonomy)
        spaces = Spaces(hierarchy.names, self.spaces.model, self.spaces.encoder)
        return replace(self, taxonomy=hierarchy, spaces=spaces)

    def rank(self, concepts: Iterable[str], k: int, progress: Progress = silent) -> Iterator[list[tuple[int, float]]]:
        """Yield each concept's parents as scored indices into `taxonomy.names`, which may repeat a name.

        A concept that the taxonomy has already gets neither itself nor a descendant.
        """
        check_k(k)
        names = clean_names(concepts)
        if not names:
            return
        known = [self.taxonomy.find(name) for name in names]
        depth = k + max(len(self.taxonomy.subtree(found)) for found in known)
        rankings = self.algorithm.rank(
            self.weights, self.taxonomy.edges, self.spaces, self.spaces.describe(names), depth
        )
        for done, (ranking, found) in enumerate(zip(rankings, known, strict=True), 1):
            barred = self.taxonomy.subtree(found)
            best = ranking.take(slice(k + len(barred)))
            yield [p for p in zip(best.terms.tolist(), best.scores.tolist(), strict=True) if p[0] not in barred][:k]
            progress("Ranking parents", done, len(names))

    def save(self, path: str | PathLike[str]) -> None:
        """Write the taxonomy and what was learnt to one file. The corpus and the encoder stay outside it."""
        names = {factory: name for name, factory in registry.taxonomy_expanders.get_all().items()}
        if type(self.algorithm) not in names or not is_dataclass(self.algorithm):
            raise InputError(f"To be saved, {type(self.algorithm).__name__} must be a registered dataclass.")
        encoder = self.spaces.encoder
        facts = {
            "algorithm": names[type(self.algorithm)],
            "settings": asdict(self.algorithm),
            "corpus": self.spaces.model is not None,
            "encoder": encoder.name if isinstance(encoder, SentenceEncoder) else encoder is not None,
            "names": self.taxonomy.names,
            "ids": self.taxonomy.ids,
        }
        Archive(KIND, FORMAT_VERSION, facts, {**self.weights, "taxonomy": self.taxonomy.edges}).save(path)

    @classmethod
    def load(
        cls,
        path: str | PathLike[str],
        kb: "OKGraph | None" = None,
        *,
        encoder: EncoderSource | None = None,
        taxonomy: Edges | None = None,
    ) -> Self:
        """Read a saved expander, for its own taxonomy or another. `encoder` replaces the saved one."""
        archive = Archive.load(path, KIND, FORMAT_VERSION)
        facts, weights = archive.facts, dict(archive.arrays)
        if facts["corpus"] != (kb is not None):
            needs = "with a corpus, so give it a" if facts["corpus"] else "without a corpus, so give it no"
            raise InputError(f"{path} was fitted {needs} knowledge base.")
        if encoder and not facts["encoder"]:
            raise InputError(f"{path} was fitted without an encoder, so give it none.")
        if facts["encoder"] is True and not encoder:
            raise InputError(f"{path} was fitted with a function as its encoder, so give it that function.")
        algorithm = look_up(registry.taxonomy_expanders, facts["algorithm"], "algorithm")(**facts["settings"])
        saved = Taxonomy(facts["names"], weights.pop("taxonomy"), ids=facts["ids"])
        hierarchy = saved if taxonomy is None else Taxonomy.from_edges(taxonomy)
        return cls(hierarchy, _spaces(hierarchy, kb, encoder or facts["encoder"] or None), algorithm, weights)


def _spaces(taxonomy: Taxonomy, kb: "OKGraph | None", encoder: EncoderSource | None) -> Spaces:
    if kb is not None and not hasattr(kb, "model"):
        raise InputError(f"kb must be an open knowledge base, such as OKGraph.open(path), not {kb!r}.")
    encode = SentenceEncoder(encoder) if isinstance(encoder, str | PathLike) else encoder
    return Spaces(taxonomy.names, kb.model if kb else None, encode)
