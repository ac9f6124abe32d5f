"""A pipeline made from a knowledge base and a seed file, and documents run through it."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from corpus_store.documents import Document
from corpus_store.tokenizers import TokenizerSpec

from ..okgraph import OKGraph
from ..seedfile import SeedFile

MAX_CHARS = 10_000_000
"""The longest document. Tolstoy's War and Peace has about 3 million characters."""


def make_pipeline(kb: OKGraph, seeds: SeedFile, threshold: float | None = None) -> Language:
    """Return a pipeline with the tokenizer of `kb`, and the components that `seeds` calls for.

    Without a `threshold`, each component has its own default.
    """
    nlp = _blank(kb.store.tokenizer())
    nlp.max_length = MAX_CHARS
    folder = str(kb.store.folder)
    config = {} if threshold is None else {"threshold": threshold}
    if seeds.sets:
        sets: Any = nlp.add_pipe("okgraph_sets", config=config | {"annotate_ents": True})
        labels: Any = nlp.add_pipe("okgraph_labels")
        sets.kb_path = labels.kb_path = folder  # A config would read "${" in a path as a variable.
        for each in seeds.sets:
            sets.add_set(**asdict(each))
    if seeds.relations:
        relations: Any = nlp.add_pipe("okgraph_relations", config=config)
        relations.kb_path = folder
        for pairs in seeds.relations:
            relations.add_relation(pairs.seeds, pairs.label, exclude=pairs.exclude, k=pairs.k)
    return nlp


def annotate(nlp: Language, documents: Iterable[Document]) -> Iterator[Doc]:
    """Yield a Doc for each plain document, with its `id` and `title` in `user_data`."""

    def make_doc(document: Document) -> Doc:
        doc = nlp.make_doc(document.text)
        doc.user_data.update(id=document.id, title=document.title)
        return doc

    return nlp.pipe(map(make_doc, documents))


def _blank(spec: TokenizerSpec) -> Language:
    from corpus_store.tokenizers.docs import DocTokenizer

    try:
        lang = spacy.util.get_lang_class(spec.lang).lang
    except ImportError:
        lang = None
    tokenizer = {"@tokenizers": "okgraph.Tokenizer.v1", "lang": "xx"}  # It spares spaCy making its own.
    nlp = spacy.blank(lang or "xx", config={"nlp": {"tokenizer": tokenizer}})
    nlp.tokenizer = DocTokenizer(nlp.vocab, spec)
    return nlp
