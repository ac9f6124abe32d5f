"""From what a user types to what the corpus has."""

import re
from collections.abc import Callable, Sequence

import numpy as np

from corpus_store.blocks import BOUNDARY
from corpus_store.normalize import is_unspaced, term_key

from .concordance import MARGIN
from .examples import Example
from .model import Model

Tokenize = Callable[[str], list[tuple[int, int]]]

PRIOR_WEIGHT = 0.03
"""What a reading gains, in cosine with the other seeds, by being e times as likely."""
LOWER_CASE_BONUS, CASED_BONUS = 40, 2000
"""How much likelier a reading is if it was typed exactly so. Lower case may be mere haste."""


def find_readings(model: Model, text: str, tokenize: Tokenize) -> list[Example]:
    """Return what `text` may mean. Only text that is no term of the lexicon is tokenized."""
    lexicon = model.lexicon
    terms = [term for term in lexicon.readings(text) if lexicon.counts[term]]
    if terms:
        return [Example.of(model, term) for term in terms]
    first, last = _find_run(model, text, tokenize(text))
    if not len(first):
        first = last = _find_inside_phrases(model, text)
    if not len(first):
        return [Example.of(model, term) for term in lexicon.other_inflections(text) if lexicon.counts[term]]
    return [Example.at(model, " ".join(text.split()), BOUNDARY, first, last)]


def choose_readings(
    model: Model,
    typed: Sequence[str],
    options: Sequence[Sequence[Example]],
    context: np.ndarray | float = 0.0,
) -> list[Example]:
    """Pick for each typed seed the reading that is likely and fits the others, and the `context` vector."""
    if all(len(found) == 1 for found in options):
        return [example for (example,) in options]
    priors = [
        np.log([len(e.first) * _bonus(model, text, e) for e in found])
        for text, found in zip(typed, options, strict=True)
    ]
    weighted = [np.array([example.vector * example.reliability for example in found]) for found in options]
    current = [np.exp(prior / 2) @ rows / np.exp(prior / 2).sum() for rows, prior in zip(weighted, priors, strict=True)]
    chosen = [0] * len(options)
    for _ in range(2):
        total = np.sum(current, axis=0) + context
        for index, rows in enumerate(weighted):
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
    if not 1 < size < MARGIN:
        return np.zeros(0, np.int64), np.zeros(0, np.int64)
    pieces = {
        (start, end): np.array(lexicon.readings(text[spans[start][0] : spans[end - 1][1]]), np.int64)
        for start in range(size)
        for end in range(start + 1, size + 1)
    }
    covers = [np.concatenate([pieces[a, b] for a, b in pieces if a <= token < b]) for token in range(size)]
    rarest = min(covers, key=lambda terms: lexicon.counts[terms].sum())
    starts = np.unique(concordance.mentions(rarest)[1][:, None] - np.arange(size))
    # For each number of tokens read, the runs that got so far: their start and their next position.
    runs = [np.column_stack([starts, starts]), *[np.zeros((0, 2), np.int64)] * size]
    for (start, end), terms in pieces.items():
        going_on = runs[start][np.isin(concordance.sequence[runs[start][:, 1]], terms)]
        runs[end] = np.concatenate([runs[end], going_on + np.array([0, 1])])
    first, following = np.unique(runs[size], axis=0).T
    return first, following - 1


def _find_inside_phrases(model: Model, text: str) -> np.ndarray:
    """Return the positions of the phrases that hold `text`, as "New Zealand" holds "Zealand"."""
    key, edge = term_key(text), "" if is_unspaced(text) else r"(?:^|$|[\s\-‐–·'’])"
    pattern = re.compile(edge + re.escape(key) + edge)
    phrases = np.flatnonzero(model.edges[:, 0]).tolist()
    texts = model.lexicon.texts.head(max(phrases, default=0) + 1)
    holders = [term for term in phrases if key in (lowered := texts[term].lower()) and pattern.search(lowered)]
    return np.sort(model.concordance.mentions(np.array(holders, np.int64))[1])
