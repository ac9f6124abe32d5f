"""Fit a classifier on all the corpora, and again without each of them."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple, replace
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.utils.parallel import Parallel, delayed

from spacy_okgraph.extraction.classes.classifiers import Classifier, Signals
from spacy_okgraph.learning.network import Network

ALL = ""
"""The name of the fold that leaves nothing out."""
NETWORKS = 3
"""So many are fitted and averaged, since each one's answers vary much with its random start."""
NOISE = 0.15
"""The standard deviation of the noise that is added to each standardised signal."""
MIN_CALIBRATED = -2.0
"""Lower log odds make no mark, so it matters little whether they hold."""


class Sample(NamedTuple):
    corpus: str
    inputs: np.ndarray
    targets: np.ndarray
    weights: np.ndarray

    @classmethod
    def of(cls, corpus: str, signals: Signals, targets: np.ndarray, weights: np.ndarray, keep: np.ndarray) -> "Sample":
        """Keep each row with some chance, and make up for that in its weight."""
        keep = keep.clip(max=1)
        rows = np.flatnonzero((np.random.default_rng(0).random(len(keep)) < keep) & (weights > 0))
        inputs = np.array([values[rows] for values in signals.values()], np.float32).T
        return cls(corpus, inputs, targets[rows], weights[rows] / keep[rows])


def fit_folds(names: Sequence[str], samples: Sequence[Sample], **settings: float) -> Mapping[str, Classifier]:
    left_out = [ALL, *dict.fromkeys(sample.corpus for sample in samples)]
    fits = Parallel(n_jobs=-1)(
        delayed(_fit)(names, [s for s in samples if s.corpus != n], **settings) for n in left_out
    )
    return dict(zip(left_out, fits, strict=True))


def fit_linear(names: Sequence[str], samples: Sequence[Sample]) -> Mapping[str, Classifier]:
    """Fit logistic regressions, as networks whose two units pass their positive and their negative part."""
    classifiers, signs = {}, np.array([1.0, -1.0])
    for name in [ALL, *dict.fromkeys(sample.corpus for sample in samples)]:
        inputs, targets, weights = _joined([each for each in samples if each.corpus != name])
        fitted = LogisticRegression(C=3, solver="newton-cholesky").fit(inputs, targets > 0, weights / weights.mean())
        network = Network(fitted.coef_.T * signs, signs[:, None], fitted.intercept_ * signs, np.zeros(1))
        classifiers[name] = Classifier(list(names), network)
    return classifiers


def calibrated(folds: Mapping[str, Classifier], samples: Sequence[Sample]) -> Mapping[str, Classifier]:
    """Scale and shift the log odds so that they hold in the average episode of a corpus that was left out (Platt)."""
    judged = []
    for sample in samples:
        log_odds = folds[sample.corpus].network(sample.inputs)
        kept = log_odds[:, 0] > MIN_CALIBRATED
        judged.append(
            Sample(
                sample.corpus, log_odds[kept], sample.targets[kept], sample.weights[kept] / sample.weights[kept].sum()
            )
        )
    log_odds, targets, weights = _joined(judged)
    line = LogisticRegression().fit(log_odds, targets, weights / weights.mean())

    def scaled(network: Network) -> Network:
        return replace(
            network,
            output=network.output * line.coef_,
            output_bias=network.output_bias * line.coef_[0] + line.intercept_,
        )

    return {name: replace(classifier, network=scaled(classifier.network)) for name, classifier in folds.items()}


def _joined(samples: Sequence[Sample]) -> list[np.ndarray]:
    return [np.concatenate(column) for column in list(zip(*samples, strict=True))[1:]]


def _fit(names: Sequence[str], samples: Sequence[Sample], **settings: float) -> Classifier:
    networks = [_fit_network(samples, seed, **settings) for seed in range(NETWORKS)]
    hidden, output, hidden_bias, output_bias = zip(*map(astuple, networks), strict=True)
    mean = Network(
        np.hstack(hidden), np.vstack(output) / NETWORKS, np.hstack(hidden_bias), np.mean(output_bias, axis=0)
    )
    return Classifier(list(names), mean)


def _fit_network(samples: Sequence[Sample], seed: int, rows: int, width: int, penalty: float) -> Network:
    """Each corpus has an offset of its own while fitting, so that no signal is used to tell the corpora apart."""
    random = np.random.default_rng(seed)
    inputs, targets, weights = _joined(samples)
    corpora = np.unique([sample.corpus for sample in samples], return_inverse=True)[1]
    mean, scale = inputs.mean(axis=0), inputs.std(axis=0) + 0.01
    drawn = random.choice(len(inputs), rows, p=weights / weights.sum())
    owners = np.repeat(corpora, [len(sample.inputs) for sample in samples])[drawn]
    offsets = np.eye(corpora.max() + 1, dtype=np.float32)[owners]
    offsets -= offsets.mean(axis=0)
    noisy = (inputs[drawn] - mean) / scale + NOISE * random.standard_normal((rows, len(mean)), np.float32)
    answers = random.random(rows) < targets[drawn]
    network = Network.fit(
        np.hstack([noisy, offsets]), answers, width=width, penalty=penalty * rows, epochs=2, seed=seed
    )
    hidden = network.hidden[: len(mean)] / scale[:, None]
    return replace(network, hidden=hidden, hidden_bias=network.hidden_bias - mean @ hidden)
