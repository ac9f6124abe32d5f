"""What `label_set` answers for each term that is not rare, as a table that needs no knowledge base once it is made."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from corpus_store.normalize import term_key

from ..model import Model
from ..model.rarity import first_rare_term
from ..model.rows import Rows
from ..tasks.set_labeling import EnsembleSetLabeler

MAX_TERMS = 400_000
"""Only this many of the most frequent terms are in the table, which bounds its size."""
LABELS = 5


@dataclass(frozen=True)
class HypernymTable:
    rows: dict[str, int]
    """The row of each spelling, and of each key, which stands for its most frequent reading."""
    names: list[str]
    labels: Rows
    function_words: frozenset[str]

    @classmethod
    def learn(cls, model: Model) -> Self:
        lexicon, rare = model.lexicon, first_rare_term(model.lexicon)
        terms = np.flatnonzero(lexicon.is_word(np.arange(min(rare, MAX_TERMS))))
        names, table = _without_rare(EnsembleSetLabeler().label_terms(model, terms, LABELS), rare)
        spelling_terms = lexicon.spelling_terms[lexicon.spelling_terms < rare].tolist()
        spelt = list(zip(lexicon.spellings.head(len(spelling_terms)), spelling_terms, strict=True))
        has_labels = (np.diff(table.offsets) > 0).tolist()
        rows = {term_key(text): term for text, term in reversed(spelt) if has_labels[term]}
        rows |= {text: term for text, term in spelt if has_labels[term] or term_key(text) in rows}
        function = frozenset(term_key(lexicon.texts[t]) for t in np.flatnonzero(~lexicon.content[:rare])[1:].tolist())
        return cls(rows, [lexicon.texts[name] for name in names.tolist()], table, function)

    def look_up(self, text: str) -> dict[str, float]:
        """Return the score of each label of `text`, best first. An article before it is passed over."""
        row = self._row(text)
        if row is None:
            first, *rest = text.split(maxsplit=1) or [""]
            is_article = rest and term_key(first) in self.function_words
            row = self._row(rest[0]) if is_article else None
        columns, scores = self.labels[row or 0]
        return {self.names[c]: score for c, score in zip(columns.tolist(), scores.tolist(), strict=True)}

    def _row(self, text: str) -> int | None:
        return self.rows.get(text) or self.rows.get(term_key(text))


def _without_rare(labels: Rows, rare: int) -> tuple[np.ndarray, Rows]:
    """Drop the labels from `rare` on. Return those that are left, and rows that hold their indices."""
    owners, names, scores = labels.gather(np.arange(rare))
    kept = names < rare
    names, columns = np.unique(names[kept], return_inverse=True)
    offsets = owners[kept].searchsorted(np.arange(rare + 1)).astype(np.uint32)
    return names, Rows(offsets, columns.astype(np.int32), scores[kept].astype(np.float16))
