"""Vectors in and out."""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from .options import KnowledgeBase, open_kb
from .output import counted, printable

Vectors = Annotated[
    str | None,
    Option(metavar="SOURCE", help='A word2vec file or a spaCy pipeline to take vectors from, or "" for none.'),
]


def export_vectors(
    kb: KnowledgeBase,
    file: Annotated[Path, Argument(metavar="FILE", help="Binary if named .bin, else text. May end in .gz.")],
    spellings: Annotated[
        bool, Option("--spellings", help="Write a vector for every case and inflection of a term.")
    ] = False,
) -> None:
    """Write the vectors in word2vec format, for gensim or spaCy."""
    from ..outputs import is_standard_output

    count = open_kb(kb).export_vectors(file, spellings=spellings)
    typer.echo(printable(f"Wrote {counted(count, 'vector')} to {file}."), err=is_standard_output(file))


def describe_vectors(manifest: dict[str, Any]) -> str | None:
    """Say where a model's imported vectors came from, and how much of the corpus they cover."""
    if not (coverage := manifest.get("vector_coverage")):
        return None
    source = manifest["settings"]["vectors"]["source"]
    return f"{source}, covering {coverage['terms']:.1%} of the terms and {coverage['tokens']:.1%} of the tokens"


def print_coverage(kb: Path) -> None:
    from ..model.storage import read_manifest

    if description := describe_vectors(read_manifest(kb)):
        typer.echo(printable(f"Took vectors from {description}."), err=True)
