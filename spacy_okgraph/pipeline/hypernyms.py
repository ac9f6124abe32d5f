"""A table of the likeliest class names of all but the rare terms, which needs no knowledge base once it is made."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from corpus_store.normalize import term_key

from ..model import Model
from ..model.rarity import first_rare_term
from ..model.rows import Rows

MAX_TERMS = 400_000
"""Only this many of the most frequent terms are in the table, which bounds its size."""
LABELS = 5
PARTNERS = 15
"""How many of the terms that a term is listed with vote for its labels."""
PARTNER_WEIGHT = 2.0
MIN_COSINE = 0.05
HALF_EVIDENCE = 0.3
"""The evidence that makes a score of one half."""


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
        owners, labels, scores = _vote(model, terms, rare)
        names, columns = np.unique(labels, return_inverse=True)
        table = Rows.build(rare, terms[owners], columns, scores, LABELS)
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


def _vote(model: Model, terms: np.ndarray, rare: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Pool each term's is-a evidence with its list partners'. Return indices, labels below `rare`, and scores."""
    evidence = _shares(model.hypernyms, 2 * LABELS)
    votes = (evidence[terms] + PARTNER_WEIGHT * _shares(model.partners, PARTNERS)[terms] @ evidence).tocoo()
    kept = votes.col < rare
    best = Rows.build(len(terms), votes.row[kept], votes.col[kept], votes.data[kept], 2 * LABELS)
    owners, labels, values = best.gather(np.arange(len(terms)))
    cosines = np.concatenate(
        [
            np.einsum("ij,ij->i", model.space[terms[owners[part]]], model.space[labels[part]])
            for part in np.array_split(np.arange(len(owners)), 1 + len(owners) // 20_000)
        ]
    )
    values *= np.sqrt(cosines.clip(min=MIN_COSINE))
    other = labels != terms[owners]
    return owners[other], labels[other], (values / (values + HALF_EVIDENCE))[other]


def _shares(rows: Rows, top: int) -> Any:
    """Return the `top` cells of each row as a sparse matrix. Ample evidence adds up to almost 1."""
    from scipy.sparse import csr_array

    owners, columns, values = rows.gather(np.arange(len(rows)), top)
    values = np.log1p(values)
    shares = values / (1 + np.bincount(owners, values)[owners])
    return csr_array((shares.astype(np.float32), (owners, columns)), (len(rows), len(rows)))
