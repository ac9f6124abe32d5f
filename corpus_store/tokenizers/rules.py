"""spaCy's rule-based tokenizer, asked once for each shape of chunk rather than for each chunk."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import compress
from operator import itemgetter
from typing import Any

import regex

from .characters import STOPS
from .segmenter import WordSegmenter

CACHED_SHAPES = 1 << 16
MAX_LEXEMES = 1 << 15
"""spaCy's vocabulary only grows, so its tokenizer is made anew after this many new words."""

_WORD = r"(?![IVXLCDM]+\b)[\p{L}\p{M}]{2,}"
_RUN = regex.compile(rf"({_WORD}|[0-9]{{2,}})")
_LONE_WORD = regex.compile(rf"(?<![\w'’–-])({_WORD})(?![\w'’–-])")
_ALPHABETS = "".join(map(chr, range(0x2000)))
_SHARP_NAMES = [f"{letter}#" for letter in "ABCDEFGJcf"]
_NEEDS_A_LIBRARY = {"ja", "ko", "th", "vi", "zh"}


class RuleSegmenter(WordSegmenter):
    """Cuts as `spacy.blank(lang)` does, but keeps `C#` whole and splits off the punctuation of any script.

    The rules see only the case and length of a word that none of them names. So `(Rome),` is cut as its
    shape `(Qqqq),` is, and a corpus has few shapes.
    """

    def __init__(self, lang: str) -> None:
        self._lang = lang
        self._tokenizer = _spacy_tokenizer(lang)
        self._most_lexemes = len(self._tokenizer.vocab) + MAX_LEXEMES
        self._special_cases = frozenset(self._tokenizer.rules)
        self._named_runs = {run: run for run in _named_runs(self._tokenizer)}
        # A `token_match`, as French has, spells out compounds in ways that cannot be listed.
        self._maskable = _LONE_WORD if self._tokenizer.token_match else _RUN
        self._stand_ins = _stand_ins()
        self._cutter = lru_cache(CACHED_SHAPES)(self._make_cutter)

    def words(self, chunks: list[str]) -> Iterable[Sequence[str]]:
        needs_rules = [not chunk.isalpha() or chunk in self._special_cases for chunk in chunks]
        cutters = map(self._cutter, self._shapes(compress(chunks, needs_rules)))
        return (
            cutter(chunk) if needed and (cutter := next(cutters)) else (chunk,)
            for chunk, needed in zip(chunks, needs_rules, strict=True)
        )

    def _shapes(self, chunks: Iterable[str]) -> list[str]:
        parts = self._maskable.split(" ".join(chunks))
        runs = parts[1::2]
        masked = " ".join(runs).translate(self._stand_ins).split()
        parts[1::2] = map(self._named_runs.get, runs, masked)
        return "".join(parts).split()

    def _make_cutter(self, shape: str) -> Callable[[str], Sequence[str]] | None:
        """Return what slices a chunk of this shape into tokens, or None if it is one token."""
        if len(self._tokenizer.vocab) > self._most_lexemes:
            self._tokenizer = _spacy_tokenizer(self._lang)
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
    beyond_ascii = "".join(map(chr, range(0x80, 0x10000)))
    marks = "[{}]".format("".join(regex.findall(rf"(?V1)[{STOPS}\p{{Terminal_Punctuation}}]", beyond_ascii)))
    after_letter = f"(?<=[{''.join(_unknown_letters())}])"
    suffixes = [*(defaults.suffixes or ()), marks, rf"{after_letter}\."]
    infixes = [*(defaults.infixes or ()), marks, f"{after_letter},"]
    return Tokenizer(
        Vocab(),
        rules={**defaults.tokenizer_exceptions, **{name: [{ORTH: name}] for name in _SHARP_NAMES}},
        prefix_search=compile_prefix_regex(defaults.prefixes or ()).search,
        suffix_search=compile_suffix_regex(suffixes).search,
        infix_finditer=compile_infix_regex(infixes).finditer,
        token_match=defaults.token_match,
        url_match=defaults.url_match,
    )


def _named_runs(tokenizer: Any) -> list[str]:
    """Return the runs of letters or digits that a special case or an affix pattern spells out."""
    searches = (tokenizer.prefix_search, tokenizer.suffix_search, tokenizer.infix_finditer)
    return _RUN.findall(" ".join([*tokenizer.rules, *(search.__self__.pattern for search in searches)]))


def _stand_ins() -> dict[int, str]:
    """Map each digit and letter to one that spaCy's character classes cannot tell from it."""
    from spacy.lang.char_classes import ALPHA_LOWER, ALPHA_UPPER

    lower = set(re.findall(f"[{ALPHA_LOWER}]", _ALPHABETS))
    upper = set(re.findall(f"[{ALPHA_UPPER}]", _ALPHABETS))
    classes = {
        "7": "0123456789",
        "q": lower - upper,
        "Q": upper - lower,
        "ק": lower & upper,
        "ა": _unknown_letters(),
        "λ": "αβγδεζηθικλμνξοπρςστυφχψωίϊΐόάέύϋΰήώ",  # The Greek rules list their own letters.
        "Λ": "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ",
    }
    return {ord(member): stand_in for stand_in, members in classes.items() for member in members}


def _unknown_letters() -> list[str]:
    """Return the small letters and marks of the scripts that spaCy's rules overlook, such as Georgian."""
    from spacy.lang.char_classes import ALPHA

    return regex.findall(r"[\p{Ll}\p{Lo}\p{M}]", re.sub(f"[\0-\u02ff{ALPHA}]", "", _ALPHABETS))
