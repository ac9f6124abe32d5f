"""Changes of spelling that hardly alter the sound: "tumour" and "tumor", "centre" and "center"."""

import re
from collections.abc import Collection, Iterator

from ..hints import Hints

CHANGES = (
    (r"(?<=.)(.)\1(?=.)", r"\1"),
    (r"[ao](?=e.)|e(?=a.)|(?<=o)u(?=[^aeiou\n])", ""),
    (r"(?<=.)[sc](?=[aeiou])", "z"),
    (r"(?<=.)c(?=[eiyt])", "s"),
    (r"c(?=[tç])", ""),
    (r"c(?=.)", "k"),
    (r"(?<=.)y(?=.)", "i"),
    (r"ph", "f"),
    (r"([lr])e(?=s?\b)", r"e\1"),
)
"""A pattern and its replacement. One vowel for another is no such change: that inflects, as in "draw" and "drew"."""
HINTED = ""
"""What the changes that a cue file lists are called."""


def respellings(words: Collection[str], hints: Hints) -> Iterator[tuple[str, str, str]]:
    """Yield each of the words that one change makes into another, that other, and a name for the change."""
    text = "\n".join(["", *words, ""])
    listed = [(re.escape(old), new) for old, new in hints.spellings]
    for number, (pattern, replacement) in enumerate([*listed, *CHANGES]):
        for match in re.finditer(pattern, text):
            start, end = match.span()
            before, after = text[text.rfind("\n", 0, start) + 1 : start], text[end : text.find("\n", start)]
            new = match.expand(replacement) if match.lastindex else replacement
            if before + new + after in words:
                change = f"{match[0]}>{new} {'' if match.lastindex else after[:1]}"
                yield before + match[0] + after, before + new + after, HINTED if number < len(listed) else change
