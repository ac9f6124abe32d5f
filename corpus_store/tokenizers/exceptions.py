"""A language's abbreviations and contractions, from spaCy's tokenizer exceptions."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

_HYPHENATED = re.compile(r"\w[-‐‑]|[-‐‑]\w")
_TWO_LETTERS = re.compile(r"[^\W\d_].*[^\W\d_]|\d[^\W\d_]")


class Exceptions:
    """Cuts anew each run of tokens that spells an exception. `cut` is how text is cut without them."""

    def __init__(self, rules: Mapping[str, Sequence[Mapping[Any, str]]], cut: Callable[[str], list[str]]) -> None:
        from spacy.attrs import ORTH
        from spacy.lang.tokenizer_exceptions import BASE_EXCEPTIONS

        self._pieces: dict[tuple[str, ...], list[str]] = {}
        for text in rules.keys() - BASE_EXCEPTIONS.keys():  # Those are mostly emoticons, such as the "8)" of "(8)".
            pieces = [token[ORTH] for token in rules[text]]
            if _is_wanted(text, pieces) and (tokens := cut(text)) != pieces:
                self._pieces[tuple(tokens)] = pieces
        self._first_tokens = {tokens[0] for tokens in self._pieces}
        self._most_tokens = max(map(len, self._pieces), default=0)

    def apply(self, tokens: Sequence[str]) -> Sequence[str]:
        """Return the tokens of a chunk with its exceptions applied, the longest first."""
        if self._first_tokens.isdisjoint(tokens):
            return tokens
        result: list[str] = []
        start = 0
        while start < len(tokens):
            pieces, start = self._next_pieces(tokens, start)
            result += pieces
        return result

    def _next_pieces(self, tokens: Sequence[str], start: int) -> tuple[Sequence[str], int]:
        """Return what the tokens from `start` become, and where they end."""
        if tokens[start] in self._first_tokens:
            for end in range(min(len(tokens), start + self._most_tokens), start, -1):
                if pieces := self._pieces.get(tuple(tokens[start:end])):
                    return pieces, end
        return [tokens[start]], start + 1


def _is_wanted(text: str, pieces: list[str]) -> bool:
    """Hyphens, initials and ordinals follow the common rules, and "id" is a word rather than "I'd"."""
    loses_a_letter = text.isalpha() and min(map(len, pieces)) == 1
    return bool(_TWO_LETTERS.search(text)) and not _HYPHENATED.search(text) and not loses_a_letter
