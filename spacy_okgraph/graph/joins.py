"""Every place where the text puts two things close together, and the wording that joins them."""

from dataclasses import dataclass, fields
from typing import Self

import numpy as np

from corpus_store.counting import Counts, pack

from ..model import Model
from ..model.cues import AFTER
from ..model.patterns import infix_hashes, mix

MAX_BETWEEN = 7
MENTIONS = 5000
BATCH = 100_000
MAX_MODIFYING = 0.7
"""A word that runs on into another more often than this is an adjective, and no cue."""


@dataclass(frozen=True)
class Joins:
    """Two things with at most one content word between them: one join for each pair and wording."""

    places: np.ndarray
    terms: np.ndarray
    """The positions and the ids of the two, in the order of the text: (2, joins)."""
    cues: np.ndarray
    """The word between, such as "capital", or 0."""
    wordings: np.ndarray
    """The cue or, if there is none, a hash of all that lies between."""
    ways: np.ndarray
    """In how many different ways the corpus puts the two together."""
    bonds: np.ndarray
    """The same for each mention of the rarer one."""

    @classmethod
    def find(cls, model: Model, things: np.ndarray, head_side: int) -> Self:
        """Find the joins of the terms that the mask `things` marks, the best bonded first."""
        lexicon, sequence = model.lexicon, model.concordance.sequence
        batches = model.concordance.batches(np.flatnonzero(things), MENTIONS, BATCH)
        found = [_following(model, things, batch) for batch in batches]
        places, infixes, cues, content = (np.concatenate(part, axis=-1) for part in zip(*found, strict=True))
        terms = sequence[places]
        couples = pack(*np.sort(terms, axis=0))
        ways = Counts.of(couples[np.unique(mix(infixes, couples), return_index=True)[1]])[couples]
        bonds = (ways - 0.7) / (lexicon.counts[terms.max(axis=0)] + 10)
        joins = cls(places, terms, cues, np.where(cues, cues, infixes), ways, bonds)
        can_name = ~lexicon.names[cues] & (model.roles.modifying[cues] < MAX_MODIFYING)
        # In "Lyon, French cuisine", the pair is cut out of something longer.
        runs_on = lexicon.content[sequence[places[int(head_side == AFTER)] + head_side]]
        runs_on |= lexicon.names[sequence[places + np.array([[-1], [1]])]].any(axis=0)
        joins = joins.take(np.where(cues, can_name & (content == 1), content == 0) & ~runs_on)
        joins = joins.take(np.argsort(np.ptp(joins.places, axis=0), kind="stable"))
        joins = joins.take(np.unique(mix(mix(joins.wordings, 0), pack(*joins.terms)), return_index=True)[1])
        return joins.take(np.argsort(-joins.bonds * np.log1p(joins.ways), kind="stable"))

    def take(self, index: np.ndarray) -> Self:
        return type(self)(*(getattr(self, field.name)[..., index] for field in fields(self)))


def _following(model: Model, things: np.ndarray, terms: np.ndarray) -> tuple[np.ndarray, ...]:
    """Find the things soon after `terms`.

    Return the two positions and, of what lies between, a hash, the rarest word and how many are content.
    """
    owners, positions = model.concordance.mentions(terms, MENTIONS)
    window = model.concordance.after(positions, MAX_BETWEEN + 1)
    passed = model.lexicon.content[window].cumsum(axis=1, dtype=np.int8) - 1
    rows, gaps = np.nonzero(things[window] & (passed <= 2) & (window != terms[owners, None]))
    between = window[rows] * (np.arange(MAX_BETWEEN + 1) < gaps[:, None])
    return (
        np.stack([positions[rows], positions[rows] + gaps + 1]),
        infix_hashes(window)[rows, gaps],
        (between * model.lexicon.is_word(between)).max(axis=1),
        passed[rows, gaps],
    )
