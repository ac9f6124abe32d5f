"""From an algorithm's ranking to the results that a user sees."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from corpus_store import CorpusStore

from .evidence import find_evidence
from .model import Model
from .model.examples import Example
from .results import Explanation, Pair, Term
from .tasks import Ranking

Witnesses = Callable[[list[Example]], Iterable[Sequence[Example]]]
"""Given an answer's terms, the groups of terms whose shared sentences bear it out."""

EXPLAINED_SENTENCES = 2
EXPLAINED_SEEDS = 5


def beside(seeds: Sequence[Sequence[Example]]) -> Witnesses:
    """Bear an answer out with sentences that also hold one of the first few seeds, each a term or a tuple."""
    return lambda answer: [(*answer, *seed) for seed in seeds[:EXPLAINED_SEEDS]]


@dataclass(frozen=True)
class Answers:
    """Spells out rankings. Given `witnesses`, it explains each answer too."""

    model: Model
    store: CorpusStore
    witnesses: Witnesses | None = None

    def terms(self, ranking: Ranking) -> list[Term]:
        texts = (ranking.text(self.model, term) for term in ranking.terms.tolist())
        return [Term(text, *self._details(ranking, index)) for index, text in enumerate(texts)]

    def pairs(self, ranking: Ranking) -> list[Pair]:
        texts = self.model.lexicon.texts
        return [
            Pair(tuple(texts[term] for term in row), *self._details(ranking, index))
            for index, row in enumerate(ranking.terms)
        ]

    def _details(self, ranking: Ranking, index: int) -> tuple[float, Explanation | None]:
        score = round(float(ranking.scores[index]), 6)
        if not self.witnesses:
            return score, None
        answer = [ranking.example(self.model, term) for term in ranking.terms[index].ravel()]
        signals = {name: round(float(values[index]), 4) or 0.0 for name, values in ranking.signals.items()}
        sentences = find_evidence(self.model, self.store, self.witnesses(answer), EXPLAINED_SENTENCES)
        sentences = sentences or find_evidence(self.model, self.store, [answer[-1:]], 1)
        return score, Explanation(signals or {"score": score}, sentences)
