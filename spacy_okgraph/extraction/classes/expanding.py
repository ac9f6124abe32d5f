"""Expand one set, and turn the entries of a seed file into definitions."""

from typing import TYPE_CHECKING

from ...model import Model
from ...seeds import SeedResolver
from ...tasks import Ranking, SetExpander
from ...tasks.distinct import distinct_terms
from ...tasks.protocols import Examples
from ...tasks.set_expansion.ensemble import EnsembleSetExpander
from ...tasks.set_labeling.ensemble import EnsembleSetLabeler
from ..members import is_rare
from .definitions import Definition, Given, identity, read_like

if TYPE_CHECKING:
    from ...seedfile import Seeds

LONG_LIST = 100
"""For more answers than this, the class is learnt: they lie too far from the seeds to be judged by those alone."""
HYPERNYMS = 5


def expand(resolver: SeedResolver, seeds: Examples, exclude: Examples, k: int | None, expander: SetExpander) -> Ranking:
    """Rank `k` more members, or all. The default algorithm, with its default settings, learns long lists."""
    model = resolver.model
    if expander == EnsembleSetExpander() and (k is None or k > LONG_LIST):
        from .terms.membership import Membership

        definition = Definition("", [Given.of(resolver, seed.text, seed) for seed in seeds], excluded=list(exclude))
        membership = Membership.learn(model, [definition])
        ranking = membership.learnt(0) if k is None else membership.ranking(0)
    else:
        ranking = expander(model, seeds, exclude, k)
    return distinct_terms(model, ranking, [*seeds, *exclude], k)


def define(resolver: SeedResolver, entry: "Seeds[str]", expander: SetExpander | None = None) -> Definition:
    """Find an entry's terms in the corpus. With a `k` or another algorithm, the set is fixed at their answers."""
    model, expander = resolver.model, expander or EnsembleSetExpander()
    known = resolver.terms(entry.seeds)
    names = _names(model, known)
    rejected = [each.example for each in read_like(resolver, entry.reject, known)]
    excluded = resolver.terms(entry.exclude, like=known, required=False)
    accepted = read_like(resolver, entry.accept, known)
    is_fixed = entry.k is not None or expander != EnsembleSetExpander()
    if is_fixed and entry.k != 0:
        decided = [*rejected, *(each.example for each in accepted)]
        ranking = expand(resolver, known, excluded, entry.k and entry.k + len(decided), expander)
        answers = [
            ranking.example(model, term) for term in distinct_terms(model, ranking, decided, entry.k).terms.tolist()
        ]
        accepted += [Given.of(resolver, answer.text, answer) for answer in answers]
    return Definition(
        label=entry.label or next(iter(names), known[0].text),
        seeds=list({identity(each.example): each for each in read_like(resolver, entry.seeds, known)}.values()),
        accepted=accepted,
        rejected=rejected,
        excluded=excluded,
        aliases=[read_like(resolver, some, known) for some in entry.aliases],
        is_fixed=is_fixed,
        hypernyms={text: score for text, score in names.items() if not is_rare(model, text)},
    )


def _names(model: Model, seeds: Examples) -> dict[str, float]:
    ranking = distinct_terms(model, EnsembleSetLabeler()(model, seeds, HYPERNYMS), seeds, HYPERNYMS)
    scored = zip(ranking.terms.tolist(), ranking.scores.tolist(), strict=True)
    return {model.lexicon.texts[term]: round(score, 6) for term, score in scored}
