"""How a token is written."""

from enum import IntEnum

JOINERS = frozenset("-‐‑–·‧•・=＝་")
"""Marks that may stand inside a phrase if they touch both neighbours."""


class Shape(IntEnum):
    """How a token or a term is written. The last three are words."""

    PUNCTUATION = 0
    NUMBER = 1
    LOWER = 2
    CAPITAL = 3
    CASELESS = 4


def shape_of(text: str) -> Shape:
    if text.islower():
        return Shape.NUMBER if text[0].isdigit() else Shape.LOWER
    if text != text.lower():
        return Shape.CAPITAL
    if any(map(str.isalpha, text)):
        return Shape.NUMBER if text[0].isdigit() else Shape.CASELESS
    return Shape.NUMBER if any(map(str.isalnum, text)) else Shape.PUNCTUATION
