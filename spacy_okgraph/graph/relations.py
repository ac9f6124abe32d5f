"""Find the relations that hold between classes, and name them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, count

import numpy as np

from corpus_store.counting import pack
from corpus_store.progress import Progress

from ..model import Model
from ..model.space import dots, unit
from .filling import agreement, fill, is_label
from .groups import Group, find_groups
from .joins import Joins
from .links import Links
from .things import Things
from .triples import MIN_SCORE

MAX_GROUPS = 600
MIN_AGREEMENT, MIN_CUED_AGREEMENT = 0.5, 0.3
"""The least `agreement` of a group without a cue, and of one with a cue."""
PAIR_POWER, GROUP_POWER = 0.5, 0.15
"""A pair's score is its score from the expander times its group's agreement, each raised to this power."""
MIN_PAIRS = 5
MAX_KNOWN = 0.6
"""A group with more of its pairs in earlier relations only says them again."""
ALIKE = 0.55
"""Relations with one name are one if their subjects, and their objects, have this cosine."""


@dataclass(frozen=True)
class Relation:
    name: int
    """The term that names it: a cue or, for want of one, the class of its objects."""
    links: Links

    def centres(self, model: Model) -> np.ndarray:
        return unit(model.space[np.stack([self.links.subjects, self.links.objects])].sum(axis=1))


def find_relations(model: Model, memberships: Links, reserved: set[str], progress: Progress) -> dict[str, Links]:
    """Return the relations between the classes of `memberships`, each under a predicate of its own."""
    relations = _merged(model, _confirmed(model, Things.of(model, memberships), progress))
    named: dict[str, Links] = {}
    for relation in sorted(relations, key=lambda relation: -relation.links.scores.sum()):
        word = model.lexicon.texts[relation.name]
        names = chain([word], (f"{word} ({number})" for number in count(2)))
        named[next(name for name in names if name not in named and name not in reserved)] = relation.links
    return named


def _confirmed(model: Model, things: Things, progress: Progress) -> Iterator[Relation]:
    """Yield a relation for each group that the tasks bear out. Under each cue, a pair is given once."""
    joins = Joins.find(model, things.classes != 0, model.head_side)
    groups = find_groups(model, joins, things.classes)[:MAX_GROUPS]
    known: dict[int, list[int]] = {}
    for done, group in enumerate(groups):
        progress("Finding relations", done, len(groups))
        taken = known.setdefault(group.cue, [])
        if np.isin(_couples(*group.pairs), taken).mean() > MAX_KNOWN:
            continue
        if not (trust := _trust(group)):
            continue
        order = _subject_order(things, group)
        if group.cue and not is_label(model, group.pairs[::order], group.cue):
            continue
        tail_class = int(things.classes[group.pairs[1, 0]])
        links = fill(group, joins)
        links = replace(links, scores=links.scores**PAIR_POWER * trust**GROUP_POWER)
        fits = things.belong(links.objects, tail_class) | bool(group.cue)
        links = links.take(fits & ~np.isin(_couples(links.subjects, links.objects), taken))
        if len(sure := links.take(links.scores >= MIN_SCORE)) >= MIN_PAIRS:
            taken += _couples(sure.subjects, sure.objects).tolist()
            yield Relation(group.cue or tail_class, links if order > 0 else links.turned())


def _trust(group: Group) -> float:
    """Return a group's agreement, or 0 if that is too low. With a cue, it is tried both ways round."""
    orders, least = ((1, -1), MIN_CUED_AGREEMENT) if group.cue else ((1,), MIN_AGREEMENT)
    trials = (agreement(group.model, group.pairs[::order]) for order in orders)
    return next((value for value in trials if value >= least), 0.0)


def _subject_order(things: Things, group: Group) -> int:
    """Return 1 if heads are subjects, else -1, so as to read "Spain capital Madrid", "Verdi wrote Aida"."""
    if not group.cue:
        return 1
    heads, tails = (things.belong(side, group.cue).mean() for side in group.pairs)
    if tails > heads:
        return 1
    return -1 if heads or things.is_class[group.cue] else group.order


def _couples(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return pack(np.minimum(first, second), np.maximum(first, second))


def _merged(model: Model, relations: Iterable[Relation]) -> list[Relation]:
    kept: list[Relation] = []
    for new in relations:
        for index, old in enumerate(kept):
            if old.name == new.name and dots(old.centres(model), new.centres(model)).min() >= ALIKE:
                kept[index] = replace(old, links=Links.join([old.links, new.links]))
                break
        else:
            kept.append(new)
    return kept
