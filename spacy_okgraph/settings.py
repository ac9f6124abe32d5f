"""Build settings, and the `.cfg` files that hold them."""

import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields, is_dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any, Self

from corpus_store.errors import InputError

ConfigSource = str | PathLike[str] | Mapping[str, Any]

_ACCEPTED: dict[Any, Any] = {float: int | float, dict[str, Any]: Mapping}
_RANGES = {
    "phrases.min_count": (1, 10**9),
    "phrases.max_length": (1, 50),
    "word2vec.vector_size": (1, 2_000),
    "word2vec.window": (1, 1_000),
    "word2vec.negative": (1, 1_000),
    "word2vec.alpha": (0, 1),
    "word2vec.sg": (0, 1),
    "word2vec.seed": (0, 2**32 - 1),
    "word2vec.epochs": (1, 1_000),
    "vectors.dimensions": (1, 2_000),
}
"""The least and the greatest value of a number. Any other may not be negative."""


@dataclass(frozen=True)
class CorpusSettings:
    """The `[corpus]` block."""

    lang: str | None = None
    """By default that of the knowledge base, or English for a new one."""
    cues: bool | str = True
    """Whether to use the language's built-in cue file, or the path of another."""


@dataclass(frozen=True)
class PhraseSettings:
    """The `[phrases]` block. Thresholds are on normalised pointwise mutual information (NPMI)."""

    min_count: int = 3
    max_length: int = 7
    """In words; a compound counts as one."""
    threshold: float = 0.45
    """For two words of one case: "sesame oil"."""
    mixed_threshold: float = 0.58
    """For a name beside a common word, a number or a function word: "Bunsen burner", but not "Danish author"."""
    affix_threshold: float = 0.25
    """In a script without spaces, for a word and an affix with which the segmenter itself makes many words."""
    name_threshold: float = 0.15
    """For two capitalised words."""
    attachment: float = 0.25
    """The share of its uses that a word must spend before a function word for a name to run on: "Gulf of".

    A third of it will do for a capitalised common word, such as "Bank".
    """
    coordination: float = 0.03
    """A function word coordinates, and so joins no name, if this share of its pairs also occur reversed."""


@dataclass(frozen=True)
class Word2VecSettings:
    """The `[word2vec]` block, which goes to gensim."""

    vector_size: int = 32
    window: int = 5
    negative: int = 3
    sample: float = 1e-3
    alpha: float = 0.1
    sg: int = 0
    seed: int = 0
    epochs: int | None = None
    """By default 1, and up to 10 for a corpus of under a million tokens."""


@dataclass(frozen=True)
class VectorSettings:
    """The `[vectors]` block."""

    source: str | PathLike | None = None
    """A word2vec file, or the name or folder of a spaCy pipeline, whose vectors replace Word2Vec's."""
    dimensions: int = 64
    """Wider vectors are reduced to this width, on which the time of a query depends."""
    weight: float = 0.7
    """Their length beside the count-based vectors, which have length 1."""


@dataclass(frozen=True)
class Settings:
    """Everything that a config file can say about a build."""

    corpus: CorpusSettings = CorpusSettings()
    tokenizer: dict[str, Any] = field(default_factory=dict)
    """The `name` of a registered tokenizer, and its settings."""
    phrases: PhraseSettings = PhraseSettings()
    word2vec: Word2VecSettings = Word2VecSettings()
    vectors: VectorSettings = VectorSettings()

    def updated(self, config: ConfigSource | None) -> Self:
        """Return these settings with those of a config file, or of a dict of blocks, laid over them."""
        if config is None:
            return self
        return _overlay(self, config if isinstance(config, Mapping) else read_config(Path(config)), "")

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def read_config(path: Path) -> dict[str, Any]:
    """Read a file in spaCy's config format."""
    import configparser

    from confection import Config

    from corpus_store.tables import read_text

    try:
        return dict(Config().from_str(read_text(path)))
    except (ValueError, configparser.Error) as error:
        raise InputError(f"{path} is no config file: {' '.join(str(error).split())}") from error


def _overlay(settings: Any, values: Any, block: str) -> Any:
    types = {entry.name: entry.type for entry in fields(settings)}
    if not isinstance(values, Mapping):
        raise InputError(f"{block} must be a block of settings, not {values!r}.")
    changes = {}
    for key, value in values.items():
        name = f"{block}.{key}".lstrip(".")
        if key not in types:
            raise InputError(f"Unknown setting {name}. Choose from: {', '.join(types)}.")
        expected = _ACCEPTED.get(types[key], types[key])
        if is_dataclass(expected):
            value = _overlay(getattr(settings, key), value, name)
        elif not isinstance(value, expected):
            raise InputError(f"The setting {name} cannot be {value!r}.")
        elif isinstance(value, int | float):
            low, high = _RANGES.get(name, (0, math.inf))
            if not low <= value <= high:
                raise InputError(f"The setting {name} must be from {low} to {high:,}, not {value!r}.")
        changes[key] = value
    return replace(settings, **changes)
