"""How each term of a pool is written and used, whatever its class."""

import numpy as np

from corpus_store.normalize import is_unspaced
from corpus_store.vocabulary import Shape

from ....model.cues import AFTER
from ..classifiers import Signals
from .pool import Pool
from .views import View

DENSE_LETTERS = 2.5
"""A character of a script without spaces is worth this many letters."""


def usage(pool: Pool, views: dict[str, View]) -> Signals:
    """Return what makes a term likely to name something, and how much the views know about it."""
    model, terms, counts = pool.model, pool.terms, pool.counts
    return {
        **_wholeness(pool),
        **_fragments(pool),
        "unmined": terms == 0,
        "unmined name": (terms == 0) & pool.is_name,
        "nested": np.log((np.maximum(model.uses[terms] * (terms > 0), counts) + 1) / (counts + 1)),
        "attached": model.roles.attached[terms] * (terms > 0),
        "naming": np.log((model.roles.naming[terms] * (terms > 0) + 0.2) / (counts + 20)),
        "listed": np.log1p(views["lists"].evidence) - np.log1p(counts) / 2,
        "phrases headed": np.log1p(np.bincount(model.heads, minlength=len(model.lexicon))[terms] * (terms > 0)),
        "head modifies": model.roles.modifying[pool.heads],
        **{
            f"evidence of {name}": np.log(views[name].evidence + 0.3)
            for name in ("contexts", "endings", "heads", "other ends", "class names")
        },
    }


def form(pool: Pool, usage: Signals) -> Signals:
    """Return what matters only in comparison with the seeds."""
    lexicon, terms, texts = pool.model.lexicon, pool.terms, pool.texts
    return {
        "name": pool.is_name,
        "capitals": np.array([text.isupper() for text in texts]),
        "phrase": pool.lengths > 1,
        "length": np.log([max(1, len(text)) * (DENSE_LETTERS if is_unspaced(text) else 1) for text in texts]),
        "modifies": usage["modifies"],
        "whole": usage["whole"],
        "frequency": np.log1p(pool.counts),
        "inflected": lexicon.inflected[terms],
    }


def _fragments(pool: Pool) -> Signals:
    """Return the shares of a term's mentions in which it seems to be a piece of a longer name."""
    lexicon, owners = pool.model.lexicon, pool.mentions.owners
    near, far = pool.neighbours[:, [0, 2]], pool.neighbours[:, [1, 3]]
    is_name, is_small = pool.is_name[owners, None], ~lexicon.content[near] & (lexicon.shapes[near] > 0)
    kinds = {
        "beside a name": (is_name & lexicon.names[near]).any(axis=1),
        "linked to a name": (is_name & is_small & lexicon.names[far]).any(axis=1),
        "after a number": lexicon.shapes[near[:, 0]] == Shape.NUMBER,
    }
    totals = np.bincount(owners, minlength=len(pool)) + 1
    return {name: np.bincount(owners, hits, len(pool)) / totals for name, hits in kinds.items()}


def _wholeness(pool: Pool) -> Signals:
    """Return the shares of a term's mentions in which it is a modifier, a head, or a noun phrase by itself."""
    owners = pool.mentions.owners
    before, after = pool.model.lexicon.is_word(pool.neighbours[:, [0, 2]]).T
    modifier, head = (before, after) if pool.model.head_side == AFTER else (after, before)
    kinds = {"modifies": (head, 0.5), "modified": (modifier & ~head, 0.25), "whole": (~modifier & ~head, 0.25)}
    totals = np.bincount(owners, minlength=len(pool)) + 1
    return {name: (np.bincount(owners, hits, len(pool)) + prior) / totals for name, (hits, prior) in kinds.items()}
