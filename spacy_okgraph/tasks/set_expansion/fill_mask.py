"""Set expansion by a masked language model, which completes lists of the seeds. Needs the `neural` extra."""

from dataclasses import dataclass

import numpy as np

from corpus_store.errors import InputError

from ... import registry
from ...model import Model
from ...neural.masked import MaskFiller
from ..protocols import Examples
from ..ranking import Ranking
from ..selection import Selection, centre_of

LIST_LENGTH = 6
"""The most seeds in one list."""
SOFTNESS = 0.25
"""Scores are this power of the probability, relative to the best answer's."""


@registry.set_expanders.register("fill_mask")
@dataclass(frozen=True)
class FillMaskExpander(Selection):
    """Ranks the corpus's terms that are single words of the model's vocabulary."""

    cutoff: float = 0.4
    model: str = "distilbert/distilbert-base-uncased"
    """A name on the Hugging Face hub, or a folder."""
    template: str = "such as {list} and {last}."
    """Frames a list. `{list}` stands for all its items but the `{last}`."""
    separator: str = ", "
    lists: int = 8
    """How many lists are completed, each with the seeds in another order and the gap in another place."""
    candidates: int = 300
    """How many of the model's words are looked up in the corpus, or twice `k` if that is more."""

    def __call__(self, model: Model, seeds: Examples, exclude: Examples, k: int | None) -> Ranking:
        filler = MaskFiller(self.model)
        texts = self._lists([seed.text for seed in seeds], filler.mask)
        words, logs = filler(texts, max(self.candidates, 2 * (k or 0)))
        centre = centre_of(seeds)
        terms = np.array([_reading(model, word, centre) for word in words], np.int64)
        kept = model.lexicon.content[terms] & ~np.isin(terms, [0, *(seed.term for seed in seeds)])
        scores = np.exp(SOFTNESS * (logs[kept] - logs[kept].max(initial=-np.inf)))
        ranking = Ranking.of(terms[kept], scores, {"probability": np.exp(logs[kept])})
        return self.cut(self.steer(model, ranking, [(s,) for s in seeds], [(e,) for e in exclude]), k)

    def _lists(self, seeds: list[str], mask: str) -> list[str]:
        if "{list}" not in self.template or "{last}" not in self.template:
            raise InputError(f"The template needs both {{list}} and {{last}}, unlike {self.template!r}.")
        random, texts = np.random.default_rng(0), []
        for number in range(max(1, self.lists)):
            items = [seeds[index].replace(mask, "") for index in random.permutation(len(seeds))[:LIST_LENGTH]]
            items.insert(len(items) - number % len(items), mask)
            before, _, after = self.template.partition("{last}")
            listed = self.separator.join(items[:-1])
            texts.append(items[-1].join(part.replace("{list}", listed) for part in (before, after)))
        return list(dict.fromkeys(texts))


def _reading(model: Model, word: str, centre: np.ndarray) -> int:
    """Return the term that `word` spells and that is nearest `centre`, or 0 if the corpus has none."""
    terms = np.array(model.lexicon.readings(word) or [0])
    return int(terms[np.argmax(model.space[terms] @ centre)])
