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

FIRST_TEN, THREE, AS_ONE = "first ten", "three", "as one"
GROUP_SIZES = (4, 1, 1)
"""The classes of a gold list are taken so many at a time."""


@dataclass(eq=False)
class Episode:
    corpus: Corpus
    kind: str
    comparison: Comparison
    sets: list[Definition]
    labels: list[list[str]]
    """Those that each set stands for."""

    def start(self) -> Growth:
        return Growth(self.comparison, self.sets)

    @cached_property
    def truth(self) -> tuple[np.ndarray, np.ndarray]:
        """The evidence about each term of the pool, and its share for each of the episode's sets."""
        uses, shares = self.corpus.truth(self.comparison.pool)
        is_wanted = [[label in labels for labels in self.labels] for label in self.corpus.seeds]
        return uses, shares @ np.array(is_wanted, np.float32)


def domain_episodes(corpus: Corpus) -> list[Episode]:
    """Ask for all the labels with several numbers of seeds, for some of them alone, and for all as one large set."""
    draw, labels = random.Random(corpus.name), list(corpus.seeds)
    plans = [(FIRST_TEN, {label: corpus.seeds[label][:10] for label in labels})]
    plans += [(kind, _drawn(corpus, labels, size, draw)) for kind, size in (("ten", 10), (THREE, 3), ("many", 30))]
    for size, label in zip((10, 5, 2), cycle(draw.sample(labels, len(labels))), strict=False):
        plans.append(("alone", _drawn(corpus, [label], size, draw)))
    if len(labels) > 1:
        plans += [(AS_ONE, _drawn(corpus, labels, 1 + size // len(labels), draw)) for size in (10, 4)]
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
    episodes = []
    for kind, plan in plans:
        groups = [list(plan)] if kind == AS_ONE else [[label] for label in plan]
        sets = [Definition(some[0], [given[label][text] for label in some for text in plan[label]]) for some in groups]
        episodes.append(Episode(corpus, kind, comparison, sets, groups))
    return episodes
