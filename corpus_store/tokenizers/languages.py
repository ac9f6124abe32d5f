"""Language codes, and what spaCy knows of each language."""

import re
from typing import Any

from ..errors import InputError

ANY_LANGUAGE = "xx"
"""spaCy's code for text in any language. ISO 639 lacks it."""

_LANGUAGE_TAG = re.compile(r"([a-z]{2,3})(?:[-_.][a-z0-9]{1,8})*")
_ALIASES = {"no": "nb", "cmn": "zh", "fil": "tl", "und": ANY_LANGUAGE}


def language_code(tag: str) -> str:
    """Return the shortest ISO 639 code for the language of a tag such as "pt_BR" or "deu"."""
    from langcodes import Language, tag_is_valid

    match = _LANGUAGE_TAG.fullmatch(tag.strip().lower())
    code = match[1] if match else ""
    if code != ANY_LANGUAGE and not tag_is_valid(code):
        raise InputError(f"{tag!r} is not a language code. {_advice(code)}")
    code = Language.get(code).language or code
    return _ALIASES.get(code, code)


def spacy_defaults(lang: str) -> Any:
    """Return spaCy's data for `lang`, or its multi-language data if it has none."""
    from spacy.util import get_lang_class

    try:
        return get_lang_class(lang).Defaults
    except ImportError:
        return get_lang_class(ANY_LANGUAGE).Defaults


def _advice(code: str) -> str:
    """Say what to write instead. The usual mistake is a country's code."""
    from langcodes import Language
    from langcodes.data_dicts import LIKELY_SUBTAGS

    if likely := LIKELY_SUBTAGS.get(f"und-{code.upper()}"):
        return f"It is a country's. Did you mean {Language.get(likely).language!r}?"
    return "Use an ISO 639 code, such as en, pt or zh."
