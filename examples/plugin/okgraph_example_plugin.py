"""An algorithm and a tokenizer that spacy-okgraph finds through the entry points in pyproject.toml."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from spacy_okgraph.model import Model
from spacy_okgraph.model.examples import Example, terms_of
from spacy_okgraph.tasks import Ranking


@dataclass(frozen=True)
class ListMates:
    """Expands a set with the terms that the corpus lists beside at least `min_share` of the seeds."""

    min_share: float = 0.5

    def __call__(self, model: Model, seeds: Sequence[Example], exclude: Sequence[Example], k: int | None) -> Ranking:
        _, partners, _ = model.partners.gather(terms_of(seeds))
        terms, votes = np.unique(partners, return_counts=True)
        shares = votes / len(seeds)
        return Ranking.of(terms, shares * (shares >= self.min_share))


def create_compound_segmenter(lang: str, joiners: str = "-/") -> Callable[[str], list[tuple[int, int]]]:
    """Keep compounds such as "IL-2" and "TCP/IP" whole. A segmenter returns the span of each token."""
    token = re.compile(rf"\w+(?:[{re.escape(joiners)}]\w+)*|\S")
    return lambda text: [match.span() for match in token.finditer(text)]
