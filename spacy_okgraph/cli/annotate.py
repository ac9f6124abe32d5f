"""Commands that put a seed file to work on documents."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, BinaryIO

from typer import Argument, Option

from corpus_store.documents import Document, Skipped
from corpus_store.errors import InputError
from corpus_store.progress import Progress

from .building import SHOWN_SKIPS
from .options import Encoding, KnowledgeBase, TextColumn, expand_patterns, open_kb
from .output import counted, note
from .progress import progress_bar

if TYPE_CHECKING:
    from spacy.tokens import Doc

    from corpus_store import ReadOptions


class OutputFormat(StrEnum):
    jsonl = "jsonl"
    docbin = "docbin"
    html = "html"


EXTENSIONS = {
    **dict.fromkeys(["", ".jsonl", ".ndjson"], OutputFormat.jsonl),
    **dict.fromkeys([".html", ".htm"], OutputFormat.html),
    ".spacy": OutputFormat.docbin,
}

Seeds = Annotated[Path, Option(metavar="FILE", help="A TOML file of seed sets and relations.")]
Threshold = Annotated[
    float | None,
    Option(min=0, max=1, metavar="SCORE", help="The lowest score kept. By default each component's own."),
]
Output = Annotated[
    Path | None, Option("--output", "-o", metavar="FILE", help="Where to write. By default standard output.")
]


def annotate(
    kb: KnowledgeBase,
    files: Annotated[
        list[str], Argument(metavar="FILE", help="Files, folders, or - for standard input.", callback=expand_patterns)
    ],
    seeds: Seeds,
    output: Output = None,
    format: Annotated[
        OutputFormat | None, Option(help="What to write. By default the extension of --output, or jsonl.")
    ] = None,
    threshold: Threshold = None,
    input_format: Annotated[str | None, Option(metavar="NAME", help="The format of the files.")] = None,
    encoding: Encoding = None,
    text_column: TextColumn = None,
) -> None:
    """Mark the members of sets, and the triples that are stated, in documents."""
    from corpus_store.readers import ReadOptions, find_files

    from ..seedfile import SeedFile

    format = format or _format_of(output)
    if format is OutputFormat.docbin and output is None and sys.stdout.isatty():
        raise InputError("A DocBin is no text. Name a file for it: -o train.spacy")
    options = ReadOptions(input_format, encoding, text_column)
    seed_file, graph = SeedFile.read(seeds), open_kb(kb)
    found = [(path, root) for root in map(Path, files) for path in find_files([root], options)]
    inputs = [seeds, *(path for path, _ in found if isinstance(path, Path))]
    totals = Counter[str]()
    with _writing(output, inputs) as file, progress_bar() as progress:
        from ..pipeline import annotating, writing

        progress("Expanding the seeds", 0, None)
        nlp = annotating.make_pipeline(graph, seed_file, threshold)
        docs = annotating.annotate(nlp, _read(found, options, annotating.MAX_CHARS, totals))
        writing.WRITERS[format](_count(docs, totals, progress), file)
    summary = ", ".join(counted(totals[noun], noun) for noun in ("document", "span", "triple"))
    note(f"Wrote {summary}." + (f" Skipped {totals['skipped']:,}." if totals["skipped"] else ""))


def export_patterns(kb: KnowledgeBase, seeds: Seeds, output: Output = None) -> None:
    """Write the expanded sets as patterns for entity_ruler, span_ruler or Prodigy."""
    from ..pipeline.annotating import make_pipeline
    from ..pipeline.writing import write_lines
    from ..seedfile import SeedFile

    if not (sets := SeedFile.read(seeds).sets):
        raise InputError(f"{seeds} has no [[sets]], and only sets make patterns.")
    opened = open_kb(kb)
    with _writing(output, [seeds]) as file:
        patterns = make_pipeline(opened, SeedFile(sets)).get_pipe("okgraph_sets").patterns  # type: ignore[attr-defined]
        write_lines(patterns, file)
    note(f"Wrote {counted(len(patterns), 'pattern')}.")


def _format_of(output: Path | None) -> OutputFormat:
    extension = output.suffix.lower() if output else ""
    if extension not in EXTENSIONS:
        note(f"Warning: {output} will hold JSON Lines. The other formats are .spacy and .html.")
    return EXTENSIONS.get(extension, OutputFormat.jsonl)


@contextmanager
def _writing(output: Path | None, inputs: list[Path]) -> Iterator[BinaryIO]:
    from ..outputs import check_outputs, replacing

    if output is None or str(output) == "-":
        yield sys.stdout.buffer
        return
    check_outputs([output], inputs)
    with replacing(output) as draft, draft.open("wb") as file:
        yield file


def _read(
    found: list[tuple[Path | Skipped, Path]], options: "ReadOptions", max_chars: int, totals: Counter[str]
) -> Iterator[Document]:
    """Yield documents as plain text, and report each record that is left out."""
    from corpus_store.markup import strip_markup
    from corpus_store.readers import read_file
    from corpus_store.sources import unique_name

    taken = set[str]()
    for path, root in found:
        name = unique_name(path, root, taken) if isinstance(path, Path) and str(path) != "-" else None
        for item in read_file(path, options, name) if isinstance(path, Path) else [path]:
            if isinstance(item, Document) and len(item.text) > max_chars:
                raise InputError(f"{path}: {item.id} is longer than {max_chars:,} characters. Split it.")
            if isinstance(item, Document):
                yield strip_markup(item)
                continue
            totals["skipped"] += 1
            if totals["skipped"] <= SHOWN_SKIPS:
                note(f"Skipped {item}")


def _count(docs: Iterable["Doc"], totals: Counter[str], progress: Progress) -> Iterator["Doc"]:
    from ..pipeline.writing import triples_of

    for doc in docs:
        totals.update(document=1, span=sum(map(len, doc.spans.values())), triple=len(triples_of(doc)))
        progress("Annotating", totals["document"], None)
        yield doc
    if not totals["document"]:
        raise InputError("The files hold no text to annotate.")
