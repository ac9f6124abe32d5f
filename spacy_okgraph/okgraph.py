"""The service that answers queries about one knowledge base."""

import warnings
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING, Any, Self

import catalogue
import numpy as np

from corpus_store import CorpusStore
from corpus_store.documents import Document
from corpus_store.progress import Progress, silent
from corpus_store.registry import look_up

from . import registry
from .answers import Answers, beside
from .errors import KeptTextWarning, SkippedInputWarning, StaleModelWarning
from .evidence import anywhere, find_evidence
from .extraction.classes.expanding import expand
from .graph import MIN_SCORE, Description, Graph
from .model import Model
from .model.aliases import names_of_thing, other_spellings
from .model.examples import Example
from .model.storage import load_model
from .outputs import guard_sources
from .results import Evidence, Pair, Term
from .seeds import SeedResolver, check_k
from .tasks import DEFAULT, Ranking, RelationExpander, RelationLabeler, SetExpander, SetLabeler
from .tasks.distinct import distinct_terms, distinct_tuples

if TYPE_CHECKING:
    from corpus_store import Source

    from .extraction.learnt import Learnt
    from .seedfile import SeedSource
    from .settings import ConfigSource

__all__ = ["Document", "OKGraph"]


class OKGraph:
    """A knowledge base, open for queries. Safe to share among threads.

    Every task takes `algorithm`, a registered name or a configured instance, and `explain`, which gives each
    answer an `explanation`.
    """

    def __init__(self, store: CorpusStore, model: Model) -> None:
        self.store = store
        self.model = model
        guard_sources(store)

    @classmethod
    def open(cls, path: str | PathLike[str]) -> Self:
        """Open a knowledge base for reading. Later training does not change what the result answers."""
        store = CorpusStore.open(path)
        model, manifest = load_model(store.folder)
        if manifest.get("revision") != store.metadata().get("revision"):
            message = f"The model of {path} is older than its corpus. Update it with: okgraph train {path}"
            warnings.warn(message, StaleModelWarning, stacklevel=2)
        return cls(store, model)

    @classmethod
    def build(
        cls,
        sources: "Source | Iterable[Source]",
        path: str | PathLike[str],
        lang: str | None = None,
        *,
        config: "ConfigSource | None" = None,
        workers: int | None = None,
        scheduler: str | None = None,
        format: str | None = None,
        encoding: str | None = None,
        text_column: str | None = None,
        progress: Progress = silent,
    ) -> Self:
        """Add files, folders and `Document`s to the knowledge base at `path`, new or not, and train it.

        A string is always a path. `lang` is by default the knowledge base's, or English for a new one.
        """
        from corpus_store import ReadOptions, Workers

        from .building import describe_kept, update

        options, pool = ReadOptions(format, encoding, text_column), Workers(workers, scheduler)
        report = update(path, sources, lang=lang, config=config, options=options, workers=pool, progress=progress)
        if report.skipped:
            shown = "; ".join(map(str, report.skipped[:5]))
            warnings.warn(f"Skipped {len(report.skipped)}: {shown}", SkippedInputWarning, stacklevel=2)
        if report.kept:
            warnings.warn(describe_kept(report, path), KeptTextWarning, stacklevel=2)
        return cls.open(path)

    @cached_property
    def resolver(self) -> SeedResolver:
        return SeedResolver(self.model, self.store)

    def __contains__(self, text: str) -> bool:
        """Whether the corpus has a word or phrase."""
        return bool(self.resolver.readings(text))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).open, (self.store.folder,)

    def expand_set(
        self,
        seeds: Iterable[str],
        k: int | None = 15,
        *,
        exclude: Iterable[str] | None = None,
        algorithm: str | SetExpander = DEFAULT,
        explain: bool = False,
    ) -> list[Term]:
        """Find more members of the seeds' set, unlike those in `exclude`. With `k=None`, find all of it."""
        check_k(k, optional=True)
        expander = algorithm_from(registry.set_expanders, algorithm)
        members = self.resolver.terms(seeds)
        rivals = self.resolver.terms(exclude or (), like=members, required=False)
        ranking = expand(self.resolver, members, rivals, k, expander)
        return self._answers(explain, list(zip(members))).terms(ranking)

    def expand_sets(self, sets: Iterable[Iterable[str]], k: int | None = 15, **options: Any) -> list[list[Term]]:
        """Expand each of several sets, with the options of `expand_set`."""
        return [self.expand_set(seeds, k, **options) for seeds in sets]

    def label_set(
        self,
        seeds: Iterable[str],
        k: int = 5,
        *,
        algorithm: str | SetLabeler = DEFAULT,
        explain: bool = False,
    ) -> list[Term]:
        """Name the class of one term or of several."""
        check_k(k)
        labeler = algorithm_from(registry.set_labelers, algorithm)
        members = self.resolver.terms(seeds)
        ranking = distinct_terms(self.model, labeler(self.model, members, k), members, k)
        return self._answers(explain, list(zip(members))).terms(ranking)

    def expand_relation(
        self,
        seeds: Iterable[Sequence[str]],
        k: int | None = 15,
        *,
        exclude: Iterable[Sequence[str]] | None = None,
        algorithm: str | RelationExpander = DEFAULT,
        explain: bool = False,
    ) -> list[Pair]:
        """Find more pairs, or longer tuples, that are related as the seeds are and those in `exclude` are not."""
        check_k(k, optional=True)
        expander = algorithm_from(registry.relation_expanders, algorithm)
        tuples = self.resolver.tuples(seeds)
        rivals = self.resolver.tuples(exclude or (), like=tuples, required=False)
        ranking = distinct_tuples(self.model, expander.expand(self.model, tuples, rivals, k), [*tuples, *rivals], k)
        return self._answers(explain, [()]).pairs(ranking)

    def complete_relation(
        self,
        seeds: Iterable[Sequence[str]],
        head: str,
        k: int = 3,
        *,
        algorithm: str | RelationExpander = DEFAULT,
        explain: bool = False,
    ) -> list[Term]:
        """Find what stands to `head` as each seed's second term does to its first."""
        check_k(k)
        expander = algorithm_from(registry.relation_expanders, algorithm)
        tuples = self.resolver.tuples(seeds)
        (subject,) = self.resolver.terms([head], like=[seed[0] for seed in tuples])
        ranking = expander.complete(self.model, tuples, subject, k)
        # Another name for the head may be the answer, as in a relation between names and abbreviations.
        ranking = distinct_terms(self.model, ranking.take(ranking.terms != subject.term), (), k)
        return self._answers(explain, [(subject,)]).terms(ranking)

    def label_relation(
        self,
        seeds: Iterable[Sequence[str]],
        k: int = 5,
        *,
        algorithm: str | RelationLabeler = DEFAULT,
        explain: bool = False,
    ) -> list[Term]:
        """Name the relation of one pair or of several."""
        check_k(k)
        labeler = algorithm_from(registry.relation_labelers, algorithm)
        tuples = self.resolver.tuples(seeds)
        members = [example for seed in tuples for example in seed]
        ranking = distinct_terms(self.model, labeler(self.model, tuples, k), members, k)
        return self._answers(explain, tuples).terms(ranking)

    def learn(self, seeds: "SeedSource") -> "Learnt":
        """Learn all the sets of a seed file together. It is given by its path, or as a dict of the same shape."""
        from .extraction.learnt import Learnt
        from .seedfile import SeedFile

        return Learnt.from_seeds(self.resolver, SeedFile.of(seeds))

    def evidence(self, *terms: str, k: int = 3) -> list[Evidence]:
        """Return sentences that hold all the terms, those that have them closest together first."""
        check_k(k)
        readings = self.resolver.all_readings(terms)
        group = [anywhere(self.model, text, found) for text, found in zip(terms, readings, strict=True)]
        return find_evidence(self.model, self.store, [group], k, terms)

    def abbreviations(self, *, explain: bool = False) -> list[Pair]:
        """List every (short form, long form) that the stored text defines, the surest first."""
        from .abbreviations import list_abbreviations

        return list_abbreviations(self.store, explain)

    def aliases(self, term: str, *, explain: bool = False) -> list[Term]:
        """List the other names of a term, the surest first. Below 0.5, the term only sometimes means that."""
        (example,) = self.resolver.terms([term])
        answers = self._answers(explain, [(example,)])
        spellings = other_spellings(self.model, example.term, term)
        as_spelt = answers.terms(Ranking(np.full(len(spellings), example.term), np.ones(len(spellings))))
        respelt = [replace(answer, text=text) for answer, text in zip(as_spelt, spellings, strict=True)]
        return [*respelt, *answers.terms(Ranking(*self.model.variants[example.term]))]

    def export_vectors(self, path: str | PathLike[str], *, spellings: bool = False) -> int:
        """Write the vectors of the terms, or of all their `spellings`, in word2vec format. Return how many."""
        from .vectors.export import export_vectors

        return export_vectors(self.model, path, spellings=spellings)

    def extract_graph(
        self,
        seeds: "SeedSource | None" = None,
        *,
        min_score: float = MIN_SCORE,
        save: bool = True,
        progress: Progress = silent,
    ) -> Graph:
        """Find classes and relations: all of them, or those around the `seeds` of a seed file.

        With `save`, the graph replaces the one that `describe` and `saved_graph` read.
        """
        from .graph.extraction import extract_graph

        return extract_graph(self, seeds, min_score, save, progress)

    def saved_graph(self) -> Graph:
        """Return the graph that was last extracted and saved."""
        from .graph.storage import open_graph

        with open_graph(self.store, self.model) as saved:
            return saved.triples()

    def describe(self, term: str) -> Description:
        """Return all that the saved graph says about a term."""
        from .graph.storage import open_graph

        with open_graph(self.store, self.model) as saved:
            if term in saved:
                return saved.describe(term)
            readings = [*self.resolver.terms([term]), *self.resolver.readings(term)]
            things = (names_of_thing(self.model, example.term) for example in readings if example.term)
            aliases = [self.model.lexicon.texts[name] for names in things for name in names]
            names = [readings[0].text, *aliases, *(example.text for example in readings)]
            return saved.describe(next((text for text in names if text in saved), names[0]))

    def _answers(self, explain: bool, seeds: Sequence[Sequence[Example]]) -> Answers:
        return Answers(self.model, self.store, beside(seeds) if explain else None)


def algorithm_from(choices: catalogue.Registry, algorithm: Any) -> Any:
    return look_up(choices, algorithm, "algorithm")() if isinstance(algorithm, str) else algorithm
