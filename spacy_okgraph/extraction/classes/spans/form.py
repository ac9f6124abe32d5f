"""The length, capitals and delimiters of spans, by themselves and against those of the seeds."""

import numpy as np

from corpus_store.vocabulary import Shape

from ..classifiers import Signals
from .shortlist import Shortlist
from .tokens import HYPHEN, total
from .vocabulary import ANY, LOWER

MISCASED = 0.02
"""How often a member is written in a case that no seed has."""
CASELESS_FIT = -0.3
"""What stands for the log of that chance where capitals say nothing."""


def form_signals(spans: Shortlist) -> Signals:
    return _as_name(spans) | _as_phrase(spans) | _size(spans) | _contents(spans)


def _as_name(spans: Shortlist) -> Signals:
    tokens, first, last, capitals = spans.tokens, spans.first, spans.last, spans.set_forms["capitals"]
    is_name, adjacent = tokens.is_name[first] & tokens.is_name[last], spans.words.names_beside(first, last)
    is_whole = is_name & (adjacent == 0)
    signals = {
        "name": is_name,
        "whole name": is_whole,
        "names beside": adjacent,
        "names linked": spans.words.names_linked(first, last),
        "small ends": 2.0 - tokens.is_name[first] - tokens.is_name[last],
    }
    has_case = ~tokens.is_unspaced[first] & ~tokens.is_careless[first] & (tokens.cases[last] != ANY)
    is_capital = (tokens.cases[first] != LOWER) | (tokens.cases[last] != LOWER)
    fits = MISCASED + (1 - 2 * MISCASED) * np.where(is_capital, capitals, 1 - capitals)
    return {
        **signals,
        **{f"{name} if seeds are names": values * capitals for name, values in signals.items()},
        "seeds are names": capitals,
        "new whole name": is_whole * ~spans.tables.is_judged[spans.rows] * capitals,
        "evidence if whole name": is_whole * spans.rough["promise"],
        "case fits": np.where(has_case, np.log(fits), CASELESS_FIT),
        "names": total(tokens.is_name, first, last) / spans.length,
    }


def _as_phrase(spans: Shortlist) -> Signals:
    tokens, first, last = spans.tokens, spans.first, spans.last
    past_head, past_other = (tokens.is_edge[at] for at in spans.by_head(first - 1, last + 1))
    signals = {
        "one word": first == last,
        "word past head": past_head,
        "word past other end": past_other,
        "delimited": ~past_head & ~past_other,
    }
    binds, is_glued = tokens.is_edge | (tokens.marks == HYPHEN), tokens.is_glued & ~tokens.is_unspaced
    return {
        **signals,
        **{f"{name} if seeds are phrases": values * spans.set_forms["phrases"] for name, values in signals.items()},
        "evidence if delimited": signals["delimited"] * spans.rough["promise"],
        "touches before": is_glued[first] & binds[first - 1],
        "touches after": is_glued[last + 1] & binds[last + 1] & ~tokens.is_unspaced[last],
    }


def _size(spans: Shortlist) -> Signals:
    sizes = {
        "tokens": np.log(spans.length),
        "characters": np.log1p(total(spans.tokens.lengths, spans.first, spans.last)),
    }
    signals = {"length": sizes["tokens"]}
    for unit, size in sizes.items():
        excess = size - spans.set_forms[unit]
        signals |= {f"excess of {unit}": excess, f"distance in {unit}": abs(excess)}
    return signals


def _contents(spans: Shortlist) -> Signals:
    tokens, first, last = spans.tokens, spans.first, spans.last
    is_hyphen, is_number = tokens.marks == HYPHEN, tokens.shapes == Shape.NUMBER
    return {
        "opens with number": is_number[first] * spans.set_forms["numbers"],
        "follows number": is_number[first - 1] * spans.set_forms["numbers"],
        "joining words": total(tokens.is_joining, first, last),
        "frequent words": total(tokens.is_function & ~tokens.is_joining, first, last).clip(max=3),
        "marks": total(tokens.is_mark & ~is_hyphen, first, last).clip(max=3),
        "hyphens": total(is_hyphen, first, last).clip(max=3),
    }
