"""From the pairs of a relation to its two classes of terms, its cues and its wordings."""

from collections.abc import Iterable, Sequence

import numpy as np

from corpus_store.blocks import BOUNDARY
from corpus_store.errors import InputError
from corpus_store.normalize import term_key
from corpus_store.vocabulary import Shape

from ..evidence import sentences_at
from ..extraction.members import example_of, hiding_phrases, is_rare, with_variants
from ..extraction.text.reading import reader_for
from ..model import Model
from ..model.cooccurrence import meetings
from ..model.examples import Example, mentions_of, terms_of
from ..model.rarity import first_rare_term
from ..okgraph import OKGraph
from ..tasks import RelationExpander
from .arguments import sentences_of
from .classes import Pairs, argument_classes
from .common import CommonWords
from .frames import MAX_INFIX, MAX_LINK, Frame
from .gazetteer import Gazetteer
from .relation import Relation
from .wording_learning import learn_infixes, learn_links
from .wordings import Wordings

NAMES, MIN_NAME_SCORE = 3, 0.1
"""The corpus's names for a relation that are tried as its cues. The first always is."""
NAMED_SHARE = 0.3
"""A relation is stated by its name alone if this share of its pairs is seen with it.

"Lisbon, Portugal" mostly joins a capital and its country too, but does not say so.
"""
MIN_PAIR_SCORE = 0.1
"""A pair that expansion scores lower is a guess, and teaches nothing."""
MENTIONS, SENTENCES = 1500, 6000
"""The most that are read of a term's mentions, and of the sentences for a cue or for the infixes."""


def learn_relation(
    kb: OKGraph,
    seeds: Iterable[Sequence[str]],
    label: str | None,
    exclude: Iterable[Sequence[str]] | None,
    k: int | None,
    algorithm: str | RelationExpander,
) -> Relation:
    sure = kb.resolver.tuples(seeds)
    if len(sure[0]) != 2:
        raise InputError("A triple joins two terms, so give pairs.")
    texts = [(subject.text, object_.text) for subject, object_ in sure]
    found = kb.expand_relation(texts, k, exclude=exclude, algorithm=algorithm)
    found = [pair for pair in found if pair.score >= MIN_PAIR_SCORE]
    pairs = [*sure, *([example_of(kb.model, text) for text in pair.terms] for pair in found)]
    ranked = kb.label_relation(texts, NAMES)
    others = [name for name in ranked[1:] if name.score >= MIN_NAME_SCORE and not is_rare(kb.model, name.text)]
    names = [name.text for name in ranked[:1] + others]
    cues, is_named = _cues(kb, pairs, label, names)
    return _learn(kb, label or next(iter(names), "=".join(texts[0])), pairs, len(sure), cues, is_named)


