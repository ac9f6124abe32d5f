"""Running counts of right, wrong and missed items, a document at a time."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Set

from spacy.scorer import PRFScore

from ..pipeline.scoring import Identity, by_label
from .labelled import LabelledText
from .overlaps import count_overlapping, ranges_of
from .report import Accuracy, Mistake, Section, ThresholdScore

THRESHOLDS = tuple(tenths / 10 for tenths in range(1, 10))
"""Precision and recall are given at each of these, besides the threshold in use."""


class Tally:
    """The counts of spans, or of triples, for the `labels` of a seed file. `errors` mistakes of a kind are shown."""

    def __init__(self, labels: Collection[str], threshold: float, errors: int) -> None:
        self.labels, self.threshold = labels, threshold
        self.documents = 0
        self.gold_labels = Counter[str]()
        self._strict = defaultdict[str, PRFScore](PRFScore)
        self._loose = defaultdict[str, PRFScore](PRFScore)
        self._by_threshold = {each: PRFScore() for each in sorted({*THRESHOLDS, threshold})}
        self._wrong, self._missed = _Mistakes(errors), _Mistakes(errors)

    @property
    def left_out(self) -> dict[str, int]:
        return {label: count for label, count in sorted(self.gold_labels.items()) if label not in self.labels}

    def scored(self, gold: Set[Identity]) -> set[Identity]:
        """Return the gold items whose label the seed file has."""
        return {item for item in gold if item[0] in self.labels}

    def add(self, document: LabelledText, scores: Mapping[Identity, float], gold: Set[Identity]) -> None:
        """Count a document's gold, and the items that were found in it, each with its score."""
        self.documents += 1
        self.gold_labels.update(item[0] for item in gold)
        gold = self.scored(gold)
        for threshold, counts in self._by_threshold.items():
            counts.score_set(_kept(scores, threshold), gold)
        found = _kept(scores, self.threshold)
        for label, some_found, some_gold in by_label(found, gold):
            self._strict[label].score_set(some_found, some_gold)
            pairs = count_overlapping(some_found, some_gold)
            self._loose[label] += PRFScore(tp=pairs, fp=len(some_found) - pairs, fn=len(some_gold) - pairs)
        self._wrong.add(document, found - gold)
        self._missed.add(document, gold - found)

    def section(self) -> Section | None:
        """Return the figures, or None if no gold item had one of the labels."""
        if self.gold_labels.keys().isdisjoint(self.labels):
            return None
        return Section(
            documents=self.documents,
            threshold=self.threshold,
            overall=_accuracy(sum(self._strict.values(), PRFScore()), sum(self._loose.values(), PRFScore())),
            labels={label: _accuracy(self._strict[label], self._loose[label]) for label in self.labels},
            by_threshold=[
                ThresholdScore(threshold, counts.tp + counts.fp, counts.precision, counts.recall, counts.fscore)
                for threshold, counts in self._by_threshold.items()
            ],
            wrong=self._wrong.commonest(),
            missed=self._missed.commonest(),
            left_out=self.left_out,
        )


class _Mistakes:
    def __init__(self, shown: int) -> None:
        self._shown = shown
        self._counts = Counter[tuple[str, tuple[str, ...]]]()
        self._first: dict[tuple[str, tuple[str, ...]], str] = {}

    def add(self, document: LabelledText, items: Set[Identity]) -> None:
        for item in sorted(items) if self._shown else ():
            key = item[0], tuple(document.text[start:end] for start, end in ranges_of(item))
            self._counts[key] += 1
            self._first.setdefault(key, document.place)

    def commonest(self) -> list[Mistake]:
        return [Mistake(*key, count, self._first[key]) for key, count in self._counts.most_common(self._shown)]


def _kept(scores: Mapping[Identity, float], threshold: float) -> set[Identity]:
    return {item for item, score in scores.items() if score >= threshold}


def _accuracy(strict: PRFScore, loose: PRFScore) -> Accuracy:
    gold, found = strict.tp + strict.fn, strict.tp + strict.fp
    return Accuracy(gold, found, strict.tp, strict.precision, strict.recall, strict.fscore, loose.fscore)
