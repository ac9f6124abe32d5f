"""Signals from the given members alone. Every round sees them, which keeps a set from drifting."""

from collections.abc import Sequence

import numpy as np

from ....model.examples import Example
from ....model.space import top_indices, unit
from ....tasks.set_expansion.ensemble import EnsembleSetExpander
from ..classifiers import Signals
from ..definitions import Definition
from .comparison import Comparison

KEPT = ("ridge", "cosine", "cosine against seeds", "lists", "heads", "endings", "contexts", "class names", "shapes")
"""The signals of the first round that later ones see too."""
RANKED_FROM = 30
"""The most examples that the short-list algorithm is given."""
MUTUAL, CLOSEST = 1000, 7
"""So many of the nearest terms are compared with each other, and so many make a term's own neighbourhood."""


def anchor_signals(comparison: Comparison, sets: Sequence[Definition], seeds: np.ndarray, first: Signals) -> Signals:
    """`first` holds the signals that `comparison` gives when the seeds are the only members."""
    pool = comparison.pool
    each = [
        _ranked(comparison, definition)
        | _neighbourhoods(pool.vectors, pool.reliability, np.flatnonzero(given), cosines)
        for definition, given, cosines in zip(sets, seeds.T, first["cosine"].T, strict=True)
    ]
    signals = {name: np.column_stack([own[name] for own in each]) for name in each[0]}
    nearest = comparison.standardised("nearest seed", signals.pop("nearest seed"), seeds, seeds)
    signals |= {name: nearest[name] for name in ("nearest seed", "nearest seed against seeds")}
    signals |= {f"first {name}": first[name] for name in KEPT}
    return signals | _form(comparison.form, seeds) | expected_evidence(comparison, seeds)


def known_examples(definition: Definition) -> list[Example]:
    return [each.example for each in definition.given if len(each.example.first)]


def _ranked(comparison: Comparison, definition: Definition) -> Signals:
    """Ask the algorithm behind short lists, and see where its scores fall away."""
    pool, expander = comparison.pool, EnsembleSetExpander()
    first, wide, is_leading = np.zeros((3, len(pool) + 1), np.float32)
    if examples := known_examples(definition)[:RANKED_FROM]:
        rankings = expander.rank_widely(pool.model, examples, definition.excluded)
        for scores, ranking in zip((first, wide), rankings, strict=True):
            scores[pool.rows[ranking.terms]] = ranking.scores / ranking.scores.max(initial=1e-6)
        is_leading[pool.rows[ranking.leading(expander.floor, expander.gap).terms]] = 1
    signals = {"ranked": first, "ranked widely": wide, "leading": is_leading}
    return {name: values[:-1] for name, values in signals.items()}


def _neighbourhoods(vectors: np.ndarray, reliability: np.ndarray, seeds: np.ndarray, cosines: np.ndarray) -> Signals:
    """Tell whether the seeds are near a term from its side too. Copper is near the gems, but nearer other metals."""
    to_seeds = vectors @ vectors[seeds].T
    others = to_seeds.copy()
    others[seeds, np.arange(len(seeds))] = 0
    nearer = np.full((2, len(vectors)), np.log(MUTUAL), np.float32)
    gaps = np.full(len(vectors), -0.5, np.float32)
    if len(seeds):
        near = top_indices(cosines + np.log(reliability + 1e-6) / 2, MUTUAL)
        among = vectors[near] @ vectors[near].T
        for row, bar in zip(nearer, (to_seeds[near].max(axis=1), to_seeds[near].mean(axis=1)), strict=True):
            row[near] = np.log1p(np.count_nonzero(among > bar[:, None], axis=1))
        closest = np.partition(among, -min(CLOSEST, len(near)), axis=1)[:, -CLOSEST:].mean(axis=1)
        gaps[near] = (vectors[near] @ unit(vectors[seeds].sum(axis=0)) - closest).clip(min=-0.5)
    return {
        "nearest seed": others.max(axis=1, initial=0),
        "nearer than any seed": nearer[0],
        "nearer than the seeds": nearer[1],
        "seeds against neighbours": gaps,
    }


def _form(form: Signals, seeds: np.ndarray) -> Signals:
    frequency = form["frequency"][:, None]
    signals = {"more frequent than any seed": (frequency - (frequency * seeds).max(axis=0)).clip(min=0)}
    for name, trait in form.items():
        values = trait.astype(np.float32)
        excess = values[:, None] - values @ seeds / (seeds.sum(axis=0) + 1e-6)
        signals |= {f"more {name}": excess.clip(min=0), f"less {name}": (-excess).clip(min=0)}
    return signals


def expected_evidence(comparison: Comparison, seeds: np.ndarray) -> Signals:
    """A term that is often listed and often named, but never with the seeds nor as they are, is something else."""
    names, lists = comparison.class_names, comparison.views["lists"]
    fitness = (names.T @ seeds) ** 2 / np.sqrt(names.sum(axis=0) + 5)[:, None]
    named = names @ (fitness / (fitness.max(axis=0) + 1e-6)) ** 2
    return {
        "named alike": np.sqrt(named),
        "named as expected": against_expected(named, names.sum(axis=1), seeds),
        "listed as expected": against_expected(lists(seeds), lists.evidence, seeds),
    }


def against_expected(found: np.ndarray, totals: np.ndarray, seeds: np.ndarray) -> np.ndarray:
    """Compare the evidence `found` for each set with what a term's `totals` would give at the seeds' rate, as a log."""
    rates = (found * seeds).sum(axis=0) / (totals @ seeds + 1)
    return np.asarray(np.log((found + 0.3) / (totals[:, None] * rates + 0.3)).clip(-3, 1))
