"""The abbreviations of a whole store, each judged by all its definitions."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import chain, islice

from ..normalize import term_key
from ..store import CorpusStore
from ..workers import Workers
from .definitions import OPENERS, Definition, find_definitions

SHARD_SENTENCES = 12_000
MIN_SCORE = 0.5
MIN_DEFINITION_SCORE = 0.2
"""A definition that is doubtful alone counts if other sentences repeat it."""


@dataclass(frozen=True, slots=True)
class Abbreviation:
    """A short form and a long form, in their usual spellings."""

    short: str
    long: str
    count: int
    """How many different sentences define it."""
    score: float
    """The odds of its best definition, times `count`, as a probability."""
    sentences: tuple[int, ...]
    """The row ids of those sentences."""


def defined_abbreviations(store: CorpusStore, workers: Workers | None = None) -> list[Abbreviation]:
    """Return all that the stored text defines, the surest first. It needs neither phrases nor a model."""
    groups: dict[tuple[str, str], dict[int, Definition]] = defaultdict(dict)
    sentences = store.sentences_with(OPENERS)
    shards = iter(lambda: list(islice(sentences, SHARD_SENTENCES)), [])
    for id_, definition in chain.from_iterable((workers or Workers(1)).map(_definitions, shards)):
        groups[definition.short, term_key(definition.long)][id_] = definition
    found = [abbreviation for abbreviation in map(_combine, groups.values()) if abbreviation.score >= MIN_SCORE]
    return sorted(found, key=lambda abbreviation: (-abbreviation.score, abbreviation.short, abbreviation.long))


def _definitions(sentences: list[tuple[int, str]]) -> list[tuple[int, Definition]]:
    return [(id_, found) for id_, text in sentences for found in find_definitions(text, MIN_DEFINITION_SCORE)]


def _combine(definitions: dict[int, Definition]) -> Abbreviation:
    best = max(definitions.values(), key=lambda definition: definition.score)
    spellings = Counter(" ".join(definition.long.split()) for definition in definitions.values())
    long = max(spellings, key=lambda spelling: (spellings[spelling], spelling))  # In a tie, lower case.
    support = best.score * len(definitions)
    score = support / (support + 1 - best.score)
    return Abbreviation(" ".join(best.short.split()), long, len(definitions), score, tuple(definitions))
