"""Names with and without initials: "John F. Kennedy" and "John Kennedy", "Escherichia coli" and "E. coli"."""

from collections.abc import Iterator

import regex

from corpus_store.vocabulary import Shape

from .joining import Shortening
from .usage import Usage

SCORE = 0.8

_MIDDLE_INITIALS = regex.compile(r"(?<=^\p{Lu}\p{Ll}+)(?: \p{Lu}\.)+(?= \p{Lu}\p{Ll}\S+$)")


def initialled_names(usage: Usage) -> Iterator[Shortening]:
    """Pair each name with the same without its middle initials, and with its first word as an initial."""
    names = {text: term for text, term in usage.terms(Shape.CAPITAL).items() if " " in text}
    for text, full in names.items():
        first, _, rest = text.partition(" ")
        shorter = _MIDDLE_INITIALS.sub("", text) if "." in text else f"{first[0]}. {rest}"
        if shorter != text and first.istitle() and (short := names.get(shorter)):
            yield Shortening(short, full, float(usage.lexicon.counts[full]), SCORE)
