"""Arguments and options that several commands share."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from corpus_store.errors import InputError

if TYPE_CHECKING:
    from ..okgraph import OKGraph

KnowledgeBase = Annotated[Path, Argument(metavar="KB", help="The folder of the knowledge base.")]
Json = Annotated[bool, Option("--json", help="Write JSON instead of a table.")]
K = Annotated[int, Option("-k", metavar="N", help="How many answers to give.")]
Algorithm = Annotated[str | None, Option(metavar="NAME", help="A registered algorithm, instead of the best.")]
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


def parse_pair(text: str) -> tuple[str, ...]:
    r"""Split "Italy=Rome" at each `=`. `\=` stands for one inside a term."""
    terms = tuple(term.replace("\\=", "=").strip() for term in re.split(r"(?<!\\)=", text))
    if len(terms) < 2 or not all(terms):
        raise InputError(
            f'{text!r} is not a pair. Join two terms with "=", and quote those with spaces: '
            'Italy=Rome "New Zealand=Wellington"'
        )
    return terms
