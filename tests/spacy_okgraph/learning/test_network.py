import numpy as np

from spacy_okgraph.learning.network import Network

INPUTS = np.random.default_rng(0).normal(size=(1000, 2)).astype(np.float32)
SETTINGS = {"width": 32, "penalty": 0.01, "epochs": 1, "seed": 0}


def test_learns_several_outputs_that_no_line_separates():
    targets = np.column_stack([INPUTS.prod(axis=1) > 0, abs(INPUTS[:, 0]) > 1])
    network = Network.fit(INPUTS, targets, **SETTINGS)
    assert ((network(INPUTS) > 0) == targets).mean() > 0.85


def test_weights_tip_the_odds():
    targets = np.arange(len(INPUTS)) % 2 == 0
    log_odds = Network.fit(INPUTS, targets, np.where(targets, 4.0, 1.0), **SETTINGS)(INPUTS)
    assert log_odds.shape == (len(INPUTS), 1) and abs(log_odds.mean() - np.log(4)) < 0.2
