"""From what a user types to what the corpus has."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from corpus_store.blocks import BOUNDARY

from .concordance import MARGIN
from .examples import Example
from .lexicon import Lexicon
from .model import Model

Tokenize = Callable[[str], list[tuple[int, int]]]

PRIOR_WEIGHT = 0.03
"""What a reading gains, in cosine with the other seeds, by being e times as likely."""
LOWER_CASE_BONUS, CASED_BONUS = 40, 2000
"""How much likelier a reading is if it was typed exactly so. Lower case may be mere haste."""


def find_readings(model: Model, text: str, tokenize: Tokenize) -> list[Example]:
    """Return what `text` may mean. Only text that is no term of the lexicon is tokenized."""
    lexicon = model.lexicon
    terms = lexicon.readings(text)
    terms = [term for term in terms if lexicon.counts[term]] or terms
    if found := [example for term in terms if len((example := _seed(model, term)).first)]:
        return found
    first, last = find_run(model, _words(lexicon, text, tokenize(text)))
    if not len(first):
        return [Example.of(model, term) for term in lexicon.other_inflections(text) if lexicon.counts[term]]
    return [Example.at(model, " ".join(text.split()), BOUNDARY, first, last)]


def every_mention(model: Model, terms: Sequence[int]) -> tuple[np.ndarray, np.ndarray]:
    """Return where the text has any of some terms, by itself or inside others: the starts and the ends."""
    own = model.concordance.mentions(np.append(terms, model.nesting.holders(np.array(terms))))[1]
    words = (model.nesting.flatten(np.array([term]))[1][:, None] for term in terms)
    first, last = np.hstack([[own, own], *(find_run(model, list(some)) for some in words if len(some) > 1)])
    first, distinct = np.unique(first, return_index=True)
    return first, last[distinct]


def find_run(model: Model, words: Sequence[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """Find where the text has some tokens in a row, however it groups them into terms. Return the starts and ends.

    Each of `words` holds the terms that one token may be.
    """
    concordance, nesting, size = model.concordance, model.nesting, len(words)
    if not 0 < size < MARGIN or not all(map(len, words)):
        return np.zeros(0, np.int64), np.zeros(0, np.int64)
    rarest = min(words, key=lambda terms: model.lexicon.counts[terms].sum())
    anchors = concordance.mentions(np.union1d(rarest, nesting.holders(rarest)))[1]
    positions = np.unique(anchors[:, None] + np.arange(1 - size, size))
    owners, tokens = nesting.flatten(concordance.sequence[positions])
    places, starts = positions[owners], np.arange(len(tokens) - size + 1)
    for step, terms in enumerate(words):
        is_next = places[starts + step] - places[starts + max(0, step - 1)] <= 1
        starts = starts[is_next & np.isin(tokens[starts + step], terms)]
    first, distinct = np.unique(places[starts], return_index=True)
    return first, places[starts[distinct] + size - 1]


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


def _seed(model: Model, term: int) -> Example:
    """A term that is too rare for a vector is known by the phrases that hold it too, as "Zealand" is."""
    if term < len(model.space):
        return Example.of(model, term)
    return replace(Example.at(model, model.lexicon.texts[term], term, *every_mention(model, [term])), nested=True)


def _words(lexicon: Lexicon, text: str, spans: list[tuple[int, int]]) -> list[np.ndarray]:
    return [np.array(lexicon.readings(text[start:end]), np.int64) for start, end in spans]