def _learn(kb: OKGraph, label: str, pairs: Pairs, seeds: int, terms: list[int], is_named: bool) -> Relation:
    """The first `seeds` of the `pairs` are sure, and `terms` are the cues."""
    model, lexicon = kb.model, kb.model.lexicon
    common = CommonWords.learn(model)
    known = frozenset((subject.text, object_.text) for subject, object_ in pairs)
    columns = list(zip(*pairs, strict=True))
    shapes = [int(np.bincount(lexicon.shapes[terms_of(column)]).argmax()) for column in columns]
    slots = {term: f"<{term_key(lexicon.texts[term])}>" for term in terms}
    cues = {form: slot for term, slot in slots.items() for form in lexicon.forms(term)}
    gazetteer, classes, rare = Gazetteer(), [], first_rare_term(lexicon)
    for side, members in enumerate(argument_classes(model, columns, shapes, seeds, terms)):
        named = [(members[owner].text, each) for owner, each in with_variants(model, members)]
        paired = {pair[side] for pair in known}
        named = [(name, each) for name, each in named if name in paired or each.term < rare]
        hiding = hiding_phrases(model, terms_of(members)).tolist()
        gazetteer.add(model, side, named, [form for phrase in hiding for form in lexicon.forms(phrase)])
        classes.append(terms_of([each for _, each in named]))

    def read(positions: np.ndarray) -> list[Frame]:
        """Read the corpus's sentences as a Doc will be read."""
        found = sentences_at(model, kb.store, positions[:: 1 + len(positions) // SENTENCES])
        passage = reader_for(kb.store.tokenizer()).read_texts(["\n\n".join(each.text for each in found)])
        return [Frame.of(each, {Shape.CAPITAL, *shapes}, common, cues) for each in sentences_of(passage, gazetteer)]

    links: dict[str, float] = {}
    for term, slot in slots.items():
        frames = read(_near(model, _mentions_in_phrases(model, term), np.concatenate(classes), MAX_LINK))
        uses = [(frame, place) for frame in frames for place, cue in frame.cues.items() if cue == slot]
        links |= learn_links(uses, slot, known, common, model.hints, is_name=term == terms[0])
    infixes = {} if is_named else learn_infixes(read(_meetings(model, columns, classes)), known, common)
    return Relation(label, common, known, gazetteer, shapes, cues, Wordings(links), Wordings(infixes))


def _cues(kb: OKGraph, pairs: Pairs, label: str | None, names: list[str]) -> tuple[list[int], bool]:
    """Return the cues that are seen with its pairs, the label's first, and whether that one is the relation's name."""
    model = kb.model
    places = [found[:, 0] for pair in pairs if len(found := _close_meetings(model, pair))]
    windows = [model.concordance.around(some, MAX_LINK) for some in places]
    seen = [{*terms.tolist(), *model.edges[terms].ravel().tolist()} for terms in map(np.unique, windows)]

    def support(term: int) -> int:
        return sum(term in terms for terms in seen)

    own, best, given = (
        [max(words, key=support) for name in some if (words := list(filter(support, _content_words(kb, name))))]
        for some in ([label or ""], names[:1], names)
    )
    cues = list(dict.fromkeys(own + given))
    # A relation whose best name is a function word, such as "'s", has no name.
    if (own or best) and (support(cues[0]) >= NAMED_SHARE * len(seen) or cues[0] in {*own} & {*given}):
        return cues[:1], True
    return cues, False


def _close_meetings(model: Model, pair: Sequence[Example]) -> np.ndarray:
    found = meetings(model, pair)
    return found[np.ptp(found, axis=1) <= 2 * MAX_LINK]


def _content_words(kb: OKGraph, name: str) -> list[int]:
    """Return the content words of a name such as "capital_of" or "official language"."""
    lexicon, passage = kb.model.lexicon, reader_for(kb.store.tokenizer()).read_texts([name.replace("_", " ")])
    words = passage.words.texts[passage.ids]
    return [term for word in words for term in lexicon.readings(word)[:1] if lexicon.is_word(np.array(term))]


def _mentions_in_phrases(model: Model, term: int) -> np.ndarray:
    """Return where a word stands, alone or at an end of a phrase."""
    return model.concordance.mentions(np.append(term, np.flatnonzero((model.edges == term).any(axis=1))))[1]


def _meetings(model: Model, columns: Pairs, classes: list[np.ndarray]) -> np.ndarray:
    """Return where a term of a pair is near any term of the other class."""
    places = []
    for column, others in zip(columns, classes[::-1], strict=True):
        known = [each for _, each in with_variants(model, list({each.text: each for each in column}.values()))]
        places.append(_near(model, mentions_of(known, MENTIONS)[1], others, MAX_INFIX + 1))
    return np.unique(np.concatenate(places))


def _near(model: Model, positions: np.ndarray, terms: np.ndarray, width: int) -> np.ndarray:
    around = model.concordance.around(positions, width)
    return np.asarray(positions[np.isin(around, terms[terms != BOUNDARY]).any(axis=1)])
