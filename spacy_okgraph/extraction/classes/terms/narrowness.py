"""Whether seeds ask for one named class, such as the countries, or for a broad kind, such as all chemicals."""

from collections.abc import Sequence

import numpy as np

from corpus_store.counting import Counts, pack, unpack

from ....model import Model
from ....model.examples import Example, terms_of
from ....tasks.cued import cued_labels
from ....tasks.selection import vectors_of
from ....tasks.set_expansion.ensemble import EnsembleSetExpander
from ..classifiers import Signals
from ..definitions import Definition
from .pool import LABELS_READ

SIGNALS = ("cohesion", "least cohesion", "evidence of a name", "seeds with that name", "frequency")
FELLOWS = 2
"""A lone seed is judged with so many of its best answers."""


def narrowness_signals(model: Model, sets: Sequence[Definition]) -> Signals:
    """Seeds of a narrow set are much alike, and the corpus knows them well and calls them by one name."""
    rows = np.array([_describe(model, [e.example for e in each.seeds if len(e.example.first)]) for each in sets])
    return dict(zip(SIGNALS, rows.T, strict=True))


def _describe(model: Model, seeds: list[Example]) -> tuple[float, ...]:
    if len(seeds) == 1:
        answers = EnsembleSetExpander()(model, seeds, [], FELLOWS).terms[:FELLOWS]
        seeds = [*seeds, *(Example.of(model, term) for term in answers)]
    if len(seeds) < 2:
        return (0.0,) * len(SIGNALS)
    vectors = vectors_of(seeds)
    cohesion = (vectors @ vectors.sum(axis=0) - 1) / (len(seeds) - 1)
    owners, names, weights = cued_labels(model, terms_of(seeds), LABELS_READ)
    evidence = Counts.of(names, weights.clip(max=1)).totals.max(initial=0) / len(seeds)
    named = Counts.of(unpack(np.unique(pack(names, owners)))[0]).totals.max(initial=0) / len(seeds)
    frequency = np.log1p([len(seed.first) for seed in seeds]).clip(max=5).mean()
    return cohesion.mean(), cohesion.min(), min(1.0, evidence), named, frequency
