"""How components of one kind share a place in a Doc.

Each leaves its signature there. One that finds only its own replaces what it wrote before. One that finds
another's adds to what is there, and of two equal finds the one with the higher score stays.
"""

import zlib
from collections.abc import Callable, Hashable, Iterable, Sequence
from operator import itemgetter
from typing import Any, TypeVar

from spacy.tokens import Doc

Find = TypeVar("Find")


def signature_of(name: str, labels: Iterable[str] = ()) -> int:
    """Tell components apart, though those of two pipelines may have one name."""
    return zlib.crc32("\n".join([name, *labels]).encode(errors="replace"))


def sign(notes: dict[Any, Any], key: Hashable, signature: int) -> bool:
    """Add a signature to those in `notes[key]`, and return whether another is among them."""
    signatures = notes[key] = sorted({*notes.get(key, ()), signature})
    return len(signatures) > 1


def sign_extension(doc: Doc, extension: str, signature: int) -> bool:
    """As `sign`, for what is written to an extension attribute."""
    return sign(doc.user_data, ("._.", f"{extension}_signatures", None, None), signature)


def best_of_each(
    finds: Iterable[Find], identity: Callable[[Find], Hashable], score: Callable[[Find], float]
) -> list[Find]:
    """Keep the best find of each identity, in the place of the first."""
    best: dict[Hashable, Find] = {}
    for find in finds:
        key = identity(find)
        best[key] = max(best.get(key, find), find, key=score)
    return list(best.values())


def merge_rankings(earlier: Sequence[Sequence[Any]] | None, later: Sequence[Sequence[Any]]) -> list[Sequence[Any]]:
    """Join two lists of `[name, score]`, best first."""
    name, score = itemgetter(0), itemgetter(1)
    return sorted(best_of_each([*(earlier or ()), *later], name, score), key=score, reverse=True)
