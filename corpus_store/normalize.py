"""The one normaliser behind corpus terms, seeds and annotated documents."""

import unicodedata

import regex

UNSPACED_SCRIPTS = r"\p{Han}\p{scx=Hiragana}\p{scx=Katakana}\p{Tibetan}\p{Line_Break=Complex_Context}"
"""The body of a character class: scripts that put no space between words."""

_LOOK_ALIKES = str.maketrans("’‘ʼ‐‑–“”İ", "'''---\"\"i", "\u00ad\u200b\u200e\u200f\u2060\ufeff")
_OPTIONAL_MARKS = [
    *range(0x0591, 0x05BE), 0x05BF, 0x05C1, 0x05C2, 0x05C7,  # Hebrew points
    *range(0x064B, 0x0660), 0x0670,  # Arabic vowel signs
    0x093C, 0x09BC, 0x0A3C,  # The nukta
    0x0301, 0x0307,  # Stress marks and dots that no letter has absorbed
    0x200C, 0x200D, 0x30FB, 0x00B7,  # Joiners, and the dots between the parts of a name
]  # fmt: skip
_OPTIONAL_LETTERS = (
    str.maketrans("أإآٱىیةۀک" "ё" "ı" "şţ" "άέήίόύώ" "ँ", "ااااييههك" "е" "i" "șț" "αεηιουω" "ं")
    | str.maketrans({"œ": "oe"})
    | dict.fromkeys(_OPTIONAL_MARKS)
)  # fmt: skip
_IDLE_SPACE = regex.compile(rf"(?<=[{UNSPACED_SCRIPTS}]) | (?=[{UNSPACED_SCRIPTS}])")
_UNSPACED = regex.compile(rf"[{UNSPACED_SCRIPTS}]")


def term_key(text: str) -> str:
    """Return what all ways of typing a term share, whatever their case, spacing, width or composition."""
    if text.isascii():
        return " ".join(text.lower().split())
    folded = unicodedata.normalize("NFKC", text).translate(_LOOK_ALIKES).casefold()
    folded = folded.rstrip().rstrip("་") or folded  # A Tibetan word is typed with or without its last dot.
    return _IDLE_SPACE.sub("", " ".join(unicodedata.normalize("NFKC", folded).split()))


def without_optional_letters(key: str) -> str:
    """Level the differences in a key that writers often ignore. Some do part two words, as in Turkish "sık", "sik"."""
    return key if key.isascii() else key.translate(_OPTIONAL_LETTERS).removesuffix("ー") or key


def is_unspaced(text: str) -> bool:
    """Whether `text` holds a character of a script that is written without spaces."""
    return not text.isascii() and _UNSPACED.search(text) is not None
