"""Commands that list the other names of things."""

from .options import Explain, Json, KnowledgeBase, open_kb
from .queries import print_answers


def abbreviations(kb: KnowledgeBase, explain: Explain = False, json: Json = False) -> None:
    """List the abbreviations that the text defines."""
    print_answers(open_kb(kb).abbreviations(explain=explain), json, ["short", "long"])
