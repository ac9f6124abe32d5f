"""Make and update knowledge bases."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from os import PathLike
from typing import Any

from corpus_store import Document, IngestReport, ReadOptions, Source, Workers, ingest, open_writer
from corpus_store.errors import InputError
from corpus_store.progress import Progress, silent
from corpus_store.tokenizers import TokenizerSpec
from corpus_store.writer import StoreWriter

from .errors import ModelError
from .model.storage import load_model, read_manifest, remove_unused_models, save_model
from .settings import ConfigSource, Settings
from .vectors.sources import check_source, source_stamp

DEFAULT_LANGUAGE = "en"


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
    has the corpus and the settings is kept.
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
            writer.use_tokenizer(tokenizer)
        else:
            sources = [sources] if isinstance(sources, str | PathLike | Document) else sources
            report = ingest(writer, sources, tokenizer, options=options, workers=workers, progress=progress)
        if not writer.store.document_count():
            cause = f" {report.skipped[0]}" if report.skipped else ""
            raise InputError(f"The corpus is empty: no text was found for {path}.{cause}")
        # The store records its own language and tokenizer.
        settings = replace(settings, corpus=replace(settings.corpus, lang=None), tokenizer={})
        facts = {"revision": writer.store.metadata()["revision"], "settings": settings.to_dict()}
        facts["vector_stamp"] = source_stamp(settings.vectors)
        if train and (sources is None or not _is_current(writer, facts)):
            from .training import train_model

            model, learned = train_model(writer, settings, workers, progress)
            save_model(model, writer.store.folder, facts | learned)
    return report


def _last_settings(writer: StoreWriter) -> Settings:
    with suppress(ModelError, InputError):
        return Settings().updated(read_manifest(writer.store.folder).get("settings"))
    return Settings()


def _is_current(writer: StoreWriter, facts: dict[str, Any]) -> bool:
    with suppress(ModelError):
        return facts.items() <= load_model(writer.store.folder)[1].items()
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
    asked = TokenizerSpec.for_language(lang or used.lang, **settings)
    return used if asked.lang == used.lang and not settings else asked
