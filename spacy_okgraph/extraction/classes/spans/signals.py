"""Describe each span of a shortlist as a possible member of its set."""

import numpy as np

from ....model.cues import AFTER
from ....model.rows import spread
from ..classifiers import Signals
from .form import form_signals
from .shortlist import Shortlist
from .tokens import total
from .vocabulary import UNKNOWN
from .words import NEIGHBOURS


def span_signals(spans: Shortlist) -> Signals:
    return spans.rough | _term(spans) | _ends(spans) | _inside(spans) | form_signals(spans) | _terms_around(spans)


def _term(spans: Shortlist) -> Signals:
    """What is known about the whole span as a term, and what counts more if nothing is."""
    chances, is_new = spans.rough["chance"], ~spans.tables.is_judged[spans.rows]
    head = spans.by_head(spans.first, spans.last)[0]
    return {
        "log odds": np.log((chances + 0.002) / (1.01 - chances)) * ~is_new,
        "given": chances == 1,
        "new": is_new,
        "phrase": (spans.rows != UNKNOWN) & (spans.last > spans.first),
        "likeness": spans.tables.likeness[spans.rows, spans.sets],
        "repeats if new": np.log(spans.tokens.repeats[head].clip(max=6)) * (spans.tokens.rows[head] == UNKNOWN),
        **{f"{name} if new": spans.rough[name] * is_new for name in ("context", "context of a rival")},
    }


def _ends(spans: Shortlist) -> Signals:
    """The words at both ends, and those beyond them."""
    head, other = spans.by_head(spans.first, spans.last)
    past_head, past_other = spans.by_head(spans.first - 1, spans.last + 1)
    is_phrase = (spans.last > spans.first)[:, None]
    places = {
        "head": (spans.words.as_part, spans.words.describe_parts(head, spans.sets)),
        "other end": (spans.words.as_part, spans.words.describe_parts(other, spans.sets) * is_phrase),
        "past head": (NEIGHBOURS, spans.words.describe_neighbours(past_head, spans.sets)),
        "past other end": (NEIGHBOURS, spans.words.describe_neighbours(past_other, spans.sets)),
    }
    signals = {
        f"{place}: {name}": column
        for place, (names, values) in places.items()
        for name, column in zip(names, values.T, strict=True)
    }
    slots = [spans.words.slots[slot, at, spans.sets] for slot, at in ((0, spans.first - 1), (2, spans.last + 1))]
    return signals | dict(zip(("slot past head", "slot past other end"), spans.by_head(*slots), strict=True))


def _inside(spans: Shortlist) -> Signals:
    words, tokens, first, last = spans.words, spans.tokens, spans.first, spans.last
    modifiers = (first, last - 1) if spans.tables.head_side == AFTER else (first + 1, last)
    inner = [words.habit("closes") * tokens.is_edge, words.habit("opens") * tokens.is_edge]
    inner.append((1 - words.habit("joins names")) * tokens.is_joining)
    signals = {
        "most evidence": _greatest(spans, words.evidence, first, last),
        "most missing": _greatest(spans, (1 - words.evidence) * tokens.is_edge[:, None], first, last),
        "best word": _greatest(spans, words.column("chance"), first, last),
        "inner head": _greatest(spans, words.column("ends a member"), *modifiers),
        "inner head of a rival": _greatest(spans, words.column("ends a rival"), *modifiers),
    }
    for name, values in zip(("closes", "opens", "parts"), inner, strict=True):
        signals[f"inner word {name}"] = _greatest(spans, values[:, None], first + 1, last - 1)
    for name in ("evidence", "likeness", "spelling lift", "modifier"):
        sums = total(words.column(name) * tokens.is_edge[:, None], first, last)
        signals[f"mean {name}"] = sums[np.arange(len(first)), spans.sets] / spans.length
    return signals


def _terms_around(spans: Shortlist) -> Signals:
    """Known terms that cross the span's ends, share them, or are listed with it."""
    tokens, first, last, sets = spans.tokens, spans.first, spans.last, spans.sets
    is_known = spans.all.rows != UNKNOWN
    known, chances = spans.all.take(is_known), spans.all_chances[is_known]
    owners, gaps = spread(known.first, known.last - known.first)  # Gap i lies between words i and i + 1.
    bridged, starts, ends = (
        _greatest_at(len(tokens), *cells)
        for cells in ((gaps, chances[owners]), (known.first, chances), (known.last, chances))
    )
    is_bridged = np.bincount(gaps, minlength=len(tokens)) > 0
    head, other = spans.by_head(first - 1, last)
    shared = spans.by_head(starts[first, sets], ends[last, sets])
    before, after = tokens.step(first - 1, -1), tokens.step(last + 1, 1)
    return {
        "member past head": np.sqrt(bridged[head, sets]),
        "member past other end": np.sqrt(bridged[other, sets]),
        "term past head": is_bridged[head],
        "term past other end": is_bridged[other],
        "held by terms": total(is_bridged, first, last - 1) / (last - first).clip(min=1),
        "member at head": shared[0],
        "member at other end": shared[1],
        "listed": ends[before, sets] * ~tokens.is_edge[first - 1] + starts[after, sets] * ~tokens.is_edge[last + 1],
    }


def _greatest(spans: Shortlist, values: np.ndarray, first: np.ndarray, last: np.ndarray) -> np.ndarray:
    """Return the greatest value of the words in each range, or 0. `values` is (words, sets) or (words, 1)."""
    greatest, columns = np.zeros(len(first), np.float32), spans.sets.clip(max=values.shape[1] - 1)
    active, step = np.flatnonzero(first <= last), 0
    while len(active):
        greatest[active] = np.maximum(greatest[active], values[first[active] + step, columns[active]])
        step += 1
        active = active[first[active] + step <= last[active]]
    return greatest


def _greatest_at(size: int, places: np.ndarray, values: np.ndarray) -> np.ndarray:
    greatest = np.zeros((values.shape[1], size), np.float32)
    for column, some in zip(greatest, values.T, strict=True):
        np.maximum.at(column, places, some)
    return greatest.T
