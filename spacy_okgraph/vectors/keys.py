"""How a term is written in a word2vec file, where a space ends the key."""

import re
from urllib.parse import quote

_RESERVED = re.compile(r"_|[^\S ]|%(?=[0-9A-Fa-f]{2})")


def vector_key(text: str) -> str:
    """Write spaces as underscores, and percent-encode what would make two terms alike or break a line."""
    escaped = _RESERVED.sub(lambda match: "%5F" if match[0] == "_" else quote(match[0]), text)
    return escaped.replace(" ", "_")
