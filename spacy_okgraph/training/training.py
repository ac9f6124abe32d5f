"""Derive a model from a corpus store."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from corpus_store.abbreviations import defined_abbreviations
from corpus_store.errors import InputError
from corpus_store.phrases import PhrasedCorpus, mine_phrases
from corpus_store.progress import Progress
from corpus_store.workers import Workers
from corpus_store.writer import StoreWriter

from ..model import Model
from ..model.concordance import Concordance
from ..model.lexicon import Lexicon
from ..settings import Settings
from .classes import describe_classes
from .contexts import context_vectors
from .hints import Hints
from .hypernyms import collect_hypernyms, learn_cues
from .imported import import_vectors
from .indexing import build_concordance
from .inflections import find_inflections
from .lists import find_lists
from .roles import measure_roles
from .terms import build_lexicon
from .units import Units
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
MAX_VECTORS = 400_000
MAX_TOKENS = 4_000_000_000
"""The concordance's positions have 32 bits."""


def train_model(
    writer: StoreWriter, settings: Settings, workers: Workers, progress: Progress
) -> tuple[Model, dict[str, Any]]:
    """Learn everything that the tasks need from the writer's store. Return it with facts for its manifest."""
    store = writer.store
    if store.token_count() > MAX_TOKENS:
        raise InputError(f"The corpus is too large to train on: the limit is about {MAX_TOKENS:,} tokens.")
    hints = Hints.load(store.tokenizer().lang, settings.corpus.cues)
    steps = iter(enumerate(STEPS))

    def begin_step() -> None:
        done, name = next(steps)
        progress(name, done, len(STEPS))

    begin_step()
    abbreviations = defined_abbreviations(store)
    corpus = mine_phrases(writer, settings.phrases, function_words=hints.function_keys(), workers=workers)
    begin_step()
    lexicon, concordance, edges, inflected = _index(corpus, hints, store.titles())
    del corpus
    begin_step()
    counts = lexicon.counts[: _vector_count(lexicon)]
    own, coverage = import_vectors(lexicon, len(counts), settings.vectors) if settings.vectors.source else (None, None)
    # gensim and the array work both run without the GIL. Matrix products get their threads from `workers`.
    with ThreadPoolExecutor(1) as background, threadpool_limits(1, "blas"):
        options = settings.word2vec, max(1, workers.cores - 1), store.folder
        trained = background.submit(lambda: train_word2vec(concordance, counts, *options) if own is None else own)
        vectors = context_vectors(lexicon, concordance, len(counts), workers)
        begin_step()
        lists = find_lists(lexicon, concordance, vectors, hints.separator_hashes(lexicon), workers)
        begin_step()
        cues = learn_cues(lexicon, concordance, vectors, lists, hints.is_a_hashes(lexicon))
        hypernyms = collect_hypernyms(lexicon, concordance, lists, cues, workers)
        roles = measure_roles(lexicon, concordance, hypernyms)
        variants = find_variants(lexicon, concordance, vectors, edges, lists.partners, inflected, abbreviations)
        begin_step()
        weight = WORD2VEC_WEIGHT if own is None else settings.vectors.weight
        space = build_space(lexicon, vectors, trained.result(), weight, lists.partners, workers)
    induction = learn_induction(concordance, space)
    classes = describe_classes(space, hypernyms, edges)
    partners = lists.partners
    model = Model(lexicon, concordance, space, induction, partners, hypernyms, variants, edges, cues, roles, classes)
    return model, {"vector_coverage": coverage}


def _index(
    corpus: PhrasedCorpus, hints: Hints, titles: dict[int, str]
) -> tuple[Lexicon, Concordance, np.ndarray, np.ndarray]:
    """Return the lexicon, the concordance, each term's edge terms, and pairs of names that may be one."""
    units = Units.of(corpus)
    inflections = find_inflections(units, hints.rules())
    lexicon, terms = build_lexicon(units, inflections)
    phrases = len(corpus.vocabulary.forms) + np.arange(len(corpus.texts))
    usual = inflections.lemmas[units.readings[phrases]] == phrases
    edges = np.zeros((len(lexicon), 2), np.int32)
    edges[terms[phrases[usual]]] = terms[corpus.edges[usual]]
    concordance = build_concordance(lexicon, terms, units.blocks, corpus.blocks, titles)
    return lexicon, concordance, edges, terms[inflections.doubtful]


def _vector_count(lexicon: Lexicon) -> int:
    """Count the terms that are frequent enough for a vector. A small corpus cannot afford to be choosy."""
    size = lexicon.counts[1:].sum()
    min_count = 1 if size < 50_000 else 2 if size < 3_000_000 else 3
    return min(MAX_VECTORS, int(np.count_nonzero(lexicon.counts[1:] >= min_count)) + 1)
