"""The triples that grow from a user's seed sets and relations."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

from corpus_store.normalize import term_key
from corpus_store.progress import Progress

from ..model import Model
from ..model.cooccurrence import meetings
from ..model.examples import Example
from ..results import Pair, Term
from ..seedfile import SeedFile, Seeds
from ..tasks.encounters import Encounters
from .links import EVIDENCE, sentence_ids
from .taxonomy import with_ancestors
from .triples import IS_A, MIN_SCORE, Claim
from .witnesses import worded_with

if TYPE_CHECKING:
    from ..extraction.learnt import Learnt
    from ..okgraph import OKGraph

WITNESSES = 5
"""A member that never meets its label is shown beside one of so many first members."""
MEETINGS = 50
MIN_SHARED = 3
"""An infix is a wording of a relation if so many of its pairs have it."""
CUED_SHARE = 0.3
"""If this share of pairs is seen with the relation's name, an infix alone does not state it."""


def grow(kb: "OKGraph", seeds: SeedFile, progress: Progress) -> list[Claim]:
    """Expand and name each set and relation."""
    claims: list[Claim] = []
    learnt = kb.learn(seeds)
    growths = [
        *(_memberships(kb, learnt, index) for index in range(len(learnt.labels))),
        *(_grow_relation(kb, entry) for entry in seeds.relations),
    ]
    for done, growth in enumerate(growths):
        progress("Expanding the seeds", done, len(growths))
        claims += growth
    return claims


def around(grown: list[Claim], found: list[Claim], seeds: SeedFile) -> list[Claim]:
    """Of the `found` claims, return the other relations of the `grown` terms, and the classes above them."""
    terms = {term for claim in grown for term in (claim.subject, claim.object)}
    linked = {frozenset((claim.subject, claim.object)) for claim in grown}
    rejected = {term_key(term) for entry in seeds.sets for term in (*entry.exclude, *entry.reject)}
    labels = {claim.object for claim in grown if claim.predicate == IS_A}
    found = [
        claim
        for claim in found
        if frozenset((claim.subject, claim.object)) not in linked
        and not (claim.object in labels and term_key(claim.subject) in rejected)
    ]
    parents = defaultdict(set)
    for claim in found:
        if claim.predicate == IS_A:
            parents[claim.subject].add(claim.object)
    classified = with_ancestors(parents, terms)
    return [
        claim
        for claim in found
        if (claim.subject in classified if claim.predicate == IS_A else terms & {claim.subject, claim.object})
    ]


def _memberships(kb: "OKGraph", learnt: "Learnt", index: int) -> Iterator[Claim]:
    """Make the members of a set instances of its label. One that the corpus lacks has no evidence, and is left out."""
    label, names = learnt.labels[index], reversed(learnt.membership.members[index])
    written = {each.name: each.text for each in names if each.term or each.text in kb}
    answers = [answer for answer in learnt.members(label) if answer.text in written]
    members, classes = [_example(kb, written[answer.text]) for answer in answers], kb.resolver.readings(label)[:1]
    for answer, member, score in zip(answers, members, _scores(0, answers), strict=True):
        companions = [*classes, *(e for e in members[:WITNESSES] if e is not member)]
        shared = (meetings(kb.model, [member, companion])[:, 0] for companion in companions)
        places = next((found for found in shared if len(found)), member.first)
        yield Claim(answer.text, IS_A, label, score, sentence_ids(kb.model, places[:EVIDENCE]))


def _grow_relation(kb: "OKGraph", entry: Seeds[tuple[str, str]]) -> Iterator[Claim]:
    """Yield the seeds that share a sentence, and the expanded pairs that a sentence words as the relation."""
    seeds = kb.resolver.tuples(entry.seeds)
    texts = [tuple(example.text for example in seed) for seed in seeds]
    answers = kb.expand_relation(texts, entry.k, exclude=entry.exclude)
    pairs = [*seeds, *(tuple(_example(kb, text) for text in answer.terms) for answer in answers)]
    labels = kb.label_relation(texts, 1)
    label = entry.label or _best(labels, texts[0])
    found = [meetings(kb.model, pair)[:MEETINGS] for pair in pairs]
    met = Encounters(np.repeat(np.arange(len(pairs)), list(map(len, found))), *np.concatenate(found).T)
    merits = _merits(kb.model, met, [_example(kb, cue.text).term for cue in labels])
    best = np.argsort(-merits, kind="stable")
    best = best[(merits[best] > 0) | (met.pairs[best] < len(seeds))]
    for index, ((head, tail), score) in enumerate(zip(pairs, _scores(len(seeds), answers), strict=True)):
        if len(places := met.heads[best[met.pairs[best] == index][:EVIDENCE]]):
            yield Claim(head.text, label, tail.text, score, sentence_ids(kb.model, places))


def _merits(model: Model, met: Encounters, cues: list[int]) -> np.ndarray:
    """Give each encounter 2 if it has a cue, 1 if only an infix states the relation, and else 0."""
    merits = np.zeros(len(met))
    close, infixes = met.infixes(model)
    users = Counter(infix for infix, _ in set(zip(infixes.tolist(), met.pairs[close].tolist(), strict=True)))
    merits[close] = [users[infix] >= MIN_SHARED for infix in infixes.tolist()]
    for cue in cues:
        cued = worded_with(model, np.stack([met.heads, met.tails]), cue)
        if len(set(met.pairs[cued])) >= CUED_SHARE * len(set(met.pairs)):
            merits[:] = 0
        merits[cued] = 2
    return merits


def _scores(seeds: int, answers: Sequence[Term | Pair]) -> list[float]:
    """Seeds are certain. The tasks stand by their answers, so those score from `MIN_SCORE` up."""
    return [1.0] * seeds + [round(MIN_SCORE + (1 - MIN_SCORE) * answer.score, 4) for answer in answers]


def _best(labels: list[Term], seeds: Sequence[str]) -> str:
    """Return the first label or, if the corpus offers none, a name made of the seeds."""
    return labels[0].text if labels else " / ".join(seeds[:3])


def _example(kb: "OKGraph", answer: str) -> Example:
    readings = kb.resolver.readings(answer)
    return next((example for example in readings if example.text == answer), readings[0])
