"""Commands that list the other names of things."""

from typing import Annotated

from typer import Argument

from .options import Explain, Json, KnowledgeBase, open_kb
from .queries import print_answers


def abbreviations(kb: KnowledgeBase, explain: Explain = False, json: Json = False) -> None:
    """List the abbreviations that the text defines."""
    print_answers(open_kb(kb).abbreviations(explain=explain), json, ["short", "long"])


def aliases(
    kb: KnowledgeBase,
    term: Annotated[str, Argument(metavar="TERM", help="A word or phrase.")],
    explain: Explain = False,
    json: Json = False,
) -> None:
    """List the other names of a term."""
    print_answers(open_kb(kb).aliases(term, explain=explain), json)
