"""The terms of a knowledge base as entities for spaCy's `entity_linker`."""

from collections import defaultdict
from typing import Any, Self

import numpy as np
from spacy.kb import Candidate, KnowledgeBase
from spacy.tokens import Span
from spacy.vocab import Vocab

from ..extraction.classes.spans.contexts import shorten
from ..model.lexicon import loose_key
from ..model.rarity import first_rare_term
from ..okgraph import OKGraph
from .casing import MISCASED, case_of
from .saving import Saved


class TermKnowledgeBase(Saved, KnowledgeBase):
    """An entity is a term that has a vector and is not rare, and its id is its usual spelling.

    A mention's candidates are the terms that it spells in any case or inflection, and their longer names:
    "EU" may be "European Union". It holds its own copy of all this, and none of the corpus's sentences.
    """

    def __init__(self, vocab: Vocab, entity_vector_length: int) -> None:
        super().__init__(vocab, entity_vector_length)
        vectors = np.zeros((0, entity_vector_length))
        self.set_state({"entities": [], "counts": np.zeros(0), "vectors": vectors, "aliases": {}})

    @classmethod
    def from_okgraph(cls, vocab: Vocab, kb: OKGraph, entity_vector_length: int = 64) -> Self:
        """Copy the terms of `kb`, with vectors brought to the length that the linker is set to."""
        model, lexicon = kb.model, kb.model.lexicon
        vectors = model.vectors[: first_rare_term(lexicon)]
        terms = np.flatnonzero(lexicon.is_word(np.arange(len(vectors))) & vectors.any(axis=1))
        entity_of = {term: entity for entity, term in enumerate(terms.tolist())}
        entities = [lexicon.texts[term] for term in entity_of]
        aliases = defaultdict[str, set[int]](set)
        for term, text in zip(entity_of, entities, strict=True):
            longer = [other for other in model.variants[term][0] if len(lexicon.texts[other]) > len(text)]
            for form in lexicon.forms(term):
                aliases[loose_key(form)].update(entity_of[t] for t in (term, *longer) if t in entity_of)
        vectors = shorten(model.vectors[terms], entity_vector_length).astype(np.float16)
        linked = cls(vocab, entity_vector_length)
        linked.set_state(
            {
                "entities": entities,
                "counts": lexicon.counts[terms],
                "vectors": np.pad(vectors, ((0, 0), (0, entity_vector_length - vectors.shape[1]))),
                "aliases": {key: sorted(found) for key, found in aliases.items()},
            }
        )
        return linked

    def __len__(self) -> int:
        return len(self._index)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.vocab, self.entity_vector_length), self.get_state()

    def is_empty(self) -> bool:
        return not self._index

    def get_candidates(self, mention: Span) -> list[Candidate]:
        """Return the entities that `mention` may be, likeliest first. Their priors add up to 1."""
        text, strings = mention.text, self.vocab.strings
        found = self._state["aliases"].get(loose_key(text), [])
        names, counts = [self._state["entities"][entity] for entity in found], self._state["counts"][found]
        weights = counts * np.array([MISCASED if _is_miscased(mention, name) else 1 for name in names])
        candidates = [
            Candidate(self, strings.add(name), count, self.get_vector(name), strings.add(text), prior)
            for name, count, prior in zip(names, counts, weights / weights.sum(), strict=True)
        ]
        return sorted(candidates, key=lambda candidate: -candidate.prior_prob)

    def get_vector(self, entity: str) -> list[float]:
        """Return an entity's vector, or zeros for an unknown one, as spaCy's own knowledge base does."""
        if entity not in self._index:
            return [0.0] * self.entity_vector_length
        return list(self._state["vectors"][self._index[entity]].tolist())

    def get_state(self) -> dict[str, Any]:
        return self._state

    def set_state(self, state: dict[str, Any]) -> None:
        self._state = state
        self._index = {name: entity for entity, name in enumerate(state["entities"])}

    __setstate__ = set_state


def _is_miscased(mention: Span, name: str) -> bool:
    """Whether the mention spells `name` in another case, and no start of a sentence explains that."""
    if len(loose_key(name)) > len(loose_key(mention.text)) + 1:
        return name.islower() != mention.text.islower()
    opens = mention[0].is_sent_start and mention.text == mention.text.capitalize() and name.islower()
    return case_of(mention.text) != case_of(name) and not opens
