"""From a query's answers back to the corpus's terms, their other names, and the phrases that hold them."""

from collections.abc import Sequence

import numpy as np

from corpus_store.blocks import BOUNDARY
from corpus_store.vocabulary import Shape

from ..model import Model
from ..model.examples import Example, terms_of
from ..model.rarity import first_rare_term

MIN_PHRASE_COSINE = 0.25
"""A phrase that is this like its member still speaks of it: "iron ore" does, and "lead singer" does not."""
MIN_NAME_COSINE = 0.55
"""A name must be more like it, as "Central Italy" is, which is also written "central". A caseless one never is."""


def example_of(model: Model, text: str) -> Example:
    """Return the term whose usual spelling is `text`, or else an example that has no mentions."""
    for term in model.lexicon.readings(text):
        if model.lexicon.texts[term] == text:
            return Example.of(model, term)
    nowhere = np.zeros(0, np.int64)
    return Example.at(model, " ".join(text.split()), BOUNDARY, nowhere, nowhere)


def is_rare(model: Model, text: str) -> bool:
    """Whether a query's answer is too rare to be saved, unless it is a member."""
    return example_of(model, text).term >= first_rare_term(model.lexicon)


def with_variants(model: Model, members: Sequence[Example]) -> list[tuple[int, Example]]:
    """Return the members and then their other names, which an expansion leaves out, each with its member's index."""
    terms = terms_of(members)
    owners, variants, _ = model.variants.gather(terms)
    variants, firsts = np.unique(variants, return_index=True)
    is_new = ~np.isin(variants, terms)
    others = zip(owners[firsts][is_new].tolist(), variants[is_new].tolist(), strict=True)
    return [*enumerate(members), *((owner, Example.of(model, term)) for owner, term in others)]


def hiding_phrases(model: Model, members: np.ndarray) -> np.ndarray:
    """Return the phrases that begin or end with one of the `members` but are about something else."""
    lexicon, is_member = model.lexicon, np.zeros(len(model.lexicon), bool)
    is_member[members] = True
    is_member[BOUNDARY] = False
    phrases, sides = np.nonzero(is_member[model.edges[: first_rare_term(lexicon)]])
    ends = model.edges[phrases]
    cosines = (model.space[phrases] * model.space[model.edges[phrases, sides]]).sum(axis=1)
    is_name, has_no_case = ((lexicon.shapes[ends] == shape).all(axis=1) for shape in (Shape.CAPITAL, Shape.CASELESS))
    least = np.select([is_name, has_no_case], [MIN_NAME_COSINE, np.inf], MIN_PHRASE_COSINE)
    is_compound = np.array(["-" in lexicon.texts[phrase] for phrase in phrases.tolist()], bool)
    is_open = is_compound & (is_member[ends].all(axis=1) | ~is_name)  # As in "English-German" and "lead-free".
    return np.unique(phrases[(cosines < least) & ~is_open])
