"""The tokenizer of languages with spaces: one pattern for all, and spaCy's exceptions for each."""

from collections.abc import Iterable, Sequence

import regex

from .exceptions import Exceptions
from .languages import spacy_defaults
from .periods import ORDINAL_PERIOD, FinalPeriods
from .segmenter import WordSegmenter

ELIDING = frozenset({"ca", "co", "fr", "fur", "ht", "it", "lb", "lij", "oc", "rm", "sc", "scn", "vec", "wa"})
"""Languages in which an apostrophe ends a shortened word: l'été."""

SUFFIXING = frozenset({"az", "crh", "gag", "tk", "tr"})
"""Languages in which every apostrophe begins a suffix: ANKARA'DA."""

SPELLING = frozenset({"ay", "be", "br", "en", "gn", "ha", "mt", "om", "qu", "so", "sw", "uk", "uz"})
"""Languages in which an apostrophe inside a name is a letter of it: Xi'an, Кам'янець."""

_CLASSES = {
    "ALNUM": r"[\p{L}\p{N}\p{M}]",
    "CASED": r"[\p{LC}\p{N}\p{Latin}\p{Lm}--[\u0640⁰¹²³⁴-⁹]]",
    "CASELESS": r"[\p{Lo}\p{Lm}--\p{Latin}]",
    "MARK": r"[\p{M}\u00ad\u200c\u200d\u2060]",
    "RAISED": "[⁰¹²³⁴-⁹]",
}

_ADDRESS = r"""
    (?: [a-z]{2,10}:// | www\. | (?:[a-z0-9-]+\.)+(?:com|org|net|edu|gov|io)/ )
    (?: [^()\[\]<>"|«»“”，。、،] | \([^()]*\) )+ (?<=ALNUM|[/=)_-])
  | ALNUM [\w.+%'-]*+ @ [\w-]+ (?:\.[\w-]+)+
"""

_TOKEN = r"""
    \p{LC}{3,}+ (?=[,;:)]|\.?$)                        # Most words, at once.
  | (?<!ALNUM|ALNUM[-/°'’]|°)
    (?: (?:\p{L}\p{M}*\.){2,} (?!\p{Ll}) (?:\p{L}\p{M}*+(?!ALNUM))?  # U.S., U.S.A
      | \p{L}\p{M}*\. (?: \p{L}\p{M}*+(?!ALNUM)        # U.S
                        | (?!\.) (?:(?<=\p{Lu}\.)|(?!ALNUM)) )       # J., p.
      | ORDINAL )
  | (?:\p{Lu}\.){2,} (?!ALNUM)                         # The U.S. of anti-U.S.
  | \p{LC}+\+\+ (?!\p{L}) | \p{LC}\# (?!ALNUM)          # C++, C#
  | \p{Lu}\p{Ll}?\+ (?!ALNUM) | \p{Lu}{1,3}\$ (?!\p{L}) # Na+, US$
  | (?: (?<![^(\[=<>~:]) [-+−]?\.? )? \d++ (?:[.,:/٫٬]\d++)*+
    (?: (?![CASED||MARK||_]|\.\d) | (?=(?:UNIT)(?!ALNUM)) )  # -3.5, 12:30, the 10 of 10km
  | (?<=\d) (?:UNIT) (?!ALNUM)
  | (?<=ALNUM) (?=SUFFIX) ['’] ALNUM+
  | (?: (?<![^(]) (?: @ | \.(?=\p{Ll}|\p{Lu}{2}) ) | (?<!ALNUM) RAISED+ )?  # @name, .NET, ¹⁴C
    CASED (?: [CASED||MARK]++
            | (?<!\p{L}{3}|RAISED) ⁻? RAISED+ [⁺⁻]?     # km², but not the footnote of Spain²
            | _+ (?=CASED) | [·$] (?<=\p{L}.) (?=\p{L}) # max_pool, col·legi
            | , (?<=(?<!ALNUM)\d+,) (?=\d)              # 10,000th
            | & (?<=\p{Lu}&) (?=\p{Lu})                 # AT&T
            | \. (?: (?=\p{Ll}) | (?<=\d\.)(?=\d) | (?<=\p{Lu}\.)(?=\p{Lu}{2}) )  # Node.js, v1.2, ASP.NET
            | (?=['’]\p{L}) (?!SUFFIX|ELISION) . )*+    # O'Neil
    (?: (?=ELISION) . )?
  | CASELESS (?: [CASELESS||MARK]++ | ['’_](?=CASELESS) | ["״׳](?<=\p{Hebrew}.)(?=\p{Hebrew}) | ׳ )*+
  | RAISED+ | \.+ | -+ | =+ | _+ | \*+ | '' | ``
  | \X
"""

