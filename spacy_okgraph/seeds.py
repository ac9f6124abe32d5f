"""Check the terms of a query, and find them in the corpus."""

import re
import warnings
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import islice
from numbers import Integral
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from corpus_store import CorpusStore
from corpus_store.blocks import BOUNDARY
from corpus_store.errors import InputError
from corpus_store.normalize import is_unspaced, term_key

from .errors import UnknownTermError, UnknownTermWarning
from .model import Model
from .model.examples import Example
from .model.readings import choose_readings, find_readings
from .model.space import unit

if TYPE_CHECKING:
    from corpus_store.tokenizers import TokenizerSpec

T = TypeVar("T")

MAX_SEEDS = 5_000
MAX_TERM_LENGTH = 500
MAX_TOGETHER = 50
MAX_K = 100_000
PARTNER_WEIGHT = 0.5
"""How far the reading of a pair's term leans towards the other terms, against 1 for each of its own column."""
SUGGESTED_FROM = 150_000
"""Close spellings are sought among this many most frequent terms."""


class SeedResolver:
    """Turns typed terms into `Example`s."""

    def __init__(self, model: Model, store: CorpusStore) -> None:
        self.model, self.store = model, store

    def readings(self, text: str) -> list[Example]:
        """Return all that `text` may mean, most frequent first; nothing if the corpus lacks it."""
        if not isinstance(text, str):
            raise InputError(f"A term must be a string, not {text!r}.")
        if len(text) > MAX_TERM_LENGTH:
            raise InputError(f"A term may have {MAX_TERM_LENGTH} characters, and {text[:30]!r}... has {len(text)}.")
        return find_readings(self.model, text, self._spans) if term_key(text) else []

    def all_readings(self, texts: Sequence[str]) -> list[list[Example]]:
        """Return the readings of terms that are sought together, all of which the corpus must have."""
        if not 1 <= len(texts) <= MAX_TOGETHER:
            raise InputError(f"Give from 1 to {MAX_TOGETHER} terms to find in one sentence, not {len(texts)}.")
        readings = [self.readings(text) for text in texts]
        if unknown := [text for text, found in zip(texts, readings, strict=True) if not found]:
            raise UnknownTermError(self._describe(unknown))
        return readings

    def terms(self, texts: Iterable[str], *, like: Sequence[Example] = (), required: bool = True) -> list[Example]:
        """Resolve the members of one set, read so as to fit each other and the examples that they are `like`."""
        rows = [(text,) for text in listed(texts, '["Italy", "France"]', required)]
        return [example for (example,) in self._resolve(rows, [(example,) for example in like], required)]

    def tuples(
        self,
        seeds: Iterable[Sequence[str]],
        *,
        like: Sequence[tuple[Example, ...]] = (),
        required: bool = True,
    ) -> list[tuple[Example, ...]]:
        """Resolve the pairs, or longer tuples, of one relation."""
        rows = listed(seeds, '[("Italy", "Rome")]', required)
        for row in rows:
            if isinstance(row, str) or not isinstance(row, Sequence) or len(row) < 2:
                raise InputError(f'A relation is given as pairs of terms, such as ("Italy", "Rome"), not {row!r}.')
        if len({len(row) for row in (*rows, *like)}) > 1:
            raise InputError("All examples of a relation must have the same number of terms.")
        return self._resolve(rows, like, required)

    def words(self, example: Example) -> list[int]:
        """Return the term of each of an example's tokens, or `BOUNDARY` for one that the corpus lacks."""
        if example.term:
            return list(self.model.nesting.flatten(np.array([example.term]))[1].tolist())
        lexicon, words = self.model.lexicon, [example.text[start:end] for start, end in self._spans(example.text)]
        readings = [sorted(lexicon.readings(word), key=lambda term: lexicon.texts[term] != word) for word in words]
        return [terms[0] if terms else BOUNDARY for terms in readings] or [BOUNDARY]

    def _resolve(
        self, rows: Sequence[Sequence[str]], like: Sequence[tuple[Example, ...]], required: bool
    ) -> list[tuple[Example, ...]]:
        options = {text: self.readings(text) for row in rows for text in row}
        known = [row for row in rows if all(options[text] for text in row)]
        if len(known) < len(rows):
            message = self._describe([text for text, found in options.items() if not found])
            if required and not known:
                raise UnknownTermError(message)
            warnings.warn(f"{message} Going on with the rest.", UnknownTermWarning, stacklevel=4)
        columns = list(zip(*known, strict=True))
        centres = [unit(np.sum([options[text][0].vector for text in column], axis=0)) for column in columns]
        chosen = []
        for index, column in enumerate(columns):
            partners = np.sum(centres, axis=0) - centres[index]
            context = sum(examples[index].vector for examples in like) + PARTNER_WEIGHT * partners
            chosen.append(choose_readings(self.model, column, [options[text] for text in column], context))
        distinct = {tuple(e.term or term_key(e.text) for e in row): row for row in zip(*chosen, strict=True)}
        return list(distinct.values())

    def _describe(self, unknown: list[str]) -> str:
        from rapidfuzz import fuzz, process

        def with_suggestions(text: str) -> str:
            close = process.extract(
                text, self._frequent_terms, scorer=fuzz.ratio, processor=str.lower, limit=3, score_cutoff=65
            )
            return (
                f"{text!r} (did you mean {' or '.join(repr(match) for match, *_ in close)}?)" if close else repr(text)
            )

        more = f" and {len(unknown) - 10} more" if len(unknown) > 10 else ""
        return f"Not in the corpus: {', '.join(map(with_suggestions, unknown[:10]))}{more}."

    @cached_property
    def _frequent_terms(self) -> list[str]:
        return self.model.lexicon.texts.head(SUGGESTED_FROM)

    def _spans(self, text: str) -> list[tuple[int, int]]:
        """Cut `text` into tokens. Plain words of a spaced script need no tokenizer, which is slow to load."""
        spec = self._tokenizer
        if spec.name == "spacy" and text.replace(" ", "").isalpha() and not is_unspaced(text):
            return [word.span() for word in re.finditer(r"\S+", text)]
        return spec.load().spans(text)

    @cached_property
    def _tokenizer(self) -> "TokenizerSpec":
        return self.store.tokenizer()


def check_k(k: int | None, *, optional: bool = False, least: int = 1) -> None:
    """Refuse a number of answers that is no whole number from `least` to `MAX_K`."""
    if not (k is None and optional) and not (isinstance(k, Integral) and least <= k <= MAX_K):
        raise InputError(f"k must be a whole number from {least} to {MAX_K:,}, not {k!r}.")


def listed(seeds: Iterable[T], example: str, required: bool) -> list[T]:
    if isinstance(seeds, str) or not isinstance(seeds, Iterable):
        raise InputError(f"Examples are given as a list, such as {example}, not {seeds!r}.")
    rows = list(islice(seeds, MAX_SEEDS + 1))
    if len(rows) > MAX_SEEDS:
        raise InputError(f"A query may have at most {MAX_SEEDS:,} examples.")
    if required and not rows:
        raise InputError(f"Give at least one seed, such as {example}.")
    return rows
