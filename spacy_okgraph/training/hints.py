"""Cue files: optional hints about a language, which add to what is induced from the corpus."""

import tomllib
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from typing import Self

import numpy as np

from corpus_store.errors import InputError
from corpus_store.normalize import term_key
from corpus_store.tables import read_text

from ..model.cues import AFTER, BEFORE
from ..model.lexicon import Lexicon
from ..model.patterns import generalise, infix_hashes

BUILT_IN = Path(__file__).parent.parent / "cues"


@dataclass(frozen=True)
class Hints:
    """The contents of a cue file."""

    function_words: str = ""
    separators: list[str] = field(default_factory=list)
    is_a: list[str] = field(default_factory=list)
    endings: list[list[str]] = field(default_factory=list)

    @classmethod
    def load(cls, lang: str, cues: bool | str) -> Self:
        """Read the file that `cues` names, or for `True` the built-in one for `lang`, if there is one."""
        path = Path(cues) if isinstance(cues, str) else BUILT_IN / f"{lang}.toml"
        if cues is False or (cues is True and not path.exists()):
            return cls()
        try:
            hints = cls(**tomllib.loads(read_text(path)))
            for cue in hints.is_a:
                if {cue.split()[0], cue.split()[-1]} != {"L", "M"}:
                    raise ValueError(f"{cue!r} must have L at one end and M at the other")
            hints.function_keys(), hints.rules()
        except (ValueError, TypeError, AttributeError, IndexError) as error:
            raise InputError(f"{path} is no cue file: {error}") from error
        return hints

    def function_keys(self) -> frozenset[str]:
        return frozenset(map(term_key, self.function_words.split()))

    def rules(self) -> list[tuple[str, str]]:
        return [(min(first, second), max(first, second)) for first, second in self.endings]

    def separator_hashes(self, lexicon: Lexicon) -> list[int]:
        return [hash_ for separator in self.separators for hash_ in _hashes(lexicon, separator.split(), 0)]

    def is_a_hashes(self, lexicon: Lexicon) -> list[int]:
        """Hash each cue as it reads from the member towards the label."""
        sides = {"L": BEFORE, "M": AFTER}
        return [
            hash_
            for first, *words, _ in map(str.split, self.is_a)
            for hash_ in _hashes(lexicon, words[:: sides[first]], sides[first])
        ]


def _hashes(lexicon: Lexicon, words: list[str], salt: int) -> list[int]:
    windows = np.array([[*terms, 0] for terms in product(*(lexicon.readings(word)[:1] for word in words))], np.int32)
    if not len(windows) or (generalise(lexicon, windows) != windows).any():
        return []
    return [int(infix_hashes(windows, salt)[0, -1])]
