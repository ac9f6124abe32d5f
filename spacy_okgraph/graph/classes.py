"""Sort terms into classes. `label_set` names a term's class, and the graph judges how surely the text states it."""

from dataclasses import replace

import numpy as np
from scipy.special import expit

from ..model import Model
from ..model.rows import ranks_within
from .links import Links
from .proposals import Proposals

WEIGHTS = {
    "named": 0.3,
    "stated": 0.55,
    "is_head": 2.75,
    "listed_head": 0.28,
    "fit": 3.2,
    "frequency": -0.2,
    "modifies": -1.45,
    "label_use": 0.3,
    "label_spread": 0.55,
}
"""The signals, methods of `Proposals`. Their weighted sum plus `BIAS` is a membership's log odds."""
BIAS = 0.35
FURTHER_CLASS = -0.8
"""What a term's second class loses in log odds. Its third loses twice as much."""


def find_classes(model: Model) -> tuple[Links, np.ndarray]:
    """Score every membership that the text states. Also return each term's first label from `label_set`, or 0.

    Where that label is stated, it is the term's first class, and no other scores more.
    """
    proposals, names = Proposals(model), np.zeros(len(model.lexicon), int)
    members, (named, labels, _) = proposals.members, proposals.names.gather(np.arange(len(names)), 1)
    names[named] = labels
    odds = BIAS + np.sum([weight * getattr(proposals, name)() for name, weight in WEIGHTS.items()], axis=0)
    is_name = proposals.labels == names[members]
    ceilings = np.full(len(names), np.inf)
    ceilings[members[is_name]] = odds[is_name]
    order, ranks = ranks_within(members, expit(odds) + is_name)
    odds = np.minimum(odds[order] + FURTHER_CLASS * ranks, ceilings[members[order]])
    return replace(proposals.links.take(order), scores=expit(odds)), names
