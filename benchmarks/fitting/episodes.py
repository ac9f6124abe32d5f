"""An episode is one user's request, made up: some labels of a corpus, and some seeds for each."""

import random
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle, islice

import numpy as np

from spacy_okgraph.extraction.classes.definitions import Definition, read_like
from spacy_okgraph.extraction.classes.terms.comparison import Comparison
from spacy_okgraph.extraction.classes.terms.growth import Growth
from spacy_okgraph.extraction.classes.terms.pool import Pool

from .corpora import Corpus

FIRST_TEN, THREE = "first ten", "three"
GROUP_SIZES = (4, 1, 1)
"""The classes of a gold list are taken so many at a time."""


@dataclass(eq=False)
class Episode:
    corpus: Corpus
    kind: str
    comparison: Comparison
    sets: list[Definition]

    def start(self) -> Growth:
        return Growth(self.comparison, self.sets)

    @cached_property
    def truth(self) -> tuple[np.ndarray, np.ndarray]:
        """The evidence about each term of the pool, and its share for each of the episode's sets."""
        terms, labels = self.comparison.pool.terms, list(self.corpus.seeds)
        return self.corpus.uses[terms] * (terms > 0), self.corpus.shares[terms][
            :, [labels.index(s.label) for s in self.sets]
        ]


def domain_episodes(corpus: Corpus) -> list[Episode]:
    """Ask for all the labels with several numbers of seeds, and for some of them alone."""
    draw, labels = random.Random(corpus.name), list(corpus.seeds)
    plans = [(FIRST_TEN, {label: corpus.seeds[label][:10] for label in labels})]
    plans += [(kind, _drawn(corpus, labels, size, draw)) for kind, size in (("ten", 10), (THREE, 3), ("many", 30))]
    for size, label in zip((10, 5, 2), cycle(draw.sample(labels, len(labels))), strict=False):
        plans.append(("alone", _drawn(corpus, [label], size, draw)))
    return _episodes(corpus, plans)


def list_episodes(corpus: Corpus) -> list[Episode]:
    draw, episodes = random.Random(corpus.name), []
    labels = iter(draw.sample(list(corpus.seeds), len(corpus.seeds)))
    for size in cycle(GROUP_SIZES):
        if not (group := list(islice(labels, size))):
            break
        plans = [("together", _drawn(corpus, group, 3, draw))] * (len(group) > 1)
        plans += [(THREE, {label: corpus.seeds[label][:3]}) for label in group]
        plans += [("alone", _drawn(corpus, [label], draw.choice((1, 2, 5, 8)), draw)) for label in group]
        episodes += _episodes(corpus, plans)
    return episodes


def _drawn(corpus: Corpus, labels: list[str], size: int, draw: random.Random) -> dict[str, list[str]]:
    return {label: draw.sample(corpus.seeds[label], min(size, len(corpus.seeds[label]))) for label in labels}


def _episodes(corpus: Corpus, plans: list[tuple[str, dict[str, list[str]]]]) -> list[Episode]:
    """The episodes share one pool, which takes most of the time."""
    resolver, given = corpus.kb.resolver, {}
    for label in dict.fromkeys(label for _, plan in plans for label in plan):
        texts = corpus.seeds[label]
        given[label] = dict(
            zip(texts, read_like(resolver, texts, resolver.terms(texts[:10], required=False)), strict=True)
        )
    comparison = Comparison(Pool(corpus.kb.model, [list(some.values()) for some in given.values()]))
    return [
        Episode(
            corpus,
            kind,
            comparison,
            [Definition(label, [given[label][t] for t in texts]) for label, texts in plan.items()],
        )
        for kind, plan in plans
    ]
