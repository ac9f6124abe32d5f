"""Class names from is-a cues, with the words of a label such as "infectious disease" as labels too."""

import numpy as np

from ..model import Model

Clues = tuple[np.ndarray, np.ndarray, np.ndarray]
"""For each piece of evidence: the index of a member, a label, and a weight."""

HEAD_WEIGHT = 0.65
"""What a label's first and last word get of its evidence."""


def cued_labels(model: Model, members: np.ndarray, top: int | None = None) -> Clues:
    """Return the `top` labels of each member."""
    return with_heads(model, *model.hypernyms.gather(members, top))


def with_heads(model: Model, owners: np.ndarray, labels: np.ndarray, weights: np.ndarray) -> Clues:
    """Damp the raw weights of some labels, and add the words that begin and end those that are phrases."""
    phrases, ends = np.nonzero(model.edges.take(labels, axis=0))
    heads, weights = model.edges[labels[phrases], ends], np.sqrt(weights)
    return (
        np.append(owners, owners[phrases]),
        np.append(labels, heads),
        np.append(weights, HEAD_WEIGHT * weights[phrases]),
    )
