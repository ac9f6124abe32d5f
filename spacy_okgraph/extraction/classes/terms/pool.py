"""The terms among which some sets are sought: those near the seeds, and a sample of the rest to compare them with."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from corpus_store.blocks import BOUNDARY

from ....model import Model
from ....model.cues import AFTER
from ....model.examples import Example, eligible, mentions_of, terms_of
from ....model.space import top_indices
from ....tasks.cued import Clues, cued_labels
from ....tasks.selection import centre_of
from ..definitions import Given, identity
from ..spelling import Spelling, spell
from .runs import find_runs, run_vectors

WHOLE_LEXICON = 28_000
"""If a corpus has no more terms than this, all are in the pool."""
NEAR, NEAR_EACH, SAMPLED = 12_000, 3_000, 8_000
"""Otherwise the sets share the first number of nearest terms, with at least the second for each."""
MENTIONS = 40
"""How many of a term's mentions are read."""
RELIABLE_MENTIONS = 3
LABELS_READ = 20


class Mentions(NamedTuple):
    owners: np.ndarray
    first: np.ndarray
    last: np.ndarray


class Pool:
    """Each array has a row for every term. Phrases that are no term of the lexicon come last, the given ones first."""

    def __init__(self, model: Model, sets: Sequence[Sequence[Given]]) -> None:
        self.model, lexicon = model, model.lexicon
        given = [each for members in sets for each in members]
        examples = [[each.example for each in members] for members in sets if members]
        typed = {identity(each.example): each for each in given if not each.example.term}
        found = {identity(run.example): run for run in find_runs(model, np.array(list(map(centre_of, examples))))}
        runs = [run for key, run in found.items() if key not in typed]
        mined, self.unmined = _choose_terms(model, examples), list(typed.values())
        self.is_candidate = np.repeat([True, False, True], [len(mined), len(self.unmined), len(runs)])
        self.unmined += runs
        self.terms = np.append(mined, np.full(len(self.unmined), BOUNDARY))
        self.texts = [*map(lexicon.texts.__getitem__, mined.tolist()), *(each.example.text for each in self.unmined)]
        self.counts = np.array(
            [*lexicon.counts[mined], *(len(each.example.first) for each in self.unmined)], np.float32
        )
        self.rows = np.full(len(lexicon), -1)
        """The row of each term of the lexicon, or -1."""
        self.rows[mined] = np.arange(len(mined))
        self._unmined_rows = {identity(each.example): row for row, each in enumerate(self.unmined, len(mined))}

    def __len__(self) -> int:
        return len(self.terms)

    def row_of(self, example: Example) -> int:
        key = identity(example)
        return self._unmined_rows.get(key, -1) if isinstance(key, str) else int(self.rows[key])

    @cached_property
    def reliability(self) -> np.ndarray:
        """How far each vector can be trusted, from 0 to 1."""
        return np.asarray((self.counts + 0.3) / (self.counts + RELIABLE_MENTIONS) * self.vectors.any(axis=1))

    @cached_property
    def mentions(self) -> Mentions:
        mined = len(self) - len(self.unmined)
        owners, places = self.model.concordance.mentions(self.terms[:mined], MENTIONS)
        others, first, last = mentions_of([each.example for each in self.unmined], MENTIONS)
        return Mentions(np.append(owners, mined + others), np.append(places, first), np.append(places, last))

    @cached_property
    def neighbours(self) -> np.ndarray:
        """The two tokens before each mention, then the two after it, nearest first: (mentions, 4)."""
        around = self.model.concordance.around(self.mentions.first, 2, self.mentions.last)
        owners, tokens = self.model.nesting.flatten(around[:, [1, 0, 2, 3]].ravel())
        middles: np.ndarray = owners.searchsorted(np.arange(2, around.size, 4, dtype=np.int64))
        return np.asarray(tokens[middles[:, None] + [-1, -2, 0, 1]])

    @cached_property
    def vectors(self) -> np.ndarray:
        """A term that is too rare to have a vector gets one from the words around it."""
        model, vectors = self.model, self.model.space[self.terms].astype(np.float32)
        lacks_vector = np.count_nonzero(vectors, axis=1) == 0
        owners, first, last = (column[lacks_vector[self.mentions.owners]] for column in self.mentions)
        if len(owners):
            vectors[np.unique(owners)] = run_vectors(model, owners, first, last)
        return vectors

    @cached_property
    def words(self) -> tuple[np.ndarray, np.ndarray]:
        """The tokens of all the terms, in order: the row that each belongs to, and its own term."""
        mined = len(self) - len(self.unmined)
        owners, tokens = self.model.nesting.flatten(self.terms[:mined])
        others = np.repeat(np.arange(mined, len(self)), [len(each.words) for each in self.unmined] or 0)
        return np.append(owners, others), np.array([*tokens, *(word for each in self.unmined for word in each.words)])

    @cached_property
    def lengths(self) -> np.ndarray:
        """How many tokens each term has."""
        return np.bincount(self.words[0], minlength=len(self))

    @cached_property
    def ends(self) -> tuple[np.ndarray, np.ndarray]:
        """Where in `words` each term has its head, and its other end."""
        last = np.cumsum(self.lengths) - 1
        first = last - self.lengths + 1
        return (last, first) if self.model.head_side == AFTER else (first, last)

    @cached_property
    def heads(self) -> np.ndarray:
        """The head of each phrase or compound. Any other word is its own."""
        of_compounds = self.model.heads[self.terms] * (self.lengths == 1)
        return np.where(of_compounds, of_compounds, self.words[1][self.ends[0]])

    @cached_property
    def is_name(self) -> np.ndarray:
        return np.where(self.terms, self.model.lexicon.names[self.terms], [text != text.lower() for text in self.texts])

    @cached_property
    def cued_names(self) -> Clues:
        """The class names that is-a cues give each term."""
        return cued_labels(self.model, self.terms, LABELS_READ)

    @cached_property
    def spelling(self) -> Spelling:
        return spell(self.texts)


def _choose_terms(model: Model, sets: list[list[Example]]) -> np.ndarray:
    given = [example for examples in sets for example in examples]
    terms = np.arange(1, len(model.lexicon))
    terms = terms[eligible(model, terms, given) & (model.uses[terms] > 0)]
    if len(terms) > WHOLE_LEXICON:
        terms, size = terms[terms < len(model.space)], max(NEAR_EACH, NEAR // max(1, len(sets)))
        is_near = np.zeros(len(terms), bool)
        for examples in sets:
            is_near[top_indices(model.space.dot(terms, centre_of(examples)), size)] = True
        terms = np.append(terms[is_near], np.random.default_rng(0).permutation(terms[~is_near])[:SAMPLED])
    return np.setdiff1d(np.append(terms, terms_of(given)), [BOUNDARY])
