"""Refuses text in a script that the chosen tokenizer cannot cut into words."""

import regex

from ..errors import InputError
from .spec import BUILT_INS, TokenizerSpec

SAMPLE_CHARS = 20_000
"""How many characters are looked at, evenly spread over the sample."""

MIN_LETTERS = 20
"""Fewer letters than this prove nothing."""

KANA_SHARE = 0.2
"""Han text with this share of kana is Japanese."""

_SCRIPTS = {  # Language code: its name, its letters, the tokenizers that cut them.
    "zh": ("Chinese", r"\p{Han}", {"rjieba", "icu"}),
    "ja": ("Japanese", r"\p{Hiragana}\p{Katakana}", {"sudachi", "icu"}),
    "ko": ("Korean", r"\p{Hangul}", {"kiwi"}),
    "th": ("Thai", r"\p{Thai}", {"pythainlp", "icu"}),
    "km": ("Khmer", r"\p{Khmer}", {"icu"}),
    "lo": ("Lao", r"\p{Lao}", {"icu"}),
    "my": ("Burmese", r"\p{Myanmar}", {"icu"}),
    "bo": ("Tibetan", r"\p{Tibetan}", {"icu"}),
}


def check_script(sample: str, spec: TokenizerSpec) -> None:
    """Raise an InputError if most of `sample` is in a script that `spec` cannot segment."""
    if spec.name not in BUILT_INS or sample.isascii():
        return
    letters = regex.sub(r"[^\p{L}\p{M}]+", "", sample[:: len(sample) // SAMPLE_CHARS + 1])
    counts = {lang: len(regex.findall(f"[{script}]", letters)) for lang, (_, script, _) in _SCRIPTS.items()}
    if spec.name == "sudachi" or counts["ja"] > KANA_SHARE * (counts["ja"] + counts["zh"]):
        counts["ja"] += counts.pop("zh")
    if spec.lang == "ko":  # Korean has spaces, so whoever names another tokenizer for it may have one.
        del counts["ko"]
    unreadable = {lang: count for lang, count in counts.items() if spec.name not in _SCRIPTS[lang][2]}
    if len(letters) >= MIN_LETTERS and sum(unreadable.values()) > len(letters) / 2:
        lang = max(unreadable, key=unreadable.__getitem__)
        raise InputError(
            f"The text is mostly {_SCRIPTS[lang][0]}, which the {spec.name} tokenizer of --lang {spec.lang} "
            f"cannot cut into words. Use --lang {lang}{' with its own tokenizer' * (lang == spec.lang)}."
        )
