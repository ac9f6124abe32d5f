"""Names that writers shorten once they have given them in full: "Ada Lovelace", "Chrysler Corp".

The sign of it is that the short name mostly stands in passages where the full one came before. Added words that
show this for many names, as "Corp" does, leave a thing the same, and a name with one of them has less to prove.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from corpus_store.normalize import is_unspaced
from corpus_store.vocabulary import Shape

from .joining import Shortening
from .usage import Usage, as_pairs

MIN_COVER, MIN_NEUTRAL_COVER = 0.55, 0.2
"""The share of a short name's passages that the full name must come before it in, beyond chance."""
MIN_NEUTRAL_NAMES, MIN_NEUTRAL_SHARE = 3, 0.3
"""An addition is neutral if so many names, and this share of all that have it, are shortened by dropping it."""
ALIKE = 0.6
"""The cosine from which, in a script without capitals, a term is used alike with an ending and without."""
MAX_RATIO = 3
"""A name of several words is the same with a neutral addition, unless it is so many times as frequent without."""

_BREAK = re.compile(r"[ ・·＝]")
_NAME_DOTS = frozenset("・·＝")


class _Cut(NamedTuple):
    full: int
    short: int
    addition: str
    """The full name, with "…" in the place of the short one."""


def shortened_names(usage: Usage, edges: np.ndarray) -> Iterator[Shortening]:
    """Pair names with those of their beginnings and ends that stand for them."""
    cuts = list(_cuts(usage, edges))
    pairs = as_pairs((cut.full, cut.short) for cut in cuts)
    overlap, cosines = usage.overlap(pairs, alone=True), usage.cosines(pairs)
    cover = (overlap.in_order / overlap.second.clip(min=1) - overlap.by_chance) / (1 - overlap.by_chance).clip(min=0.01)
    is_cased = usage.lexicon.names[pairs[:, 1]]
    is_dotted = np.array([not _NAME_DOTS.isdisjoint(cut.addition) for cut in cuts], bool)
    is_long = np.array([" " in usage.texts[cut.short] for cut in cuts], bool)
    is_listed = usage.are_listed(pairs)
    is_covered = (cover >= MIN_COVER) & ~is_listed
    is_suffixed = np.array([cut.addition.startswith("…") for cut in cuts], bool)
    is_alike = is_suffixed & (cosines >= ALIKE) & ~is_listed
    is_neutral = _are_neutral(cuts, np.where(is_cased, is_covered, is_alike), overlap.second > 0)
    is_plausible = (cover >= MIN_NEUTRAL_COVER) | is_long & (overlap.second <= MAX_RATIO * overlap.first)
    is_same = np.where(
        is_cased,
        is_covered | is_neutral & is_plausible & ~is_listed,
        is_covered & is_dotted | is_neutral & is_alike,
    )
    scores = 0.5 + 0.5 * np.maximum(cover, cosines).clip(0, 1)
    for index in np.flatnonzero(is_same & (overlap.second > 0)).tolist():
        yield Shortening(cuts[index].short, cuts[index].full, 0.5 + overlap.in_order[index], scores[index])


def _are_neutral(cuts: list[_Cut], is_same: np.ndarray, is_tried: np.ndarray) -> np.ndarray:
    """Whether each cut's addition leaves many of the names that have it the same."""
    numbers: dict[str, int] = {}
    additions = np.array([numbers.setdefault(cut.addition, len(numbers)) for cut in cuts], np.int64)
    same, tried = (np.bincount(additions, marks)[additions] for marks in (is_same, is_tried))
    return np.asarray((same >= MIN_NEUTRAL_NAMES) & (same >= MIN_NEUTRAL_SHARE * tried))


def _cuts(usage: Usage, edges: np.ndarray) -> Iterator[_Cut]:
    """Yield each way to get one name by dropping the beginning or the end of another."""
    names = usage.terms(Shape.CAPITAL) | usage.terms(Shape.CASELESS)
    is_phrase = (edges[:, 0] > 0).tolist()
    for text, full in names.items():
        if not is_phrase[full]:
            continue
        places = [found.span() for found in _BREAK.finditer(text)]
        if is_unspaced(text):
            first, last = (len(usage.texts[edge]) for edge in edges[full].tolist())
            places += [(first, first), (len(text) - last, len(text) - last)]
        if not places or text[0].islower() or text.split()[-1].islower():
            continue
        pieces = {text[:end]: f"…{text[end:]}" for end, _ in places} | {text[at:]: f"{text[:at]}…" for _, at in places}
        for piece, addition in pieces.items():
            if len(piece) > 1 and (short := names.get(piece, full)) != full:
                yield _Cut(full, short, addition)
