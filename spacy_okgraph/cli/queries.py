"""The four tasks."""

from collections.abc import Sequence
from typing import Annotated, Any

import typer
from typer import Argument, Option

from corpus_store.errors import InputError

from ..results import Explanation, Pair, Term
from .options import SEPARATOR, Algorithm, Explain, Json, K, KnowledgeBase, open_kb, parse_pair, parse_terms
from .output import note, print_json, printable, table_lines

Terms = Annotated[list[str], Argument(metavar="TERM...", help="Words or phrases of one kind.")]
Pairs = Annotated[list[str], Argument(metavar="PAIR...", help=r"Such as Italy=Rome. Write \= inside a term.")]
All = Annotated[bool, Option("--all", help="Instead of -k, let the algorithm decide where the answers end.")]


def expand_set(
    kb: KnowledgeBase,
    terms: Terms,
    k: K = 15,
    everything: All = False,
    exclude: Annotated[
        list[str] | None,
        Option("--exclude", "-x", metavar="TERM", help="A counter-example. May be repeated."),
    ] = None,
    algorithm: Algorithm = None,
    explain: Explain = False,
    json: Json = False,
) -> None:
    """Find more terms of the same kind."""
    seeds, options = parse_terms(terms), _options(algorithm, explain)
    print_answers(open_kb(kb).expand_set(seeds, None if everything else k, exclude=exclude, **options), json)


def label_set(
    kb: KnowledgeBase,
    terms: Terms,
    k: K = 5,
    algorithm: Algorithm = None,
    explain: Explain = False,
    json: Json = False,
) -> None:
    """Name the class of some terms."""
    print_answers(open_kb(kb).label_set(parse_terms(terms), k, **_options(algorithm, explain)), json)


def expand_relation(
    kb: KnowledgeBase,
    pairs: Pairs,
    k: K = 15,
    everything: All = False,
    exclude: Annotated[
        list[str] | None,
        Option("--exclude", "-x", metavar="PAIR", help="A counter-example. May be repeated."),
    ] = None,
    algorithm: Algorithm = None,
    explain: Explain = False,
    json: Json = False,
) -> None:
    """Find more pairs that are related in the same way."""
    seeds, rivals, options = _parse(pairs), _parse(exclude or []), _options(algorithm, explain)
    print_answers(open_kb(kb).expand_relation(seeds, None if everything else k, exclude=rivals, **options), json)


def complete_relation(
    kb: KnowledgeBase,
    arguments: Annotated[
        list[str], Argument(metavar="PAIR... HEAD", help="Pairs such as Italy=Rome, then the first term of a new one.")
    ],
    k: K = 3,
    algorithm: Algorithm = None,
    explain: Explain = False,
    json: Json = False,
) -> None:
    """Find the second term of a new pair."""
    *pairs, head = arguments
    if not pairs or SEPARATOR.search(head):
        raise InputError("Give the pairs first, and then the term to complete: Italy=Rome France=Paris Spain")
    seeds, head = _parse(pairs), head.replace("\\=", "=")
    print_answers(open_kb(kb).complete_relation(seeds, head, k, **_options(algorithm, explain)), json)


def label_relation(
    kb: KnowledgeBase,
    pairs: Pairs,
    k: K = 5,
    algorithm: Algorithm = None,
    explain: Explain = False,
    json: Json = False,
) -> None:
    """Name the relation of some pairs."""
    seeds = _parse(pairs)
    print_answers(open_kb(kb).label_relation(seeds, k, **_options(algorithm, explain)), json)


def print_answers(answers: Sequence[Term | Pair], json: bool = False, columns: Sequence[str] = ()) -> None:
    """Write ranked terms or pairs, each followed by its explanation if it has one."""
    if json:
        print_json(answers)
        return
    if not answers:
        note("No answers.")
        return
    rows = [(a.score, *a.terms) if isinstance(a, Pair) else (a.score, a.text) for a in answers]
    names = ["term"] if len(rows[0]) == 2 else ["head", *["tail"] * (len(rows[0]) - 2)]
    header, *lines = table_lines(["score", *(columns or names)], rows)
    typer.echo(header)
    for line, answer in zip(lines, answers, strict=True):
        typer.echo(line)
        if answer.explanation:
            _print_explanation(answer.explanation)


def _print_explanation(explanation: Explanation) -> None:
    signals = ", ".join(f"{name} {value:.2f}" for name, value in explanation.signals.items())
    for line in [signals, *(f"{found.text} [{found.document}]" for found in explanation.evidence)]:
        typer.secho(f"         {printable(line)}", dim=True)


def _parse(pairs: list[str]) -> list[tuple[str, ...]]:
    return [parse_pair(pair) for pair in parse_terms(pairs)]


def _options(algorithm: str | None, explain: bool) -> dict[str, Any]:
    return {"explain": explain} | ({"algorithm": algorithm} if algorithm else {})
