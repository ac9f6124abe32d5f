"""Sort terms into named classes."""

from dataclasses import replace

import numpy as np
from scipy.special import expit

from ..model import Model
from ..model.rows import ranks_within
from .links import Links
from .proposals import Proposals

WEIGHTS = {
    "stated": 0.4,
    "share": 0.15,
    "is_head": 2.8,
    "listed_head": 0.25,
    "peers": 0.45,
    "fit": 1.5,
    "likeness": 2.0,
    "listed_with_label": -1.0,
    "frequency": -0.25,
    "modifies": -1.5,
    "label_use": 0.3,
    "label_spread": 0.4,
    "label_heads": 0.2,
    "label_is_name": -1.0,
}
"""The signals, methods of `Proposals`. Their weighted sum plus `BIAS` is a membership's log odds."""
BIAS = 1.25
FURTHER_CLASS = -0.8
"""What a term's second class loses in log odds. Its third loses twice as much."""


def find_classes(model: Model) -> Links:
    """Score every membership that the text proposes."""
    proposals = Proposals(model)
    odds = BIAS + np.sum([weight * getattr(proposals, name)() for name, weight in WEIGHTS.items()], axis=0)
    order, ranks = ranks_within(proposals.members, expit(odds))
    return replace(proposals.links.take(order), scores=expit(odds[order] + FURTHER_CLASS * ranks))
