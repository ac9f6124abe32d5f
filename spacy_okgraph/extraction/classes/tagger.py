"""Marks the members of some sets in new text. It holds all that it needs, and no knowledge base."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy.special import expit

from corpus_store.tokenizers import TokenizerSpec

from ..text.passage import Passage
from .classifiers import Classifier, fitted
from .spans.candidates import Candidates, find_candidates
from .spans.claims import MIN_SCORE, Claims, are_inside
from .spans.documents import with_short_names
from .spans.marks import Marks, without_overlaps
from .spans.roster import Roster
from .spans.senses import Senses
from .spans.shortlist import Shortlist
from .spans.signals import span_signals
from .spans.tables import Tables
from .spans.tokens import Tokens
from .spans.vocabulary import Vocabulary
from .spans.words import WordSignals
from .terms.membership import MIN_CHANCE, Membership

BLOCK = 200_000
"""About so many pairs of a word and a set are judged at once, counting five sets more for what they share."""
MARGIN = 50
"""The words that are read on each side of a block."""

Match = tuple[int, int, str, float]
"""The character offsets of a member, its label and its score."""


@dataclass(frozen=True)
class LearntSet:
    label: str
    hypernyms: dict[str, float]
    narrowness: float
    """How far it is one named class, whose members the corpus has. It is 1 for a fixed set."""
    is_fixed: bool
    spellings: list[str]
    names: list[str]
    """Every spelling of every member, and the member that it spells."""


@dataclass(frozen=True)
class Tagger:
    tokenizer: TokenizerSpec
    sets: list[LearntSet]
    vocabulary: Vocabulary
    chances: np.ndarray
    is_hiding: np.ndarray
    """As in `Roster`."""
    senses: Senses
    tables: Tables | None
    """None if every set is fixed."""

    @classmethod
    def learn(cls, membership: Membership, tokenizer: TokenizerSpec) -> Self:
        roster, sets = Roster(membership), []
        for index, (each, members) in enumerate(zip(membership.sets, membership.members, strict=True)):
            named = [(form, member.name) for member in members for form in roster.spellings(member)]
            spellings, names = [form for form, _ in named], [name for _, name in named]
            sets.append(
                LearntSet(each.label, each.hypernyms, membership.narrowness(index), each.is_fixed, spellings, names)
            )
        return cls(
            tokenizer,
            sets,
            roster.vocabulary(),
            roster.chances.astype(np.float16),
            roster.is_hiding,
            Senses.learn(roster),
            Tables.learn(roster) if membership.groups else None,
        )

    def find(self, passage: Passage, threshold: float) -> tuple[np.ndarray, Iterator[Match]]:
        """Return the text that each match is in, and the matches, in order."""
        marks = self.mark(passage, fitted()["spans"])
        marks = marks.take(marks.scores.round(4) >= threshold)
        labels = np.array([each.label for each in self.sets], object)[marks.sets]
        columns = passage.starts[marks.first], passage.ends(marks.last), labels, marks.scores.round(4)
        return passage.docs[marks.first], zip(*(column.tolist() for column in columns), strict=True)

    def mark(self, passage: Passage, classifier: Classifier) -> Marks:
        tokens = Tokens.of(passage, self.vocabulary)
        size = 1 + BLOCK // (len(self.sets) + 5)
        parts = [
            self._claims(passage, tokens, start, start + size, classifier) for start in range(0, len(tokens), size)
        ]
        claims = Claims(*map(np.concatenate, zip(*parts, strict=True)))
        senses, members = np.ones(len(claims.first)), claims.chances >= MIN_CHANCE
        senses[members] = self.senses(passage, *(column[members] for column in claims[:4]))
        narrowness = np.array([each.narrowness for each in self.sets])
        marks = without_overlaps(claims.marks(narrowness, senses, claims.are_intact(passage, tokens, self.vocabulary)))
        return without_overlaps(with_short_names(marks, passage, tokens, self.vocabulary, self.chances))

    def candidates(self, tokens: Tokens) -> Candidates:
        return find_candidates(tokens, self.vocabulary, self._is_member)

    def shortlist(self, passage: Passage, tokens: Tokens, candidates: Candidates, tables: Tables) -> Shortlist:
        spelt = passage.words.look_up(tables)[tokens.ids]
        words = WordSignals(tokens, self.vocabulary, tables, self._chances_of(tokens.rows), spelt)
        is_open = np.array([not each.is_fixed for each in self.sets])
        return Shortlist(words, candidates, self._chances_of(candidates.rows), is_open)

    def _claims(self, passage: Passage, tokens: Tokens, start: int, end: int, classifier: Classifier) -> Claims:
        """Judge the spans that begin in a range of words."""
        offset = max(0, start - MARGIN) - 1
        tokens = tokens.between_breaks(offset + 1, end + MARGIN)
        candidates = self.candidates(tokens)
        chances = self._chances_of(candidates.rows)
        judged, kinship = np.zeros((2, *chances.shape), np.float32)
        if self.tables:
            judging = self.shortlist(passage, tokens, candidates, self.tables)
            judged[judging.spans, judging.sets] = expit(classifier(span_signals(judging)))
            kinship[judging.spans, judging.sets] = judging.kinship()
        is_inside = are_inside(
            candidates, self._is_member[candidates.rows] | self.is_hiding[candidates.rows], len(tokens)
        )
        is_own = (candidates.first + offset >= start) & (candidates.first + offset < end)
        cells = np.nonzero(((judged >= MIN_SCORE) | (chances >= MIN_CHANCE)) & is_own[:, None])
        first, last, rows = candidates.take(cells[0])
        evidence = chances[cells], judged[cells], kinship[cells], is_inside[cells[0]]
        return Claims(first + offset, last + offset, rows, cells[1], *evidence)

    def _chances_of(self, rows: np.ndarray) -> np.ndarray:
        return self.chances.take(rows, axis=0).astype(np.float32)

    @cached_property
    def _is_member(self) -> np.ndarray:
        return np.asarray(self.chances.max(axis=1) >= MIN_CHANCE)
