"""Make and update knowledge bases."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from os import PathLike
from typing import Any

import numpy as np

from corpus_store import (
    CorpusStore,
    Document,
    IngestReport,
    ReadOptions,
    Source,
    Workers,
    ingest,
    open_writer,
    remove_sources,
)
from corpus_store.errors import InputError
from corpus_store.progress import Progress, silent
from corpus_store.recutting import recut
from corpus_store.settling import check_names
from corpus_store.tokenizers import TokenizerSpec
from corpus_store.tokenizers.languages import language_code
from corpus_store.writer import StoreWriter

from .errors import ModelError
from .graph.storage import prune_graph, remove_graph
from .model import Model
from .model.storage import FORMAT_VERSION, load_model, read_manifest, remove_model, remove_unused_models, save_model
from .seeds import MAX_TERM_LENGTH, SeedResolver
from .settings import ConfigSource, Settings
from .vectors.sources import check_source, source_stamp

DEFAULT_LANGUAGE = "en"
SHOWN_KEPT = 5


def update(
    path: str | PathLike[str],
    sources: Source | Iterable[Source] | None = None,
    *,
    train: bool = True,
    lang: str | None = None,
    config: ConfigSource | None = None,
    options: ReadOptions | None = None,
    workers: Workers | None = None,
    progress: Progress = silent,
) -> IngestReport:
    """Ingest `sources`, if there are any, and then train, all under one writer lock.

    `config` is laid over the settings of the last training. After an ingestion, a sound model that already
    has the corpus and the settings is kept. Without `sources`, `lang` changes the language of the stored text.
    """
    workers = workers or Workers()
    with open_writer(path, create=sources is not None) as writer:
        last = _last_settings(writer)
        settings, report = last.updated(config), IngestReport()
        if train:
            settings = replace(settings, vectors=check_source(settings.vectors, last.vectors))
        remove_unused_models(writer.store.folder)
        tokenizer = _tokenizer(writer, lang or settings.corpus.lang, settings.tokenizer)
        if sources is None:
            writer.use_tokenizer(tokenizer, replace=lang is not None)
            report.renewed = recut(writer, workers, progress)
        else:
            sources = [sources] if isinstance(sources, str | PathLike | Document) else sources
            report = ingest(writer, sources, tokenizer, options=options, workers=workers, progress=progress)
        if not writer.store.document_count():
            _clear(writer)
            cause = f" {report.skipped[0]}" if report.skipped else ""
            raise InputError(f"The corpus is empty: no text was found for {path}.{cause}")
        if train:
            check_names(writer)
            writer.purge()
            _train(writer, settings, workers, progress, always=sources is None)
    return report


def remove(path: str | PathLike[str], sources: Iterable[str | PathLike[str]]) -> int:
    """Take the text of `sources` out, and return how many documents went. The model and graph go with the last."""
    with open_writer(path) as writer:
        removed = remove_sources(writer, sources)
        if not writer.store.document_count():
            _clear(writer)
    return removed


def describe_kept(report: IngestReport, path: str | PathLike[str]) -> str:
    """Tell the user which old text was kept, and how to be rid of it."""
    more = len(report.kept) - SHOWN_KEPT
    shown = "; ".join(map(str, report.kept[:SHOWN_KEPT])) + (f"; and {more:,} more files" if more > 0 else "")
    return f"{shown}. To drop old text, run `okgraph remove {path} FILE`, and add the file again if it is still there."


def _train(writer: StoreWriter, settings: Settings, workers: Workers, progress: Progress, *, always: bool) -> None:
    store = writer.store
    # The store records its own language and tokenizer.
    settings = replace(settings, corpus=replace(settings.corpus, lang=None), tokenizer={})
    facts = {"revision": store.metadata()["revision"], "settings": settings.to_dict()}
    facts["vector_stamp"] = source_stamp(settings.vectors)
    if always or not _is_current(writer, facts):
        from .training import train_model

        model, learned = train_model(writer, settings, workers, progress)
        prune_graph(store, _lost_terms(store, model))
        save_model(model, store.folder, facts | learned)


def _lost_terms(store: CorpusStore, model: Model) -> Callable[[str], bool]:
    """Return a test of whether the saved model knows a word or phrase that has left the corpus by the new `model`."""
    with suppress(ModelError):
        last, _ = load_model(store.folder)
        if not np.isin(last.concordance.sentence_ids, model.concordance.sentence_ids).all():
            before, now = SeedResolver(last, store), SeedResolver(model, store)
            return lambda text: len(text) <= MAX_TERM_LENGTH and not now.readings(text) and bool(before.readings(text))
    return lambda text: False


def _clear(writer: StoreWriter) -> None:
    """Leave nothing that was derived from text, once there is none. The settings stay."""
    writer.purge()
    remove_graph(writer.store)
    remove_model(writer.store.folder)


def _last_settings(writer: StoreWriter) -> Settings:
    with suppress(ModelError, InputError):
        return Settings().updated(read_manifest(writer.store.folder).get("settings"))
    return Settings()


def _is_current(writer: StoreWriter, facts: dict[str, Any]) -> bool:
    with suppress(ModelError):
        return (facts | {"format": FORMAT_VERSION}).items() <= load_model(writer.store.folder)[1].items()
    return False


def _tokenizer(writer: StoreWriter, lang: str | None, settings: dict[str, Any]) -> TokenizerSpec:
    """Return the tokenizer that was asked for, taking what was left unsaid from the store."""
    if "lang" in settings:
        raise InputError("The setting lang belongs in the [corpus] block, not in [tokenizer].")
    if "tokenizer" not in writer.store.metadata():
        return TokenizerSpec.for_language(lang or DEFAULT_LANGUAGE, **settings)
    used = writer.store.tokenizer()
    if not settings and lang is None:
        return used
    lang = language_code(lang) if lang and lang != used.lang else used.lang
    if lang != used.lang or settings.get("name", used.name) != used.name:
        return TokenizerSpec.for_language(lang, **settings)
    return used.updated(**{key: value for key, value in settings.items() if key != "name"})
