"""Label propagation: each view tells how many of the terms that share something with a term are members.

A term's own label is always left out, so that a wrong member cannot vouch for itself.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from corpus_store.counting import pack
from corpus_store.vocabulary import Shape

from ....model.patterns import mix
from ....model.rows import Rows
from .pool import MENTIONS, Pool

SMOOTHING = 1.5
"""A feature is taken to have this many more terms, none of them a member."""
HALF_VOICE = 5
"""The label of a term with so many mentions counts half. A rarer one's is little more than a guess."""


@dataclass(frozen=True)
class View:
    to_features: sparse.csr_array
    to_terms: sparse.csr_array
    own: np.ndarray
    """How much of a term's label comes back to it."""
    evidence: np.ndarray
    """What each term would get if all others were members."""

    @classmethod
    def of_features(cls, features: sparse.csr_array, voices: np.ndarray, idf: bool = False) -> Self:
        """Link the terms that share the columns of a (terms, features) matrix. `voices` weigh the terms' labels."""
        size = features.shape[0]
        features = features[:, np.flatnonzero(np.bincount(features.indices, minlength=features.shape[1]) > 1)]
        rows = np.repeat(np.arange(size), np.diff(features.indptr))
        said = features.data * voices[rows]
        totals = np.bincount(features.indices, said)[features.indices]
        weights = features.data * (np.log1p(size / totals.clip(min=1)) if idf else 1)
        heard = weights / (totals - said + SMOOTHING)
        to_features, to_terms = (
            sparse.csr_array((values.astype(np.float32), features.indices, features.indptr), features.shape)
            for values in (said, heard)
        )
        own, evidence = (np.bincount(rows, heard * part, size).astype(np.float32) for part in (said, totals - said))
        return cls(to_features.T.tocsr(), to_terms, own, evidence)

    @classmethod
    def of_links(cls, links: sparse.csr_array, evidence: np.ndarray) -> Self:
        """Take a (terms, terms) matrix with an empty diagonal."""
        identity = sparse.eye_array(len(evidence), dtype=np.float32, format="csr")
        return cls(identity, links, np.zeros(len(evidence), np.float32), evidence.astype(np.float32))

    def __call__(self, labels: np.ndarray) -> np.ndarray:
        """Return the evidence that speaks for each set, given the chances of membership: (terms, sets)."""
        return np.asarray(self.to_terms @ (self.to_features @ labels) - self.own[:, None] * labels).clip(min=0)


def make_views(pool: Pool, class_names: sparse.csr_array) -> dict[str, View]:
    model, rows = pool.model, np.arange(len(pool))
    owners, words = pool.words
    is_content, other_ends = model.lexicon.content[words], words[pool.ends[1]]
    named, names, weights = pool.cued_names
    instances = _links(pool, named, names, weights.clip(max=1)).T.tocsr()
    voices, is_phrase = (pool.counts + 0.1) / (pool.counts + HALF_VOICE), pool.lengths > 1

    def of_frequent_phrases(ends: np.ndarray) -> View:
        return View.of_features(_features(pool, rows, ends, is_phrase & (ends > 0)), pool.counts > HALF_VOICE)

    return {
        "contexts": View.of_features(_contexts(pool), voices, idf=True),
        "pieces": View.of_features(pool.spelling.pieces, voices, idf=True),
        "endings": View.of_features(pool.spelling.endings, voices),
        "shapes": View.of_features(pool.spelling.shapes, voices),
        "heads": View.of_features(_features(pool, rows, pool.heads, pool.heads > 0), voices),
        "other ends": View.of_features(_features(pool, rows, other_ends, other_ends > 0), voices),
        "frequent heads": of_frequent_phrases(pool.heads),
        "frequent other ends": of_frequent_phrases(other_ends),
        "words": View.of_features(_features(pool, owners, words, is_content), voices),
        "class names": View.of_features(class_names, voices),
        "lists": _linked_by(pool, model.partners),
        "aliases": _linked_by(pool, model.variants),
        "instances": View.of_links(instances, instances.sum(axis=1)),
    }


def weigh_class_names(pool: Pool) -> sparse.csr_array:
    """Return the weight of the is-a cues between each term and each class name."""
    owners, names, weights = pool.cued_names
    return _features(pool, owners, names, weights.clip(max=1))


def _contexts(pool: Pool) -> sparse.csr_array:
    """Count the slots that each term fills: one or two tokens on a side, or one on each. All numbers are alike."""
    model, tokens = pool.model, pool.neighbours.astype(np.int64)
    is_number = np.append(model.lexicon.shapes == Shape.NUMBER, True)
    left, far_left, right, far_right = np.where(is_number[tokens], len(is_number) - 1, tokens).T
    slots = [left, right, pack(left, far_left), pack(right, far_right), pack(left, right)]
    owners = np.tile(pool.mentions.owners, len(slots))
    cells = [(owners, np.concatenate([mix(slot, kind << 56) for kind, slot in enumerate(slots)]), np.ones(len(owners)))]
    # Inside a phrase or a compound, a word has the next one for its context, with or without a hyphen between.
    phrases, parts = model.nesting.flatten(np.arange(len(model.lexicon)))
    places = np.flatnonzero(model.lexicon.shapes[parts] != Shape.PUNCTUATION)
    pairs = np.column_stack([places[:-1], places[1:]])[np.diff(phrases[places]) == 0]
    for side, (other, own) in enumerate((pairs.T, pairs.T[::-1])):
        other, own = (each[pool.rows[parts[own]] >= 0] for each in (other, own))
        kinds = side + len(slots) * (abs(other - own) > 1)
        read = (MENTIONS / model.uses[parts[own]].clip(min=MENTIONS)) * model.lexicon.counts[phrases[own]]
        cells.append((pool.rows[parts[own]], mix(parts[other].astype(np.int64), kinds << 56), read))
    counts = _features(pool, *map(np.concatenate, zip(*cells, strict=True)))
    counts.data = np.log1p(counts.data)
    return counts


def _features(pool: Pool, rows: np.ndarray, keys: np.ndarray, values: np.ndarray) -> sparse.csr_array:
    """Return a matrix with a column for each distinct key."""
    kept = values > 0
    distinct, columns = np.unique(keys[kept], return_inverse=True)
    return sparse.csr_array((values[kept].astype(np.float32), (rows[kept], columns)), (len(pool), len(distinct) + 1))


def _links(pool: Pool, rows: np.ndarray, terms: np.ndarray, weights: np.ndarray) -> sparse.csr_array:
    kept = (pool.rows[terms] >= 0) & (pool.rows[terms] != rows)
    return sparse.csr_array((weights[kept].astype(np.float32), (rows[kept], pool.rows[terms[kept]])), (len(pool),) * 2)


def _linked_by(pool: Pool, table: Rows) -> View:
    rows, terms, weights = table.gather(pool.terms)
    return View.of_links(_links(pool, rows, terms, weights), np.bincount(rows, weights, len(pool)))
