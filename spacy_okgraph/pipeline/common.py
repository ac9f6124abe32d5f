"""The frequent words of a corpus, which stay as they are in a relation's wordings."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from corpus_store.normalize import term_key
from corpus_store.vocabulary import Shape

from ..model import Model
from .passage import Word

COMMON_TERMS = 2000
PARTICLE_NAMES, MIN_PARTICLE_SHARE = 20_000, 0.2
"""A word is a particle if it has this share of the small words inside this many names."""

NAME, NUMBER, RARE = "<Name>", "<Number>", "<Rare>"
"""Keys have no capitals, so no word is spelt like these."""


@dataclass(frozen=True)
class CommonWords:
    """Sets of keys."""

    function: frozenset[str]
    content: frozenset[str]
    """Names are not among them."""
    particles: frozenset[str]
    """What often joins the parts of a name, as in "Republic of Cyprus"."""

    @classmethod
    def learn(cls, model: Model) -> Self:
        lexicon = model.lexicon
        terms = np.arange(1, min(len(lexicon), COMMON_TERMS))
        terms = terms[lexicon.shapes[terms] > Shape.NUMBER]
        is_content = lexicon.content[terms]
        function, content = (
            frozenset(term_key(form) for term in chosen.tolist() for form in lexicon.forms(term))
            for chosen in (terms[~is_content], terms[is_content & (lexicon.shapes[terms] != Shape.CAPITAL)])
        )
        return cls(function, content, _particles(model))

    @cached_property
    def all(self) -> frozenset[str]:
        return self.function | self.content

    def generalise(self, word: Word) -> str:
        """Return a word as it stands in a wording."""
        if word.shape == Shape.PUNCTUATION or word.key in self.function:
            return word.key
        if word.shape in (Shape.CAPITAL, Shape.NUMBER):
            return NAME if word.shape == Shape.CAPITAL else NUMBER
        return word.key if word.key in self.content else RARE


def _particles(model: Model) -> frozenset[str]:
    lexicon = model.lexicon
    names = np.flatnonzero((lexicon.shapes[model.edges] == Shape.CAPITAL).all(axis=1))[:PARTICLE_NAMES]
    inner = Counter(word for name in names.tolist() for word in lexicon.texts[name].split() if word.islower())
    return frozenset(word for word, count in inner.items() if count >= MIN_PARTICLE_SHARE * inner.total())
