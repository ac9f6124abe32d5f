"""Arguments and options that several commands share."""

import glob
import os
import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from corpus_store.errors import InputError

if TYPE_CHECKING:
    from ..okgraph import OKGraph

SEPARATOR = re.compile(r"(?<!\\)=")

KnowledgeBase = Annotated[Path, Argument(metavar="KB", help="The folder of the knowledge base.")]
Json = Annotated[bool, Option("--json", help="Write JSON instead of a table.")]
K = Annotated[int, Option("-k", metavar="N", help="How many answers to give.")]
Algorithm = Annotated[
    str | None, Option("--algorithm", "-a", metavar="NAME", help="A registered algorithm, instead of the best.")
]
Explain = Annotated[bool, Option("--explain", help="Show each answer's signals, and sentences that bear it out.")]

Format = Annotated[
    str | None,
    Option(metavar="NAME", help="The files' format, such as text, jsonl or csv. By default their extension's."),
]
Encoding = Annotated[str | None, Option(metavar="NAME", help="The files' encoding. By default it is detected.")]
TextColumn = Annotated[str | None, Option(metavar="NAME", help="The column or field that holds the text.")]


def open_kb(path: Path) -> "OKGraph":
    """Open a knowledge base for queries."""
    from ..okgraph import OKGraph

    return OKGraph.open(path)


def expand_patterns(sources: list[str]) -> list[str]:
    """Replace a pattern such as `*.txt` with its matches, as the shells of Windows do not. A file's own name wins."""
    expanded = []
    for source in sources:
        pattern = os.path.expanduser(source)  # noqa: PTH111
        matches = [] if os.path.lexists(source) else glob.glob(pattern.replace("[", "[[]"))  # noqa: PTH207
        expanded += sorted(matches) or [source]
    return expanded


def parse_terms(arguments: list[str] | None) -> list[str]:
    """Drop the commas of a list that was typed as `Italy, France, Germany`."""
    return [term.removesuffix(",") for term in arguments or () if term != ","]


def parse_names(arguments: list[str] | None) -> list[str]:
    """Read the names that `attach` or `type` is to place. Any text is a name, so a path would pass unnoticed."""
    from corpus_store.store import FILE_NAME

    for name in arguments or ():
        if Path(name).suffix and os.path.isfile(name):  # noqa: PTH113
            raise InputError(f"{name} is a file. To read the names in it, write: --file {name}")
        if os.path.isfile(Path(name, FILE_NAME)):  # noqa: PTH113
            raise InputError(f"{name} is a knowledge base. To learn from it, write: --kb {name}")
    return parse_terms(arguments)


def parse_pair(text: str) -> tuple[str, ...]:
    r"""Split "Italy=Rome" at each `=`. `\=` stands for one inside a term."""
    terms = tuple(term.replace("\\=", "=").strip() for term in SEPARATOR.split(text))
    if len(terms) < 2 or not all(terms):
        raise InputError(
            f'{text!r} is not a pair. Join two terms with "=", and quote those with spaces: '
            'Italy=Rome "New Zealand=Wellington"'
        )
    return terms
