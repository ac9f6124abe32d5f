"""Commands that write a knowledge base."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from .options import Encoding, Format, Json, KnowledgeBase, TextColumn, expand_patterns
from .output import counted, note, print_json, printable
from .progress import progress_bar
from .vectors import Vectors, print_coverage

if TYPE_CHECKING:
    from corpus_store import IngestReport

SHOWN_SKIPS = 20

Sources = Annotated[
    list[str], Argument(metavar="SOURCE...", help="Files, folders, or - for standard input.", callback=expand_patterns)
]
Lang = Annotated[
    str | None,
    Option(metavar="CODE", help="The text's language. By default the knowledge base's, or en for a new one."),
]
WorkerCount = Annotated[int | None, Option(metavar="N", help="Local workers. By default one for each core.")]
Config = Annotated[Path | None, Option(metavar="FILE", help="A .cfg file of build settings.")]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="A Dask scheduler to tokenize and count on.")]
Tokenizer = Annotated[str | None, Option(metavar="NAME", help="A tokenizer, instead of the language's own.")]
Dictionary = Annotated[Path | None, Option(metavar="FILE", help="Words and phrases to make terms, one on each line.")]


def _adding_command(name: str, summary: str, *, train: bool) -> Any:
    """Make `build` or `ingest`, which take the same arguments."""

    def command(
        kb: KnowledgeBase,
        sources: Sources,
        lang: Lang = None,
        format: Format = None,
        encoding: Encoding = None,
        text_column: TextColumn = None,
        tokenizer: Tokenizer = None,
        user_dictionary: Dictionary = None,
        vectors: Vectors = None,
        config: Config = None,
        workers: WorkerCount = None,
        scheduler: Scheduler = None,
        json: Json = False,
    ) -> None:
        from corpus_store import ReadOptions, Workers

        from ..building import describe_kept, update

        if vectors is not None and not train:
            raise typer.BadParameter("give it to build or train.", param_hint="--vectors")
        with progress_bar() as progress:
            report = update(
                kb,
                sources,
                train=train,
                lang=lang,
                config=_settings(config, vectors, name=tokenizer, user_dictionary=user_dictionary),
                options=ReadOptions(format, encoding, text_column),
                workers=Workers(workers, scheduler),
                progress=progress,
            )
        if json:
            print_json(report)
        else:
            print_report(report)
        if report.kept:
            note(f"Warning: {describe_kept(report, kb)}")
        if train:
            print_coverage(kb)

    command.__name__, command.__doc__ = name, summary
    return command


build = _adding_command("build", "Add text to a knowledge base, new or not, and train it.", train=True)
ingest = _adding_command("ingest", "Add text to a knowledge base without training it.", train=False)


def train(
    kb: KnowledgeBase,
    lang: Annotated[
        str | None, Option(metavar="CODE", help="Cut the stored text anew as this language, if it was given another.")
    ] = None,
    user_dictionary: Dictionary = None,
    vectors: Vectors = None,
    config: Config = None,
    workers: WorkerCount = None,
    scheduler: Scheduler = None,
) -> None:
    """Make the model anew from the stored text."""
    from corpus_store import Workers

    from ..building import update

    settings = _settings(config, vectors, user_dictionary=user_dictionary)
    with progress_bar() as progress:
        report = update(kb, lang=lang, config=settings, workers=Workers(workers, scheduler), progress=progress)
    if report.renewed:
        typer.echo(f"Cut {counted(report.renewed, 'document')} anew.")
    typer.echo(printable(f"Trained {kb}."))
    print_coverage(kb)


def remove(
    kb: KnowledgeBase,
    sources: Annotated[
        list[str],
        Argument(
            metavar="SOURCE...", help="Files or folders, which need not exist any more.", callback=expand_patterns
        ),
    ],
) -> None:
    """Take the text of some sources out of a knowledge base."""
    from corpus_store import CorpusStore

    from .. import building

    removed = building.remove(kb, sources)
    if not removed:
        advice = " Other sources hold the same text."
    elif CorpusStore.open(kb).document_count():
        advice = f" Update the model with: okgraph train {kb}"
    else:
        advice = " No text is left, so the model and the graph are gone too."
    typer.echo(printable(f"Removed {counted(removed, 'document')}.{advice}"))


def print_report(report: "IngestReport") -> None:
    """Say what became of every record."""
    for skipped in report.skipped[:SHOWN_SKIPS]:
        note(f"Skipped {skipped}")
    if len(report.skipped) > SHOWN_SKIPS:
        note(f"Skipped {len(report.skipped) - SHOWN_SKIPS:,} more, which --json lists.")
    size = f" ({counted(report.sentences, 'sentence')}, {counted(report.tokens, 'token')})"
    typer.echo(f"Added {counted(report.added, 'document')}{size if report.added else ''}.")
    for count, noun, sentence in [
        (report.unchanged, "document", "Already had {}."),
        (report.renewed, "stored document", "Read or cut {} anew."),
        (report.removed, "document", "Removed {} that the files no longer hold."),
        (report.empty, "empty document", "Left out {}."),
        (report.long_tokens, "overlong token", "Left out {}."),
        (len(report.skipped), "place", "Skipped input in {}."),
    ]:
        if count:
            typer.echo(sentence.format(counted(count, noun)))


def _settings(config: Path | None, vectors: str | None, **tokenizer: object) -> dict[str, Any]:
    """Return the blocks of a config file, with the command's options laid over its own."""
    from ..settings import read_config

    blocks = read_config(config) if config else {}
    if given := {key: str(value) for key, value in tokenizer.items() if value is not None}:
        blocks["tokenizer"] = blocks.get("tokenizer", {}) | given
    if vectors is not None:
        blocks["vectors"] = blocks.get("vectors", {}) | {"source": vectors}
    return blocks
