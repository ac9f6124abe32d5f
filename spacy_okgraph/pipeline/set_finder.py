"""Finds the members of expanded sets in texts, and judges each mention by its context."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np

from corpus_store.counting import pack
from corpus_store.tokenizers import TokenizerSpec
from corpus_store.vocabulary import Shape

from ..okgraph import OKGraph
from ..seedfile import check_label
from ..tasks import DEFAULT, SetExpander
from .contexts import ContextSpace
from .gazetteer import Claims, Gazetteer
from .members import example_of, hiding_phrases, spellings, with_fitting_variants
from .passage import Passage
from .seeding import check_tokenizer
from .senses import learn_senses, posterior

HYPERNYMS = 5
SCORED_AT_ONCE = 500
"""So few features stay in the processor's cache."""
IN_LONGER_NAME = 0.2
"""What is left of a name's prior next to another capitalised word, as in "Jordan Smith"."""


class LearntSet(NamedTuple):
    label: str
    hypernyms: dict[str, float]


@dataclass
class SetFinder:
    tokenizer: TokenizerSpec
    space: ContextSpace
    gazetteer: Gazetteer
    sets: list[LearntSet]
    weights: np.ndarray
    biases: np.ndarray
    """The `SenseModel` of each set: (sets, features) and (sets,)."""
    articles: np.ndarray
    """For each row of the gazetteer, the row of `space` whose word is passed over before it, or -1."""
    spellings: list[dict[str, str]]
    """For each set, the member that each spelling stands for."""

    @classmethod
    def for_kb(cls, kb: OKGraph) -> Self:
        space = ContextSpace.learn(kb.model)
        weights = np.zeros((0, space.size), np.float32)
        return cls(kb.store.tokenizer(), space, Gazetteer(), [], weights, np.zeros(0), np.zeros(0, np.int32), [])

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> Self:
        parts: dict[str, Any] = {
            "tokenizer": TokenizerSpec.from_dict(state["tokenizer"]),
            "space": ContextSpace(**state["space"]),
            "gazetteer": Gazetteer(**state["gazetteer"]),
            "sets": [LearntSet(**learnt) for learnt in state["sets"]],
        }
        return cls(**state | parts)

    def get_state(self) -> dict[str, Any]:
        return vars(self) | {
            "tokenizer": self.tokenizer.to_dict(),
            "space": self.space.get_state(),
            "gazetteer": self.gazetteer.get_state(),
            "sets": [learnt._asdict() for learnt in self.sets],
        }

    def add(
        self,
        kb: OKGraph,
        seeds: Iterable[str],
        label: str | None = None,
        exclude: Iterable[str] | None = None,
        k: int | None = None,
        algorithm: str | SetExpander = DEFAULT,
    ) -> str:
        """Expand a set, learn its contexts, and return its label."""
        check_label(label)
        check_tokenizer(self.tokenizer, kb)
        model = kb.model
        seeds = seeds if isinstance(seeds, str) else list(seeds)
        known = kb.resolver.terms(seeds)
        rivals = kb.resolver.terms(exclude or (), like=known, required=False)
        texts = [seed.text for seed in known]
        found = kb.expand_set(texts, k, exclude=[rival.text for rival in rivals], algorithm=algorithm)
        more = [term.text for term in found] + [seed for seed in seeds if seed.strip() and seed not in kb]
        members = with_fitting_variants(model, known + [example_of(model, text) for text in more], rivals)
        hypernyms = {name.text: name.score for name in kb.label_set(texts, HYPERNYMS)}
        senses = learn_senses(model, self.space, members)
        names = [member.text for member in members]
        self.gazetteer.add(model, len(self.sets), zip(names, members, senses.priors, strict=True))
        self.gazetteer.hide(hiding_phrases(model, members))
        self.sets.append(LearntSet(label := label or next(iter(hypernyms), texts[0]), hypernyms))
        self.weights = np.vstack([self.weights, senses.weights], dtype=np.float32)
        self.biases = np.append(self.biases, senses.bias)
        rows = [self.space.rows.get(model.lexicon.texts[term], -1) for term in senses.articles.tolist()]
        article_of, added = dict(zip(names, rows, strict=True)), self.gazetteer.terms[len(self.articles) :]
        self.articles = np.append(self.articles, [article_of[name] for name in added])
        self.spellings.append({form: member.text for member in members for form in spellings(model, member)})
        return label

    def find(self, passage: Passage, threshold: float) -> Iterator[tuple[int, int, int, str, float]]:
        """Yield the Doc, start, end, label and score of each match, the best first at each place."""
        claims = self.gazetteer.find(passage)
        scores = self._score(passage, claims).round(4)
        labels = np.array([learnt.label for learnt in self.sets], object)
        label_ids = np.unique(labels, return_inverse=True)[1]
        order = np.lexsort((-scores, claims.first))
        order = order[scores[order] >= threshold]
        # Two sets may share a label, and one set may have two readings of a spelling.
        places = pack(claims.first[order], label_ids[claims.groups[order]])
        order = order[np.sort(np.unique(places, return_index=True)[1])]
        first, last, groups = claims.first[order], claims.last[order], claims.groups[order]
        columns = (
            passage.docs[first],
            passage.starts[first],
            passage.ends[last],
            labels[groups],
            scores[order],
        )
        return zip(*(column.tolist() for column in columns), strict=True)

    def _score(self, passage: Passage, claims: Claims) -> np.ndarray:
        """Return the chance that each claim holds, in its context."""
        rows, log_ratios = self.space.rows_in(passage), self.biases[claims.groups]
        first = claims.first - (rows[claims.first - 1] == self.articles[claims.senses])
        for start in range(0, len(log_ratios), SCORED_AT_ONCE):
            some = slice(start, start + SCORED_AT_ONCE)
            features = self.space.in_passage(rows, first[some], claims.last[some])
            log_ratios[some] += np.vecdot(features, self.weights[claims.groups[some]])
        crowded = _in_longer_name(passage, claims.first, claims.last)
        return posterior(claims.priors * np.where(crowded, IN_LONGER_NAME, 1), log_ratios)


def _in_longer_name(passage: Passage, first: np.ndarray, last: np.ndarray) -> np.ndarray:
    is_capital = passage.shapes == Shape.CAPITAL
    is_name = is_capital & ~passage.opens
    return np.asarray(is_capital[last] & (is_name[last + 1] | (is_name[first - 1] & ~passage.opens[first])))
