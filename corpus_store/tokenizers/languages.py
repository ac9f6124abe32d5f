"""Language codes, and what spaCy knows of each language."""

from typing import Any


def spacy_defaults(lang: str) -> Any:
    """Return spaCy's data for `lang`, or its multi-language data if it has none."""
    from spacy.util import get_lang_class

    try:
        return get_lang_class(lang).Defaults
    except ImportError:
        return get_lang_class("xx").Defaults
