"""Sort terms into named classes."""

from dataclasses import replace

import numpy as np

from corpus_store.counting import Counts, pack

from ..model import Model
from ..model.rows import ranks_within
from .links import Links
from .witnesses import meet

LABELS = 5
PARTNERS = 10


def find_classes(model: Model) -> Links:
    """Give each term the label that is-a cues give both to it and to the terms that it is listed with."""
    terms = np.flatnonzero(model.lexicon.is_word(np.arange(len(model.space))))
    owners, partners, _ = model.partners.gather(terms, PARTNERS)
    voters, labels, weights = model.hypernyms.gather(partners, LABELS)
    votes = Counts.of(pack(terms[owners[voters]], labels), np.log1p(weights))
    owners, labels, weights = model.hypernyms.gather(terms, LABELS)
    members = terms[owners]
    cosine = np.einsum("ij,ij->i", model.vectors_of(members), model.vectors_of(labels)).clip(min=0.1)
    merits = np.log1p(weights) * np.log1p(votes[pack(members, labels)]) * cosine
    order, ranks = ranks_within(members, merits)
    best = order[(ranks == 0) & (merits[order] > 0)]
    first, second = meet(model, members[best], labels[best])
    sequence = model.concordance.sequence
    links = Links.gather(sequence[first], sequence[second], 1 / abs(first - second), first)
    merits = Counts.of(pack(members[best], labels[best]), merits[best])[pack(links.subjects, links.objects)]
    return replace(links, scores=merits / (merits + 0.1))
