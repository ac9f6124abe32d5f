"""Cue files: optional hints about a language, which add to what is learnt from the corpus."""

import json
import tomllib
from dataclasses import asdict, dataclass, field, fields, replace
from pathlib import Path
from typing import Any, Self

from corpus_store.errors import InputError

BUILT_IN = Path(__file__).with_name("cues")
MAX_SEPARATOR, MAX_IS_A = 3, 4
"""The most tokens that may stand between two items of a list, and between a class name and its member."""


@dataclass(frozen=True)
class Hints:
    """The contents of a cue file. The one for English says what each key is for."""

    function_words: str = ""
    separators: list[str] = field(default_factory=list)
    is_a: list[str] = field(default_factory=list)
    endings: list[list[str]] = field(default_factory=list)
    spellings: list[list[str]] = field(default_factory=list)
    stemmer: str = ""
    particles: str = ""
    articles: str = ""
    denials: str = ""
    verb_final: bool = False
    owners: list[str] = field(default_factory=list)
    values: list[str] = field(default_factory=list)

    @classmethod
    def load(cls, lang: str, cues: bool | str = True) -> Self:
        """Read the built-in file for `lang`, if there is one. Each key of the file that `cues` names replaces its."""
        hints, built_in = cls(), BUILT_IN / f"{lang}.toml"
        if cues is not False and built_in.exists():
            hints = replace(hints, **_read(built_in))
        return replace(hints, **_read(Path(cues))) if isinstance(cues, str) else hints

    def to_json(self) -> str:
        return json.dumps(asdict(self))


def ordered_pairs(pairs: list[list[str]]) -> list[tuple[str, str]]:
    return list(dict.fromkeys((min(pair), max(pair)) for pair in pairs))


def _read(path: Path) -> dict[str, Any]:
    from Stemmer import algorithms

    from corpus_store.tables import read_text

    types = {entry.name: entry.type for entry in fields(Hints)}
    try:
        found = tomllib.loads(read_text(path))
        for key, value in found.items():
            if key not in types:
                raise ValueError(f"{key} is no key. Choose from: {', '.join(types)}")
            if not isinstance(value, type(getattr(Hints(), key))):
                raise ValueError(f"{key} cannot be {value!r}")
            if key == "stemmer" and value not in ("", *algorithms()):
                raise ValueError(f"{value!r} is no stemmer. Choose from: {', '.join(algorithms())}")
            for entry in value if isinstance(value, list) else ():
                if fault := _fault(key, entry):
                    raise ValueError(f"{entry!r} in {key} {fault}")
    except ValueError as error:
        raise InputError(f"{path} is no cue file: {error}.") from error
    return found


def _fault(key: str, entry: object) -> str | None:
    """Say why an entry of a list could never be used."""
    if key in ("endings", "spellings"):
        match entry:
            case [str(first), str(second)] if first != second and (key == "endings" or (first and second)):
                return None
        return "must be a pair of two different strings"
    if not isinstance(entry, str) or not (words := entry.split()):
        return "must be a string of tokens"
    if key == "separators":
        return f"may have at most {MAX_SEPARATOR} tokens" if len(words) > MAX_SEPARATOR else None
    first, last = "LM" if key == "is_a" else "NX"
    if {words[0], words[-1]} != {first, last}:
        return f"must have {first} at one end and {last} at the other"
    return f"may have at most {MAX_IS_A} tokens between" if key == "is_a" and len(words) > MAX_IS_A + 2 else None
