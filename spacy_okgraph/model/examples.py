"""From what a user types to what the corpus has."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from corpus_store.blocks import BOUNDARY
from corpus_store.normalize import term_key

from .concordance import MARGIN
from .induction import surroundings, unit
from .model import Model
from .rows import spread

Tokenize = Callable[[str], list[tuple[int, int]]]

INDUCTION_MENTIONS = 200
RELIABLE_MENTIONS = 6
PRIOR_WEIGHT = 0.03
"""What a reading gains, in cosine with the other seeds, by being e times as likely."""
LOWER_CASE_BONUS, CASED_BONUS = 40, 2000
"""How much likelier a reading is if it was typed exactly so. Lower case may be mere haste, so a rare reading gains less."""


@dataclass(frozen=True, eq=False)
class Example:
    """A seed, a counter-example or any other term that a query is about."""

    text: str
    term: int
    """Its id, or `BOUNDARY` for a phrase that occurs in the corpus but was not mined."""
    vector: np.ndarray
    first: np.ndarray
    last: np.ndarray
    """Where each of its mentions starts and ends."""

    @property
    def reliability(self) -> float:
        """How far the vector can be trusted, from 0 to 1."""
        return len(self.first) / (len(self.first) + RELIABLE_MENTIONS)

    @classmethod
    def of(cls, model: Model, term: int) -> "Example":
        """Return the example for a term id."""
        start, end = model.concordance.offsets[term : term + 2]
        positions = model.concordance.positions[start:end].astype(np.int64)
        return cls.at(model, model.lexicon.texts[term], int(term), positions, positions)

    @classmethod
    def at(cls, model: Model, text: str, term: int, first: np.ndarray, last: np.ndarray) -> "Example":
        if 0 < term < len(model.space) or not len(first):
            return cls(text, term, model.vectors_of(np.array(term)), first, last)
        some = slice(None, None, 1 + len(first) // INDUCTION_MENTIONS)
        around = surroundings(
            model.concordance, model.space, np.zeros(len(first[some]), int), first[some], last[some]
        )
        listed = model.vectors_of(model.partners[term][0]).sum(axis=0)
        return cls(text, term, unit(unit(around[0] @ model.induction) + unit(listed)), first, last)


def mentions_of(examples: Sequence[Example], limit: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return up to `limit` evenly spread mentions of each example: its index, and their starts and ends."""
    sizes = np.array([len(example.first) for example in examples], np.int64)
    owners, cells = spread(np.cumsum(sizes) - sizes, sizes, limit)
    first, last = (
        np.concatenate([np.zeros(0, np.int64), *(getattr(e, end) for e in examples)])
        for end in ("first", "last")
    )
    return owners, first[cells], last[cells]


def terms_of(examples: Sequence[Example]) -> np.ndarray:
    return np.array([example.term for example in examples], np.int64)


def find_readings(model: Model, text: str, tokenize: Tokenize) -> list[Example]:
    """Return what `text` may mean. Only text that is no term of the lexicon is tokenized."""
    lexicon = model.lexicon
    terms = [term for term in lexicon.readings(text) if lexicon.counts[term]]
    if terms:
        return [Example.of(model, term) for term in terms]
    first, last = _find_run(model, text, tokenize(text))
    if not len(first):
        first = last = _find_inside_phrases(model, text)
    return [Example.at(model, " ".join(text.split()), BOUNDARY, first, last)] if len(first) else []


def choose_readings(
    model: Model,
    typed: Sequence[str],
    options: Sequence[Sequence[Example]],
    context: np.ndarray | float = 0.0,
) -> list[Example]:
    """Pick for each typed seed the reading that is likely and fits the others, and the `context` vector."""
    priors = [
        np.log([len(e.first) * _bonus(model, text, e) for e in found])
        for text, found in zip(typed, options, strict=True)
    ]
    vectors = [np.array([example.vector for example in found]) for found in options]
    weighted = [np.array([example.vector * example.reliability for example in found]) for found in options]
    current = [
        np.average(rows, axis=0, weights=np.exp(prior / 2))
        for rows, prior in zip(weighted, priors, strict=True)
    ]
    chosen = [0] * len(options)
    for _ in range(2):
        total = np.sum(current, axis=0) + context
        for index, rows in enumerate(vectors):
            others = total - current[index]
            others = others / max(1.0, float(np.linalg.norm(others)))
            chosen[index] = int(np.argmax(rows @ others + PRIOR_WEIGHT * priors[index]))
        current = [rows[choice] for rows, choice in zip(weighted, chosen, strict=True)]
    return [found[choice] for found, choice in zip(options, chosen, strict=True)]


def _bonus(model: Model, typed: str, example: Example) -> int:
    typed = " ".join(typed.split())
    if typed not in model.lexicon.forms(example.term) or typed.islower() != example.text.islower():
        return 1
    return min(LOWER_CASE_BONUS, len(example.first)) if typed.islower() else CASED_BONUS


def _find_run(model: Model, text: str, spans: list[tuple[int, int]]) -> tuple[np.ndarray, np.ndarray]:
    """Find where the corpus has the tokens of `text` in a row, however it groups them into terms."""
    lexicon, concordance, size = model.lexicon, model.concordance, len(spans)
    nowhere = np.zeros(0, np.int64)
    if not 1 < size < MARGIN:
        return nowhere, nowhere
    pieces = {
        (start, end): np.array(terms)
        for start in range(size)
        for end in range(start + 1, size + 1)
        if (terms := lexicon.readings(text[spans[start][0] : spans[end - 1][1]]))
    }
    if not all(any(start <= token < end for start, end in pieces) for token in range(size)):
        return nowhere, nowhere
    covers = [
        [terms for (start, end), terms in pieces.items() if start <= token < end] for token in range(size)
    ]
    rarest = min((np.concatenate(cover) for cover in covers), key=lambda terms: lexicon.counts[terms].sum())
    starts = np.unique(concordance.mentions(rarest)[1][:, None] - np.arange(size))
    runs: dict[int, list[np.ndarray]] = {
        0: [np.column_stack([starts, starts])]
    }  # (start, next position) by tokens read
    for (start, end), terms in pieces.items():
        for run in runs.get(start, []):
            if len(run := run[np.isin(concordance.sequence[run[:, 1]], terms)]):
                runs.setdefault(end, []).append(run + np.array([0, 1]))
    found = np.unique(np.concatenate([np.zeros((0, 2), np.int64), *runs.get(size, [])]), axis=0)
    return found[:, 0], found[:, 1] - 1


def _find_inside_phrases(model: Model, text: str) -> np.ndarray:
    """Return the positions of the phrases that hold `text`, as "New Zealand" holds "Zealand"."""
    import regex

    from corpus_store.normalize import UNSPACED_SCRIPTS

    words = term_key(text).split()
    if not words:
        return np.zeros(0, np.int64)
    letter = rf"[\w--[{UNSPACED_SCRIPTS}]]"
    pattern = regex.compile(rf"(?iV1)(?<!{letter}){' '.join(map(regex.escape, words))}(?!{letter})")
    phrases = np.flatnonzero(model.edges[:, 0])
    texts = model.lexicon.texts.head(int(phrases.max(initial=0)) + 1)
    holders = np.array(
        [
            term
            for term in phrases.tolist()
            if words[0] in texts[term].lower() and pattern.search(texts[term])
        ],
        np.int64,
    )
    return np.sort(model.concordance.mentions(holders)[1])
