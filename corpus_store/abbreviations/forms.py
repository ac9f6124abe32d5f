"""What a short form and a long form look like."""

from functools import lru_cache

import regex

from ..normalize import term_key

MAX_SHORT, MAX_LONG = 16, 120
"""The lengths of the two forms, in characters."""
REACH = 16
"""A long form is sought within so many characters for each one of the short form, and as many besides."""

CAPITALS, ONE_CAPITAL, NO_CAPITAL = -1.5, -2.2, -4.0
"""The log odds that a word in brackets is a short form, before any letter is matched, by how it is written."""
PLAIN_LETTER = -0.6
"""For each letter after the third of what may be an ordinary word."""
MAX_PLAIN_LETTERS = 4

Span = tuple[int, int]

_UNCASED_SHORT = regex.compile(r"[\p{Han}\p{Katakana}\p{Hangul}ー]{2,6}|(?:\p{Lo}[\p{Lo}\p{M}]{0,3}\.)+")
_UNCASED_LETTER = regex.compile(r"\p{Lo}")
# These patterns match backwards, from the end of a long form.
_CASED_CLAUSE = regex.compile(
    r"""(?rx)
    (?P<clause>(?:
        [^\p{Lo}\p{Ps}\p{Pe};:.!?=<>\n"“”«»。，、；：！？]
        | [:.](?=\S) | (?<=\b\p{L}{1,2})\.          # "3':5'-cyclic", "E. coli"
        | (?<=\S)[(\[][^\s(\[]+[)\]] | [(\[][^\s(\[]+[)\]](?=[\w-])   # "benzo[a]pyrene"
    )+)
    (?:(?<=\p{L}{3})['’]\p{Ll}{0,3} | [\s>\p{Lo}\p{Mn}--\p{Inherited}]*)  # An ending, or words in another script.
    """,
    regex.V1,
)
_UNCASED_CLAUSE = regex.compile(r"(?rV1)(?P<clause>[[\p{Lo}\p{M}ー・ ]--\p{Hiragana}]+)")
_HYPHENATED = regex.compile(r"(?r)[^\s/]+")
_LOCANT = regex.compile(r"[\d\p{Greek})\]]|\b\p{L}-")


@lru_cache(maxsize=4096)
def short_form_odds(form: str) -> float | None:
    """Return the log odds that `form` is a short form, or None if it cannot be one."""
    if not 0 < len(form) <= MAX_SHORT or form.count(" ") > 2:
        return None
    if not is_cased(form):
        return CAPITALS if _UNCASED_SHORT.fullmatch(form) else None
    plain = sum(max(0, len(word) - 3) for word in form.split() if word[1:].islower() and word.isalpha())
    letters = sum(map(str.isalpha, form))
    if plain > MAX_PLAIN_LETTERS or 2 * letters < sum(map(str.isdigit, form)) or _UNCASED_LETTER.search(form):
        return None
    style = NO_CAPITAL if form.islower() else ONE_CAPITAL if letters == 1 or form.istitle() else CAPITALS
    return style + PLAIN_LETTER * plain


def is_cased(form: str) -> bool:
    return form.upper() != form.lower()


def last_clause(text: str, span: Span, short: str) -> Span | None:
    """Return the end of a span, as far back as a long form may reach: to punctuation, or to another script."""
    pattern = _CASED_CLAUSE if is_cased(short) else _UNCASED_CLAUSE
    reach = min(MAX_LONG, REACH * (len(short) + 1))
    found = pattern.match(text, max(span[0], span[1] - reach), span[1])
    if not found:
        return None
    start, end = found.span("clause")
    while 0 < start < end and text[start - 1].islower() and text[start].islower():  # The reach may cut a word.
        start += 1
    return start, end


def with_prefix(text: str, clause: Span, start: int, short: str) -> int:
    """Move a long form's start over a prefix that gives no letter: "2,4-dinitrophenyl", "three-dimensional (3D)"."""
    prefix = _HYPHENATED.match(text, clause[0], start)
    belongs = prefix and (short[0].isdigit() or _LOCANT.search(text, prefix.start(), clause[1]))
    return prefix.start() if prefix and belongs else start


def shortens(short: str, long: str) -> bool:
    """Whether `short` is well shorter than `long`, and is more than a piece cut from it."""
    if len(long) < len(short) + 2:
        return False
    if not is_cased(short):
        return short not in long
    short_words, long_words = (regex.findall(r"\w+", term_key(form)) for form in (short, long))
    is_copied = short_words[0] == long_words[0] and len(short_words[0]) > 2 and short.split()[0] == long.split()[0]
    return not is_copied and not set(short_words) <= set(long_words)
