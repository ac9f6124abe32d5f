"""Derive a model from a corpus store."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

from threadpoolctl import threadpool_limits

from corpus_store.abbreviations import defined_abbreviations
from corpus_store.errors import InputError
from corpus_store.progress import Progress
from corpus_store.workers import Workers
from corpus_store.writer import StoreWriter

from ..hints import Hints
from ..model import Model
from ..model.heads import find_head_side, heads_on
from ..model.rows import Strings
from ..settings import Settings
from .classes import describe_classes
from .closed_compounds import with_closed_heads
from .contexts import context_vectors
from .hinted import hinted_patterns
from .hypernyms import collect_hypernyms, learn_cues
from .imported import import_vectors
from .indexing import build_concordance
from .lists import find_lists
from .roles import measure_roles
from .terms import find_terms
from .variants import find_variants
from .vectors import WORD2VEC_WEIGHT, build_space, learn_induction
from .word2vec import train_word2vec

STEPS = (
    "Mining phrases",
    "Indexing terms",
    "Counting contexts",
    "Finding lists",
    "Finding class names",
    "Training vectors",
)
MAX_TOKENS = 4_000_000_000
"""The concordance's positions have 32 bits."""


def train_model(
    writer: StoreWriter, settings: Settings, workers: Workers, progress: Progress
) -> tuple[Model, dict[str, Any]]:
    """Learn everything that the tasks need from the writer's store. Return it with facts for its manifest."""
    store = writer.store
    if store.token_count() > MAX_TOKENS:
        raise InputError(f"The corpus is too large to train on: the limit is about {MAX_TOKENS:,} tokens.")
    lang = store.tokenizer().lang
    hints = Hints.load(lang, settings.corpus.cues)
    steps = iter(enumerate(STEPS))

    def begin_step() -> None:
        done, name = next(steps)
        progress(name, done, len(STEPS))

    begin_step()
    abbreviations = defined_abbreviations(store, Workers(workers.count))
    terms = find_terms(writer, hints, [each.long for each in abbreviations], settings.phrases, workers)
    begin_step()
    lexicon, inflected = terms.lexicon, terms.doubtful
    concordance = build_concordance(lexicon, terms.stretches, store.titles())
    separators, is_a = hinted_patterns(lexicon, hints, Hints.load(lang))
    begin_step()
    counts = lexicon.counts[: terms.frequent]
    own, coverage = import_vectors(lexicon, len(counts), settings.vectors) if settings.vectors.source else (None, None)
    # gensim and the array work both run without the GIL. Matrix products get their threads from `workers`.
    with ThreadPoolExecutor(1) as background, threadpool_limits(1, "blas"):
        options = settings.word2vec, max(1, workers.cores - 1), store.folder
        trained = background.submit(lambda: train_word2vec(concordance, counts, *options) if own is None else own)
        vectors = context_vectors(lexicon, concordance, len(counts), workers)
        begin_step()
        lists = find_lists(lexicon, concordance, vectors, separators, workers)
        begin_step()
        cues = learn_cues(lexicon, concordance, vectors, lists, is_a)
        hypernyms = collect_hypernyms(lexicon, concordance, lists, cues, workers)
        edges = with_closed_heads(lexicon, terms.edges, vectors)
        head_side = find_head_side(lexicon, edges, vectors)
        roles = measure_roles(lexicon, concordance, hypernyms, head_side)
        variants = find_variants(lexicon, concordance, vectors, edges, lists.partners, inflected, abbreviations)
        begin_step()
        weight = WORD2VEC_WEIGHT if own is None else settings.vectors.weight
        space = build_space(lexicon, vectors, trained.result(), weight, lists.partners, workers)
    induction = learn_induction(concordance, space)
    classes = describe_classes(space, hypernyms, heads_on(head_side, edges))
    model = Model(
        lexicon=lexicon,
        concordance=concordance,
        space=space,
        induction=induction,
        partners=lists.partners,
        hypernyms=hypernyms,
        variants=variants,
        edges=edges,
        cues=cues,
        roles=roles,
        classes=classes,
        nesting=terms.nesting,
        saved_hints=Strings.build([hints.to_json()]),
    )
    return model, {"vector_coverage": coverage}
