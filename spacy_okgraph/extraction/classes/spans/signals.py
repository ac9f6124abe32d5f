"""Describe each candidate span as a possible member of each set."""

from functools import cached_property

import numpy as np

from corpus_store.vocabulary import Shape

from ....model.cues import AFTER
from ....model.rows import spread
from ..classifiers import Signals, best_rival
from .candidates import Candidates
from .tables import FORMS
from .tokens import HYPHEN, total
from .vocabulary import ANY, LOWER, UNKNOWN
from .words import NEIGHBOURS, WordSignals

MIN_PROMISE, SETS_TRIED = 0.14, 3
"""A span is judged only for the sets that its words and neighbours speak for most."""


class SpanSignals:
    """Chooses the pairs of a span and a set that are worth judging. Its arrays have an entry for each."""

    def __init__(self, words: WordSignals, candidates: Candidates, chances: np.ndarray, is_open: np.ndarray) -> None:
        """`chances` has a row for each candidate, and a column for each set."""
        self.words, self.tokens, self.tables = words, words.tokens, words.tables
        self._all, self._all_chances = candidates, chances.clip(min=0)
        contexts, promise = self._promise(candidates, self._all_chances)
        is_worth = (promise >= MIN_PROMISE) & (chances >= 0) & is_open
        if promise.shape[1] > SETS_TRIED:
            is_worth &= promise >= np.sort(promise, axis=1)[:, -SETS_TRIED, None]
        self.spans, self.sets = np.nonzero(is_worth)
        self.first, self.last, self.rows = candidates.take(self.spans)
        self._rough: Signals = {}
        for name, values in (("context", contexts), ("promise", promise), ("chance", self._all_chances)):
            self._rough |= {name: values[is_worth], f"{name} of a rival": best_rival(values)[is_worth]}

    def __call__(self) -> Signals:
        return self._rough | self._term() | self._ends() | self._inside() | self._form() | self._terms_around()

    def kinship(self) -> np.ndarray:
        """Tell how far the members of the corpus end, begin or are spelt as each span is, from 0 to 1."""
        head, other = self._by_head(self.first, self.last)
        words, is_phrase = self.words, self.last > self.first
        of_ends = np.maximum(words.column("head")[head, self.sets], words.column("other end")[other, self.sets])
        return np.asarray(np.maximum(of_ends * is_phrase, words.column("spelling")[head, self.sets]).clip(max=1))

    def _promise(self, candidates: Candidates, chances: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        tokens, words, (first, last, _) = self.tokens, self.words, candidates
        contexts = np.zeros(chances.shape, np.float32)
        for slots, near, side in ((words.slots[:2], first - 1, -1), (words.slots[2:], last + 1, 1)):
            contexts += slots[0, near] + slots[1, tokens.step(near, side)] / 2
        means = total(words.evidence, first, last) / total(tokens.is_edge, first, last).clip(min=1)[:, None]
        of_ends = words.evidence[self._by_head(first, last)[0]] + np.maximum(
            words.evidence[first], words.evidence[last]
        )
        is_name = tokens.is_name[first] & tokens.is_name[last]
        is_whole = is_name & ~tokens.is_name[first - 1] & ~tokens.is_name[last + 1]
        names = (1.0 * is_name + is_whole)[:, None] * (self.tables.forms[:, FORMS.index("capitals")] - 0.3)
        promise = np.maximum(np.sqrt(chances), (means + of_ends) / 3) + (chances == 1) + 0.04 * contexts + 0.2 * names
        return contexts, promise.astype(np.float32)

    def _term(self) -> Signals:
        """What is known about the whole span as a term, and what counts more if nothing is."""
        chances, is_new = self._rough["chance"], ~self.tables.is_judged[self.rows]
        head = self._by_head(self.first, self.last)[0]
        return {
            "log odds": np.log((chances + 0.002) / (1.01 - chances)) * ~is_new,
            "given": chances == 1,
            "new": is_new,
            "phrase": (self.rows != UNKNOWN) & (self.last > self.first),
            "likeness": self.tables.likeness[self.rows, self.sets],
            "repeats if new": np.log(self.tokens.repeats[head].clip(max=6)) * (self.tokens.rows[head] == UNKNOWN),
            **{f"{name} if new": self._rough[name] * is_new for name in ("context", "context of a rival")},
        }

    def _ends(self) -> Signals:
        """The words at both ends, and those beyond them."""
        head, other = self._by_head(self.first, self.last)
        past_head, past_other = self._by_head(self.first - 1, self.last + 1)
        is_phrase = (self.last > self.first)[:, None]
        places = {
            "head": (self.words.as_part, self.words.describe_parts(head, self.sets)),
            "other end": (self.words.as_part, self.words.describe_parts(other, self.sets) * is_phrase),
            "past head": (NEIGHBOURS, self.words.describe_neighbours(past_head, self.sets)),
            "past other end": (NEIGHBOURS, self.words.describe_neighbours(past_other, self.sets)),
        }
        signals = {
            f"{place}: {name}": column
            for place, (names, values) in places.items()
            for name, column in zip(names, values.T, strict=True)
        }
        slots = [self.words.slots[slot, at, self.sets] for slot, at in ((0, self.first - 1), (2, self.last + 1))]
        return signals | dict(zip(("slot past head", "slot past other end"), self._by_head(*slots), strict=True))

    def _inside(self) -> Signals:
        words, tokens, first, last = self.words, self.tokens, self.first, self.last
        modifiers = (first, last - 1) if self.tables.head_side == AFTER else (first + 1, last)
        inner = [words.habit("closes") * tokens.is_edge, words.habit("opens") * tokens.is_edge]
        inner.append((1 - words.habit("joins names")) * tokens.is_joining)
        signals = {
            "most evidence": self._greatest(words.evidence, first, last),
            "most missing": self._greatest((1 - words.evidence) * tokens.is_edge[:, None], first, last),
            "best word": self._greatest(words.column("chance"), first, last),
            "inner head": self._greatest(words.column("ends a member"), *modifiers),
            "inner head of a rival": self._greatest(words.column("ends a rival"), *modifiers),
        }
        for name, values in zip(("closes", "opens", "parts"), inner, strict=True):
            signals[f"inner word {name}"] = self._greatest(values[:, None], first + 1, last - 1)
        for name in ("evidence", "likeness", "spelling lift", "modifier"):
            sums = total(words.column(name) * tokens.is_edge[:, None], first, last)
            signals[f"mean {name}"] = sums[np.arange(len(first)), self.sets] / self._length
        return signals

    def _form(self) -> Signals:
        """Length, capitals and delimiters, by themselves and against the seeds'."""
        tokens, first, last, seeds = self.tokens, self.first, self.last, self._set_forms
        is_name, is_hyphen = tokens.is_name[first] & tokens.is_name[last], tokens.marks == HYPHEN
        adjacent = self.words.names_beside(first, last)
        is_whole, linked = is_name & (adjacent == 0), self.words.names_linked(first, last)
        past_head, past_other = (tokens.is_edge[at] for at in self._by_head(first - 1, last + 1))
        share = 0.02 + 0.96 * seeds["capitals"]
        has_case = ~tokens.is_unspaced[first] & ~tokens.is_careless[first] & (tokens.cases[last] != ANY)
        is_capital = (tokens.cases[first] != LOWER) | (tokens.cases[last] != LOWER)
        excess = (
            np.log(self._length) - seeds["tokens"],
            np.log1p(total(tokens.lengths, first, last)) - seeds["characters"],
        )
        touches = tokens.is_glued & ~tokens.is_unspaced & (tokens.is_edge | is_hyphen)
        as_names = {
            "name": is_name,
            "whole name": is_whole,
            "names beside": adjacent,
            "names linked": linked,
            "small ends": 2.0 - tokens.is_name[first] - tokens.is_name[last],
        }
        as_phrases = {"one word": first == last, "word past head": past_head, "word past other end": past_other}
        as_phrases["delimited"] = ~past_head & ~past_other
        return {
            **as_names,
            **as_phrases,
            **{f"{name} if seeds are names": values * seeds["capitals"] for name, values in as_names.items()},
            **{f"{name} if seeds are phrases": values * seeds["phrases"] for name, values in as_phrases.items()},
            **{f"excess of {n}": values for n, values in zip(("tokens", "characters"), excess, strict=True)},
            **{f"distance in {n}": abs(values) for n, values in zip(("tokens", "characters"), excess, strict=True)},
            "seeds are names": seeds["capitals"],
            "new whole name": is_whole * ~self.tables.is_judged[self.rows] * seeds["capitals"],
            "evidence if whole name": is_whole * self._rough["promise"],
            "evidence if delimited": as_phrases["delimited"] * self._rough["promise"],
            "case fits": np.where(has_case, np.log(np.where(is_capital, share, 1 - share)), -0.3),
            "opens with number": (tokens.shapes[first] == Shape.NUMBER) * seeds["numbers"],
            "follows number": (tokens.shapes[first - 1] == Shape.NUMBER) * seeds["numbers"],
            "length": np.log(self._length),
            "names": total(tokens.is_name, first, last) / self._length,
            "joining words": total(tokens.is_joining, first, last),
            "frequent words": total(tokens.is_function & ~tokens.is_joining, first, last).clip(max=3),
            "marks": total(tokens.is_mark & ~is_hyphen, first, last).clip(max=3),
            "hyphens": total(is_hyphen, first, last).clip(max=3),
            "touches before": tokens.is_glued[first]
            & ~tokens.is_unspaced[first]
            & (tokens.is_edge | is_hyphen)[first - 1],
            "touches after": touches[last + 1] & ~tokens.is_unspaced[last],
        }

    def _terms_around(self) -> Signals:
        """Known terms that cross the span's ends, share them, or are listed with it."""
        tokens, first, last, sets = self.tokens, self.first, self.last, self.sets
        is_known = self._all.rows != UNKNOWN
        known, chances = self._all.take(is_known), self._all_chances[is_known]
        owners, gaps = spread(known.first, known.last - known.first)  # Gap i lies between words i and i + 1.
        bridged, starts, ends = (
            _greatest_at(len(tokens), *cells)
            for cells in ((gaps, chances[owners]), (known.first, chances), (known.last, chances))
        )
        is_bridged = np.bincount(gaps, minlength=len(tokens)) > 0
        head, other = self._by_head(first - 1, last)
        shared = self._by_head(starts[first, sets], ends[last, sets])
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

    @cached_property
    def _set_forms(self) -> Signals:
        return dict(zip(FORMS, self.tables.forms[self.sets].T, strict=True))

    @cached_property
    def _length(self) -> np.ndarray:
        return total(self.tokens.is_edge, self.first, self.last).clip(min=1)

    def _by_head(self, before: np.ndarray, after: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Order the two sides so that the head's comes first."""
        return (after, before) if self.tables.head_side == AFTER else (before, after)

    def _greatest(self, values: np.ndarray, first: np.ndarray, last: np.ndarray) -> np.ndarray:
        """Return the greatest value of the words in each range, or 0. `values` is (words, sets) or (words, 1)."""
        greatest, columns = np.zeros(len(first), np.float32), self.sets.clip(max=values.shape[1] - 1)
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
