"""The one normaliser behind corpus terms, seeds and annotated documents."""

import unicodedata

import regex

UNSPACED_SCRIPTS = r"\p{Han}\p{scx=Hiragana}\p{scx=Katakana}\p{Tibetan}\p{Line_Break=Complex_Context}"
"""The body of a character class: scripts that put no space between words."""

_LOOK_ALIKES = str.maketrans("’‘ʼ‐‑–“”İ", "'''---\"\"i", "\u00ad\u200b\u200e\u200f\u2060\ufeff")
_IDLE_SPACE = regex.compile(rf"(?<=[{UNSPACED_SCRIPTS}]) | (?=[{UNSPACED_SCRIPTS}])")
_UNSPACED = regex.compile(rf"[{UNSPACED_SCRIPTS}]")


def term_key(text: str) -> str:
    """Return what all ways of typing a term share, whatever their case, spacing, width or composition."""
    if text.isascii():
        return " ".join(text.lower().split())
    folded = unicodedata.normalize("NFKC", text).translate(_LOOK_ALIKES).casefold()
    folded = folded.rstrip().rstrip("་") or folded  # A Tibetan word is typed with or without its last dot.
    return _IDLE_SPACE.sub("", " ".join(unicodedata.normalize("NFKC", folded).split()))


def is_unspaced(text: str) -> bool:
    """Whether `text` holds a character of a script that is written without spaces."""
    return not text.isascii() and _UNSPACED.search(text) is not None
