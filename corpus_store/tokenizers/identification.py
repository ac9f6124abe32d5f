"""Notices text in another language than the tokenizer's, by spaCy's lists of stop words."""

import runpy
import warnings
from collections import Counter
from collections.abc import Mapping
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from ..errors import LanguageWarning

MIN_STOP_WORDS = 6
"""Fewer distinct stop words of another language than this prove nothing."""

MIN_SHARE = 0.15
"""Of all words, this share must be stop words of the other language and not of the tokenizer's."""

MIN_RATIO = 4
"""And they must be this many times those of which the reverse holds."""

_BORROWED = {"sr": "hr"}
"""spaCy's Serbian list is in Cyrillic only. In Latin letters, Serbian has Croatian's stop words."""


def check_language(words: Counter[str], lang: str) -> None:
    """Warn if text with these counts of lower-case words is mostly in another language than `lang`."""
    if other := likelier_language(words, lang):
        message = (
            f"The text looks like {_name(other)}, but was cut into words and sentences as {_name(lang)} "
            f"(--lang {lang}). If that is wrong, run `okgraph train KB --lang {other}`."
        )
        warnings.warn(message, LanguageWarning, stacklevel=2)


def likelier_language(words: Counter[str], lang: str) -> str | None:
    """Return a language that fits `words` far better than `lang`. One that has no list cannot be judged."""
    if not words or lang not in (stop_words := _stop_words()):
        return None
    used = {code: listed & words.keys() for code, listed in stop_words.items()}

    def uses(some: set[str]) -> int:
        return sum(words[word] for word in some)

    best = max(used, key=lambda code: uses(used[code]))
    own = used[lang] | used[_BORROWED.get(lang, lang)]
    only_best, only_own = used[best] - own, own - used[best]
    needed = max(MIN_SHARE * words.total(), MIN_RATIO * uses(only_own))
    return best if len(only_best) >= MIN_STOP_WORDS and uses(only_best) >= needed else None


@cache
def _stop_words() -> Mapping[str, set[str]]:
    """Return each language's stop words.

    The files are run on their own, since importing spaCy and all its languages takes seconds.
    """
    spec = find_spec("spacy")
    assert spec and spec.origin
    files = sorted(Path(spec.origin).parent.glob("lang/*/stop_words.py"))
    return {file.parent.name: set(runpy.run_path(str(file))["STOP_WORDS"]) for file in files}


def _name(lang: str) -> str:
    from spacy.util import get_lang_class

    return get_lang_class(lang).__name__
