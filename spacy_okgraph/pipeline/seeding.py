"""The seeds and settings that a config gives a component."""

import warnings
from os import PathLike
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.util import registry

from corpus_store.errors import InputError
from corpus_store.tokenizers import TokenizerSpec

from ..okgraph import OKGraph
from ..seedfile import SeedFile

SeedSource = str | Path | list[dict[str, Any]]
"""The path of a seed file, or its entries of one kind."""


def read_seeds(source: SeedSource, kind: str) -> SeedFile:
    """Read a source of `kind` "sets" or "relations"."""
    return SeedFile.read(source) if isinstance(source, str | PathLike) else SeedFile.from_dict({kind: source})


def configured_algorithm(algorithm: Any, nlp: Language, component: str) -> Any:
    """Make a config block's algorithm again if spaCy, in checking `[initialize]`, turned it into a dict."""
    if not isinstance(algorithm, dict):
        return algorithm
    block = nlp.config.interpolate()["initialize"]["components"][component]["algorithm"]
    return registry.resolve({"algorithm": block})["algorithm"]


def check_threshold(threshold: float) -> float:
    if not 0 <= threshold <= 1:
        raise InputError(f"A threshold lies between 0 and 1, and {threshold!r} does not.")
    return threshold


def check_tokenizer(learnt_with: TokenizerSpec, kb: OKGraph) -> None:
    if kb.store.tokenizer() != learnt_with:
        raise InputError("This component has learnt with another language or tokenizer. Add a second one.")


def warn_unseeded(component: str, method: str) -> None:
    warnings.warn(f"{component} has no seeds. Call {method}, or give them in [initialize].", stacklevel=2)
