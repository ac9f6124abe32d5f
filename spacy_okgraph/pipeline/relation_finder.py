"""Finds the sentences that state expanded relations."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple, Self

import numpy as np

from corpus_store.errors import InputError
from corpus_store.tokenizers import TokenizerSpec

from ..model import Model
from ..model.examples import Example, terms_of
from ..okgraph import OKGraph
from ..seedfile import check_label
from ..tasks import DEFAULT, RelationExpander
from .arguments import Argument, Sentences
from .common import CommonWords
from .gazetteer import Gazetteer
from .members import example_of, hiding_phrases, with_variants
from .passage import Passage
from .patterns import Patterns, tally
from .reading import Reader, reader_for
from .relation import Relation, sightings_in
from .relation_examples import Pairs, argument_classes, meeting_sentences
from .seeding import check_tokenizer

NAMES = 3
"""How many of the corpus's names for a relation are tried as its cue."""


class Statement(NamedTuple):
    subject: tuple[int, int]
    object: tuple[int, int]
    """Character offsets."""
    predicate: str
    score: float


@dataclass
class RelationFinder:
    tokenizer: TokenizerSpec
    common: CommonWords
    gazetteer: Gazetteer = field(default_factory=Gazetteer)
    """Has two groups for each relation: its subjects' class and its objects'."""
    relations: list[Relation] = field(default_factory=list)

    @classmethod
    def for_kb(cls, kb: OKGraph) -> Self:
        return cls(kb.store.tokenizer(), CommonWords.learn(kb.model))

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> Self:
        return cls(
            TokenizerSpec.from_dict(state["tokenizer"]),
            CommonWords(**{kind: frozenset(keys) for kind, keys in state["common"].items()}),
            Gazetteer(**state["gazetteer"]),
            list(map(Relation.from_state, state["relations"])),
        )

    def get_state(self) -> dict[str, Any]:
        return {
            "tokenizer": self.tokenizer.to_dict(),
            "common": {kind: sorted(keys) for kind, keys in asdict(self.common).items()},
            "gazetteer": self.gazetteer.get_state(),
            "relations": [relation.get_state() for relation in self.relations],
        }

    def add(
        self,
        kb: OKGraph,
        seeds: Iterable[Sequence[str]],
        label: str | None = None,
        exclude: Iterable[Sequence[str]] | None = None,
        k: int | None = None,
        algorithm: str | RelationExpander = DEFAULT,
    ) -> str:
        """Expand a relation, learn its patterns, and return its label."""
        check_label(label)
        check_tokenizer(self.tokenizer, kb)
        model, known = kb.model, kb.resolver.tuples(seeds)
        if len(known[0]) != 2:
            raise InputError("A triple joins two terms, so give pairs.")
        texts = [(subject.text, object_.text) for subject, object_ in known]
        found = kb.expand_relation(texts, k, exclude=exclude, algorithm=algorithm)
        examples = [*known, *([example_of(model, text) for text in pair.terms] for pair in found)]
        names = [name.text for name in kb.label_relation(texts, NAMES)]
        classes = argument_classes(kb, examples, len(known))
        shapes = [
            int(np.bincount(model.lexicon.shapes[terms_of(each)]).argmax()) for each in zip(*examples, strict=True)
        ]
        patterns = self._learn(kb, examples, classes, [label or "", *names])
        label = label or next(iter(names), "=".join(texts[0]))
        if not patterns.links and not patterns.infixes:
            message = f"The corpus shows no wording that states {label!r}, so it will not be found. Add seeds."
            warnings.warn(message, stacklevel=3)
        _add_classes(self.gazetteer, model, len(self.relations), classes)
        self.relations.append(Relation(label, _texts(examples), shapes, patterns))
        return label

    def find(self, passage: Passage, threshold: float) -> Iterator[tuple[int, Statement]]:
        """Yield each statement with the index of its Doc."""
        sentences = Sentences(passage, self.gazetteer)
        for index, relation in enumerate(self.relations):
            for sentence in sentences.of(index, set(relation.patterns.cues), bool(relation.patterns.infixes)):
                for subject, object_, score in relation.read(sentence, self.common):
                    if score >= threshold:
                        places = (_offsets(passage, sentence.start, each) for each in (subject, object_))
                        yield (
                            int(passage.docs[sentence.start]),
                            Statement(next(places), next(places), relation.label, score),
                        )

    def _learn(self, kb: OKGraph, examples: Pairs, classes: list[list[Example]], names: list[str]) -> Patterns:
        """Read the corpus's sentences as a Doc will be read. The first name that they have is the cue."""
        gazetteer, reader = Gazetteer(), reader_for(self.tokenizer)
        _add_classes(gazetteer, kb.model, 0, classes)
        candidates = [_cue_candidates(kb.model, reader, name) for name in names]
        spelt = {form for words in candidates for forms in words for form in forms}
        passage = reader.read_texts(["\n\n".join(meeting_sentences(kb, examples, classes))])
        sentences = Sentences(passage, gazetteer).of(0, (), uncued=True)
        sightings = [each for sentence in sentences for each in sightings_in(sentence, self.common, spelt)]
        seen = tally(sightings, _texts(examples), lambda frame: spelt.intersection(frame.texts))

        def support(forms: list[str]) -> int:
            return sum(seen[form].right for form in forms if form in seen)

        cues = next(filter(support, (max(words, key=support) for words in candidates if words)), [])
        return Patterns.learn(sightings, _texts(examples), cues, self.common)


def _offsets(passage: Passage, start: int, argument: Argument) -> tuple[int, int]:
    return int(passage.starts[start + argument.first]), int(passage.ends[start + argument.last])


def _texts(examples: Pairs) -> frozenset[tuple[str, str]]:
    return frozenset((subject.text, object_.text) for subject, object_ in examples)


def _cue_candidates(model: Model, reader: Reader, name: str) -> list[list[str]]:
    """Return the spellings of each content word of a name such as "capital_of" or "official language"."""
    lexicon, words = model.lexicon, reader.read_texts([name.replace("_", " ")]).texts
    terms = (term for word in words for term in lexicon.readings(word)[:1] if lexicon.content[term])
    return list(map(lexicon.forms, terms))


def _add_classes(gazetteer: Gazetteer, model: Model, relation: int, classes: list[list[Example]]) -> None:
    for group, members in enumerate(classes, 2 * relation):
        own = [(member.text, member, 1.0) for member in members]
        others = [(member.text, name, 1.0) for member in members for name in with_variants(model, [member])[1:]]
        gazetteer.add(model, group, own + others)
        gazetteer.hide(hiding_phrases(model, members))
