"""The candidate names of the sets in a batch, and what speaks for each. A pair packs a set's index and a label."""

import numpy as np

from corpus_store.counting import pack, unpack

from ...model import Model
from ...model.rows import matches
from ..cued import Clues, cued_labels
from . import clues
from .batch import Batch, Members

Signals = dict[str, np.ndarray]


def text_signals(model: Model, batch: Batch) -> tuple[np.ndarray, Signals]:
    """Return every pair that a clue offers, in ascending order, and the signals that need no vectors."""
    pairs, pooled = _pool(_gather(model, batch))
    _, labels = unpack(pairs)
    seeds = pack(batch.members.sets, batch.members.terms)[: len(batch.seed_vectors)]
    eligible = model.lexicon.is_word(labels) & (model.lexicon.counts[labels] > 0)
    eligible[matches(pairs, seeds)[1]] = False
    kept = np.flatnonzero(eligible)
    signals = {name: np.log1p(5 * weights[kept]) for name, weights in pooled.items()}
    signals["sibling"] = pooled["sibling"][kept]
    return pairs[kept], signals | _usage(model, labels[kept])


def vector_signals(model: Model, batch: Batch, sets: np.ndarray, labels: np.ndarray) -> Signals:
    """Compare each label, and the terms that it names elsewhere, with the seeds."""
    return {
        "similarity": model.space.dot_each(labels, batch.centres, sets),
        "class_fit": model.classes.fit_each(labels, batch.centres, sets),
    }


def _gather(model: Model, batch: Batch) -> dict[str, list[tuple[Clues, Members]]]:
    """Collect each kind of clue, with the members that it is about. A member's other names speak for it."""
    members, relatives = batch.members, batch.relatives
    owners, variants, _ = model.variants.gather(members.terms)
    named = np.append(np.arange(len(members.terms)), owners)
    names = Members(members.sets[named], np.append(members.terms, variants), members.shares[named])
    seeds = members._replace(shares=2 * members.shares)
    themselves = np.arange(len(relatives.terms)), relatives.terms, 15 / (15 + batch.relative_ranks)
    return {
        "cues": [
            (cued_labels(model, names.terms), names),
            (clues.cued_labels_of_phrases(model, batch.examples), members),
            (cued_labels(model, relatives.terms, batch.lent_labels), relatives),
        ],
        "windows": [(clues.window_words(model, batch.mentions), members)],
        "openings": [(clues.opening_words(model, names.terms), names)],
        "parts": [(clues.own_parts(model, batch.seed_texts, batch.seed_vectors), seeds)],
        "shared_parts": [(clues.name_parts(model, members.terms), members)],
        "head": [(clues.head_words(model, members.terms), members)],
        "sibling": [(themselves, relatives._replace(shares=np.ones(len(relatives.terms))))],
    }


def _pool(kinds: dict[str, list[tuple[Clues, Members]]]) -> tuple[np.ndarray, Signals]:
    """Return the distinct pairs, and for each kind of clue the sum of their weights times their members' shares."""
    keys, weights = [], []
    for sources in kinds.values():
        keys.append(np.concatenate([pack(members.sets[owners], labels) for (owners, labels, _), members in sources]))
        weights.append(np.concatenate([found * members.shares[owners] for (owners, _, found), members in sources]))
    pairs, places = np.unique(np.concatenate(keys), return_inverse=True)
    of_kinds = np.split(places, np.cumsum([len(some) for some in keys])[:-1])
    sums = (np.bincount(some, found, len(pairs)) for some, found in zip(of_kinds, weights, strict=True))
    return pairs, {name: total.astype(np.float32) for name, total in zip(kinds, sums, strict=True)}


def _usage(model: Model, labels: np.ndarray) -> Signals:
    """How far each label is used as class names are, whatever the set."""
    lexicon, roles = model.lexicon, model.roles
    distinct, places = np.unique(labels, return_inverse=True)
    counts = lexicon.counts[distinct]
    signals = {
        "frequency": np.log(counts),
        "naming": np.log((roles.naming[distinct] + 0.2) / (counts + 20)),
        "listed": np.log1p(model.partners.sizes(distinct)),
        "capitalised": lexicon.names[distinct],
        "inflected": lexicon.inflected[distinct],
        "modifying": roles.modifying[distinct],
        "modified": roles.modified[distinct],
        "attached": roles.attached[distinct],
    }
    return {name: values.astype(np.float32)[places] for name, values in signals.items()}
