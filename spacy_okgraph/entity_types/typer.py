"""The entity typer."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import blake2b
from typing import TYPE_CHECKING, Self

import numpy as np

from corpus_store.counting import find
from corpus_store.errors import InputError
from corpus_store.progress import Progress, silent

from ..archive import Archive
from ..neural.encoder import SentenceEncoder
from ..results import Term
from ..seeds import check_k
from .combiner import Combiner, Inputs
from .corpus import ContextModel, Corpus, LiveCorpus, fingerprint
from .entities import Entity, Training, as_entities
from .levels import Clues, Levels
from .linear import Features, Linear
from .relatives import Voters
from .saving import from_json, to_json
from .settings import LEVELS, THRESHOLD, TyperSettings

if TYPE_CHECKING:
    from ..okgraph import OKGraph

KIND, FORMAT_VERSION = "entity typer", 1
BATCH = 10_000
OPTIONAL_LEVELS = ("contexts", "description", "links")
MISSING_SHARE = 0.25
"""Examples are repeated without an optional level until this share lacks it, since an entity to type may."""


@dataclass(frozen=True, repr=False, eq=False)
class EntityTyper:
    """Gives an entity one or several types. Make one with `fit` or `load`."""

    types: list[str]
    levels: list[str]
    """Those that it learnt from."""
    cased: bool
    voters: Voters
    linear: dict[str, Linear]
    combiner: Combiner
    example_hashes: np.ndarray
    example_types: np.ndarray
    corpus: Corpus | None
    encoder: str | None

    @classmethod
    def fit(
        cls,
        examples: Iterable[tuple[str | Entity, str]],
        kb: "OKGraph | None" = None,
        *,
        encoder: str | os.PathLike[str] | None = None,
        settings: TyperSettings | None = None,
        progress: Progress = silent,
    ) -> Self:
        """Learn from (name, type) pairs. A name has a pair for each of its types, and may be an `Entity`.

        `encoder` is a sentence encoder's name on the Hugging Face hub, or its folder.
        """
        training, settings = Training.of(examples), settings or TyperSettings()
        entities, targets = training.entities, training.targets
        levels = _usable_levels(settings, entities, kb is not None) + ["encoder"] * (encoder is not None)
        encode = None if encoder is None else SentenceEncoder(encoder)
        voters, corpus = Voters.of(training), None
        linear: dict[str, Linear] = {}
        steps = len(levels) + 2
        if kb is not None and {"subwords", "contexts"} & set(levels):
            progress("Reading the corpus", 0, steps)
            corpus = LiveCorpus.fit(kb.model, voters, training.cased, settings.ridge_penalty)

        def learn(name: str, features: Features) -> np.ndarray:
            linear[name], held_out = Linear.fit(features, view.names, targets, settings.ridge_penalty)
            return held_out

        view, clues = Levels(entities, learn, voters, corpus, encode), {}
        for step, level in enumerate(levels, 1):
            progress(f"Learning from {level}", step, steps)
            clues[level] = getattr(view, level)()
        progress("Combining the levels", steps - 1, steps)
        combiner = Combiner.fit(*_with_levels_missing(clues, targets, settings.seed), settings)
        order = np.argsort(hashes := _entity_hashes(entities))
        return cls(
            training.types,
            levels,
            training.cased,
            voters,
            linear,
            combiner,
            hashes[order],
            targets[order],
            corpus,
            encode.name if encode else None,
        )

    def predict(
        self, names: Iterable[str | Entity], *, threshold: float = THRESHOLD, k: int | None = None
    ) -> list[list[Term]]:
        """Return each entity's best type, then any others that score `threshold` or more, `k` at most."""
        check_choice(threshold, k)
        answers = []
        for scores in self.scores(names):
            chosen = (scores > 0) & (scores >= min(threshold, scores.max()))
            ranked = np.argsort(-scores, kind="stable")[: chosen.sum()][:k]
            answers.append([Term(self.types[type_], round(float(scores[type_]), 4)) for type_ in ranked])
        return answers

    def scores(self, names: Iterable[str | Entity]) -> np.ndarray:
        """Return the probability of each of `types`: (names, types). An example keeps its given types."""
        entities = [entity.folded(self.cased) for entity in as_entities(names)]
        rows = find(self.example_hashes, _entity_hashes(entities))
        scores = (self.example_types[rows] & (rows >= 0)[:, None]).astype(np.float32)
        new = [row for row, entity in enumerate(entities) if rows[row] < 0 and entity.name]
        for start in range(0, len(new), BATCH):
            batch = new[start : start + BATCH]
            view = Levels([entities[r] for r in batch], self._score, self.voters, self.corpus, self._encode)
            scores[batch] = self.combiner(Inputs.of([getattr(view, level)() for level in self.levels]))
        return scores

    def detached(self) -> Self:
        """Return a typer that needs no knowledge base. It keeps profiles of the more frequent terms."""
        return replace(self, corpus=self.corpus and self.corpus.detached())

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write one file. Unless the typer is `detached`, loading it takes the same knowledge base."""
        self._archive().save(path)

    def to_bytes(self) -> bytes:
        return self._archive().to_bytes()

    @classmethod
    def load(cls, path: str | os.PathLike[str], kb: "OKGraph | None" = None) -> Self:
        return cls._restore(Archive.load(path, KIND, FORMAT_VERSION), kb, path)

    @classmethod
    def from_bytes(cls, data: bytes, kb: "OKGraph | None" = None) -> Self:
        return cls._restore(Archive.from_bytes(data, KIND, FORMAT_VERSION), kb, "The typer")

    def _archive(self) -> Archive:
        parts = {name: getattr(self, name) for name in self.__dataclass_fields__}
        if isinstance(self.corpus, LiveCorpus):
            parts["corpus"] = self.corpus.learnt
        arrays: dict[str, np.ndarray] = {}
        return Archive(KIND, FORMAT_VERSION, to_json(parts, arrays), arrays)

    @classmethod
    def _restore(cls, archive: Archive, kb: "OKGraph | None", source: object) -> Self:
        try:
            self = cls(**from_json(archive.facts, archive.arrays))
        except (KeyError, TypeError) as error:
            raise InputError(f"{source} is damaged ({error!r}). Fit it again.") from error
        if not isinstance(learnt := self.corpus, ContextModel):
            return self
        if kb is None:
            raise InputError(f"{source} was fitted with a knowledge base. Give that too, or save it detached.")
        if fingerprint(kb.model) != learnt.fingerprint:
            raise InputError(
                f"{source} was fitted with another knowledge base, or an earlier state of it. Fit it again."
            )
        return replace(self, corpus=LiveCorpus(kb.model, learnt, self.voters, self.cased))

    def _score(self, name: str, features: Features) -> np.ndarray:
        return self.linear[name](features)

    @cached_property
    def _encode(self) -> SentenceEncoder | None:
        return None if self.encoder is None else SentenceEncoder(self.encoder)


def check_choice(threshold: float, k: int | None) -> None:
    """Refuse options that `predict` cannot use."""
    check_k(k, optional=True)
    if not isinstance(threshold, int | float) or not 0 <= threshold <= 1:
        raise InputError(f"threshold must be a number from 0 to 1, not {threshold!r}.")


def _usable_levels(settings: TyperSettings, entities: Sequence[Entity], has_corpus: bool) -> list[str]:
    provided = {
        "subwords": has_corpus,
        "contexts": has_corpus,
        "description": any(entity.description for entity in entities),
        "links": any(entity.links for entity in entities),
    }
    if levels := [level for level in LEVELS if level in settings.levels and provided.get(level, True)]:
        return levels
    raise InputError(f"The examples and the knowledge base provide none of: {', '.join(settings.levels)}.")


def _with_levels_missing(clues: dict[str, Clues], targets: np.ndarray, seed: int) -> tuple[Inputs, np.ndarray]:
    """Append copies of some examples in which an optional level is blank."""
    random, rows, blanks = np.random.default_rng(seed), np.arange(len(targets)), {}
    for level in (level for level in OPTIONAL_LEVELS if level in clues):
        having = np.flatnonzero(clues[level].traits[0][:, 0])
        copies = random.permutation(having)[: max(0, len(having) - round((1 - MISSING_SHARE) * len(targets)))]
        blanks[level], rows = slice(len(rows), len(rows) + len(copies)), np.concatenate([rows, copies])
    extended = []
    for level, found in clues.items():
        kept = np.ones((len(rows), 1), np.float32)
        kept[blanks.get(level, slice(0))] = 0
        extended.append(Clues(*([part[rows] * kept for part in kind] for kind in vars(found).values())))
    return Inputs.of(extended), targets[rows]


def _entity_hashes(entities: Sequence[Entity]) -> np.ndarray:
    texts = (ascii((entity.name, entity.description, entity.links)).encode() for entity in entities)
    return np.frombuffer(b"".join(blake2b(text, digest_size=8).digest() for text in texts), np.int64)
