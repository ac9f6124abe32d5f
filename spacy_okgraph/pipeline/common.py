"""The words that a corpus knows well. The commonest stay as they are in a relation's wordings."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from corpus_store.normalize import term_key
from corpus_store.vocabulary import Shape

from ..extraction.text.words import Word
from ..model import Model
from ..model.rarity import first_rare_term

COMMON_TERMS, CORE_TERMS = 2000, 500
"""So many of the commonest terms stay in a wording, and so many even in its loose form."""
FAMILIAR_TERMS, FAMILIAR_COUNT = 40_000, 30
"""The corpus knows the class of a term that is among this many, and was seen this often."""
MIN_MODIFYING = 0.6
"""A modifier has a content word after this share of its mentions."""
PARTICLE_NAMES, MIN_PARTICLE_SHARE = 20_000, 0.2
"""A word is a particle if it has this share of the small words inside this many names."""

NAME, NUMBER, RARE = "<Name>", "<Number>", "<Rare>"
"""Keys have no capitals, so no word is spelt like these."""
COMMAS = frozenset(",、،")


@dataclass(frozen=True)
class CommonWords:
    """Sets of keys."""

    function: frozenset[str]
    content: frozenset[str]
    loose: frozenset[str]
    """The commonest content words, without names, and those of them that a loose wording ignores."""
    words: frozenset[str]
    names: frozenset[str]
    """The familiar terms, without capitals and with them."""
    modifiers: frozenset[str]
    particles: frozenset[str]
    """What often joins the parts of a name, as in "Republic of Cyprus"."""
    denials: frozenset[str]
    is_verb_final: bool

    @classmethod
    def learn(cls, model: Model) -> Self:
        lexicon = model.lexicon
        terms = np.arange(min(len(lexicon), FAMILIAR_TERMS))
        is_word, is_name = lexicon.shapes[terms] > Shape.NUMBER, lexicon.shapes[terms] == Shape.CAPITAL
        is_common, is_familiar = is_word & (terms < COMMON_TERMS), lexicon.counts[terms] >= FAMILIAR_COUNT
        is_content, is_rare = lexicon.content[terms], terms >= first_rare_term(lexicon)
        spelling_terms = lexicon.spelling_terms[: lexicon.spelling_terms.searchsorted(len(terms))]
        keys = np.array(list(map(term_key, lexicon.spellings.head(len(spelling_terms)))), object)
        denials = model.hints.denials
        is_plain = is_word & is_content & ~is_name & ~is_rare
        # "Never" is a modifier too. Where denials are not listed, any common one could be such a word.
        is_modifier = (model.roles.modifying[terms] >= MIN_MODIFYING) & (bool(denials) | ~is_common)
        kinds = {
            "function": is_common & ~is_content,
            "content": is_plain & is_common,
            "loose": is_plain & is_common & ((terms >= CORE_TERMS) | lexicon.inflected[terms]),
            "words": is_familiar & ~is_name,
            "names": is_familiar & is_name,
            "modifiers": is_word & is_content & is_familiar & is_modifier,
        }
        found = {kind: frozenset(keys[is_kind[spelling_terms]]) for kind, is_kind in kinds.items()}
        found |= {"particles": _particles(model), "denials": frozenset(map(term_key, denials.split()))}
        return cls(**found, is_verb_final=model.hints.verb_final)

    @cached_property
    def all(self) -> frozenset[str]:
        return self.function | self.content | self.denials

    def generalise(self, word: Word) -> str:
        """Return a word as it stands in a wording."""
        if word.shape == Shape.NUMBER:
            return NUMBER
        return word.key if word.shape == Shape.PUNCTUATION or word.key in self.all else RARE

    def loosen(self, wording: str) -> str:
        return " ".join([RARE if slot in self.loose else slot for slot in wording.split()])


def _particles(model: Model) -> frozenset[str]:
    lexicon = model.lexicon
    edges = model.edges[: first_rare_term(lexicon)]
    names = np.flatnonzero((lexicon.shapes[edges] == Shape.CAPITAL).all(axis=1))[:PARTICLE_NAMES]
    inner = Counter(word for name in names.tolist() for word in lexicon.texts[name].split() if word.islower())
    return frozenset(word for word, count in inner.items() if count >= MIN_PARTICLE_SHARE * inner.total())