_NEVER = "(?!)"


class RuleSegmenter(WordSegmenter):
    """Cuts off every mark that is no part of a word, a number or an address."""

    def __init__(self, lang: str) -> None:
        defaults = spacy_defaults(lang)
        self._find_tokens = _compile(_TOKEN, lang).findall
        self._find_with_addresses = _compile(f"{_ADDRESS}|{_TOKEN}", lang).findall
        self._exceptions = Exceptions(defaults.tokenizer_exceptions, self._find_tokens)
        self._final_periods = FinalPeriods(lang, defaults.stop_words)

    def mark_cuts(self, lines: list[str]) -> list[str]:
        return self._final_periods.mark(lines)

    def words(self, chunks: list[str]) -> Iterable[Sequence[str]]:
        return map(self._exceptions.apply, map(self._cut, chunks))

    def _cut(self, chunk: str) -> Sequence[str]:
        if chunk.isalpha() and (chunk.isascii() or not _changes_script(chunk)):
            return (chunk,)
        if chunk.isascii() and len(chunk) > 3 and chunk[-1] in ",." and (word := chunk[:-1]).isalpha():
            return word, chunk[-1]
        if "/" in chunk or "@" in chunk or "www." in chunk:
            return self._find_with_addresses(chunk)
        return self._find_tokens(chunk)


def _changes_script(word: str) -> bool:
    """Whether one end of a word has letter case and the other has none, as in وGoogle."""
    return (word[0].swapcase() == word[0]) != (word[-1].swapcase() == word[-1])


def _compile(pattern: str, lang: str) -> regex.Pattern[str]:
    """Compile a pattern, with each name in capitals replaced by what it stands for in `lang`."""
    from spacy.lang.char_classes import LIST_UNITS

    units = [unit for unit in LIST_UNITS if unit.isalpha() and not (len(unit) == 1 and unit.isupper())]
    parts = {
        "UNIT": f"(?:{'|'.join(units)})[²³]?",
        "ORDINAL": r"(?<![.,:])\d{1,3}\.(?:\d\d?\.)?(?![\w.])" if lang in ORDINAL_PERIOD else _NEVER,
        "SUFFIX": _suffix(lang),
        "ELISION": r"(?<!\bO)(?!['’]s\b)['’]ALNUM" if lang in ELIDING else _NEVER,
    }
    for name, part in (parts | _CLASSES).items():
        pattern = pattern.replace(name, part)
    return regex.compile(pattern, regex.V1 | regex.VERBOSE)


def _suffix(lang: str) -> str:
    """Return a pattern that matches at an apostrophe which begins a suffix."""
    if lang in SUFFIXING:
        return r"(?<!\bO)['’]\p{L}"
    clitic = r"['’](?i:s|d|ll|re|ve)(?!ALNUM)" if lang == "en" else "['’][sS](?!ALNUM)"
    if lang in SPELLING | ELIDING:
        return clitic
    return rf"(?:{clitic}|(?<=[\p{{Lu}}\d]ALNUM+)['’]\p{{Ll}})"
