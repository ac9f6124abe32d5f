"""spaCy's rule-based tokenizer, asked once for each shape of chunk rather than for each chunk."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import Any

import regex

from .characters import STOPS
from .segmenter import WordSegmenter

CACHED_SHAPES = 1 << 15

_RUN = re.compile(r"([^\W\d_]{2,}|[0-9]{2,})")
_SHARP_NAMES = [f"{letter}#" for letter in "ABCDEFGJcf"]
_NEEDS_A_LIBRARY = {"ja", "ko", "th", "vi", "zh"}


class RuleSegmenter(WordSegmenter):
    """Cuts as `spacy.blank(lang)` does, but keeps `C#` whole and splits off the full stop of any script.

    The rules see only the case and length of a word that none of them names. So `(Rome),` is cut as its
    shape `(Qqqq),` is, and a corpus has few shapes.
    """

    def __init__(self, lang: str) -> None:
        self._tokenizer = _spacy_tokenizer(lang)
        self._special_cases = frozenset(self._tokenizer.rules)
        self._named_runs = _named_runs(self._tokenizer)
        self._stand_ins = _stand_ins() if self._tokenizer.token_match is None else {}
        self._cutter = lru_cache(CACHED_SHAPES)(self._make_cutter)

    def words(self, chunk: str) -> Sequence[str]:
        if chunk.isalpha() and chunk not in self._special_cases:
            return (chunk,)
        parts = _RUN.split(chunk)
        for index in range(1, len(parts), 2):
            if parts[index] not in self._named_runs:
                parts[index] = parts[index].translate(self._stand_ins)
        cutter = self._cutter("".join(parts))
        return cutter(chunk) if cutter else (chunk,)

    def _make_cutter(self, shape: str) -> Callable[[str], Sequence[str]] | None:
        """Return what slices a chunk of this shape into tokens, or None if it is one token."""
        with self._tokenizer.vocab.memory_zone():
            slices = [slice(token.idx, token.idx + len(token)) for token in self._tokenizer(shape)]
        return itemgetter(*slices) if len(slices) > 1 else None


def _spacy_tokenizer(lang: str) -> Any:
    from spacy.attrs import ORTH
    from spacy.tokenizer import Tokenizer
    from spacy.util import compile_infix_regex, compile_prefix_regex, compile_suffix_regex, get_lang_class
    from spacy.vocab import Vocab

    try:
        defaults = get_lang_class("xx" if lang in _NEEDS_A_LIBRARY else lang).Defaults
    except ImportError:
        defaults = get_lang_class("xx").Defaults
    stops = "[{}]".format("".join(regex.findall(f"[{STOPS}]", "".join(map(chr, range(0x80, 0x10000))))))
    return Tokenizer(
        Vocab(),
        rules={**defaults.tokenizer_exceptions, **{name: [{ORTH: name}] for name in _SHARP_NAMES}},
        prefix_search=compile_prefix_regex(defaults.prefixes or ()).search,
        suffix_search=compile_suffix_regex([*(defaults.suffixes or ()), stops]).search,
        infix_finditer=compile_infix_regex([*(defaults.infixes or ()), stops]).finditer,
        token_match=defaults.token_match,
        url_match=defaults.url_match,
    )


def _named_runs(tokenizer: Any) -> frozenset[str]:
    """Return the runs of letters or digits that a special case or an affix pattern spells out."""
    searches = (tokenizer.prefix_search, tokenizer.suffix_search, tokenizer.infix_finditer)
    return frozenset(_RUN.findall(" ".join([*tokenizer.rules, *(s.__self__.pattern for s in searches)])))


def _stand_ins() -> dict[int, str]:
    """Map each digit and letter to one that spaCy's character classes cannot tell from it."""
    from spacy.lang.char_classes import ALPHA_LOWER, ALPHA_UPPER

    alphabets = "".join(map(chr, range(0x2000)))
    lower = set(re.findall(f"[{ALPHA_LOWER}]", alphabets))
    upper = set(re.findall(f"[{ALPHA_UPPER}]", alphabets))
    classes = {"7": set("0123456789"), "q": lower - upper, "Q": upper - lower, "ק": lower & upper}
    return {ord(member): stand_in for stand_in, members in classes.items() for member in members}
