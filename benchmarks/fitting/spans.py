"""Fit the classifier that judges spans, and score whole taggers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from spacy_okgraph.extraction.classes.classifiers import Classifier, Classifiers
from spacy_okgraph.extraction.classes.spans.signals import span_signals
from spacy_okgraph.extraction.classes.spans.tokens import Tokens
from spacy_okgraph.extraction.classes.tagger import Tagger
from spacy_okgraph.extraction.classes.terms.membership import Group, Membership
from spacy_okgraph.extraction.text.passage import Passage
from spacy_okgraph.extraction.text.reading import reader_for

from .episodes import Episode
from .networks import Sample, calibrated, fit_folds
from .terms import Folds, named

SETTINGS = {"rows": 250_000, "width": 24, "penalty": 0.0006}
MEMBERS, OTHERS = 900, 3000
"""About so many rows of each kind are kept of an episode."""


@dataclass(frozen=True)
class Trial:
    """An episode's tagger."""

    episode: Episode
    tagger: Tagger

    @classmethod
    def run(cls, episode: Episode, classifiers: Classifiers) -> Self:
        kb, growth = episode.corpus.kb, episode.start()
        growth.run(classifiers)
        membership = Membership(kb.model, episode.sets, [Group(list(range(len(episode.sets))), growth)])
        return cls(episode, Tagger.learn(membership, kb.store.tokenizer()))

    def sample(self) -> tuple[list[str], Sample]:
        """Describe the spans of the text that was held out. Return the names of the signals too."""
        records, tagger = self.episode.corpus.held_out, self.tagger
        passage, gold = self._read(records), self._gold(records)
        tokens = Tokens.of(passage, tagger.vocabulary)
        spans = tagger.shortlist(passage, tokens, tagger.candidates(tokens), tagger.tables)
        signals = span_signals(spans)
        targets = _are_right(passage, spans.first, spans.last, spans.sets, gold)
        of_others = OTHERS / len(targets) * (0.5 + 10 * signals["promise"].clip(0, 1) ** 2)
        keep, weights = (
            np.where(targets, MEMBERS / (1 + targets.sum()), of_others),
            np.full(len(targets), 1 / (len(gold) + 200)),
        )
        return list(signals), Sample.of(self.episode.corpus.name, signals, targets, weights, keep)

    def test(self, classifier: Classifier) -> tuple[np.ndarray, np.ndarray, int]:
        """Return the score of each mark in the test text, whether it is right, and how many spans are labelled."""
        records = self.episode.corpus.test
        passage, gold = self._read(records), self._gold(records)
        marks = self.tagger.mark(passage, classifier)
        return marks.scores, _are_right(passage, marks.first, marks.last, marks.sets, gold), len(gold)

    def _read(self, records: list[dict]) -> Passage:
        return reader_for(self.tagger.tokenizer).read_texts([record["text"] for record in records])

    def _gold(self, records: list[dict]) -> set[tuple[int, ...]]:
        sets = {label: index for index, labels in enumerate(self.episode.labels) for label in labels}
        spans = ((doc, *span[:3]) for doc, record in enumerate(records) for span in record["spans"])
        return {(doc, start, end, sets[label]) for doc, start, end, label in spans if label in sets}


def fit_spans(trials: Sequence[Trial]) -> Folds:
    names, samples = zip(*(trial.sample() for trial in trials), strict=True)
    return named("spans", calibrated(fit_folds(names[0], samples, **SETTINGS), samples))


def _are_right(passage: Passage, first: np.ndarray, last: np.ndarray, sets: np.ndarray, gold: set) -> np.ndarray:
    columns = passage.docs[first], passage.starts[first], passage.ends(last), sets
    return np.array([span in gold for span in zip(*(column.tolist() for column in columns), strict=True)], bool)
