"""Commands that extract a graph and look terms up in it."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from corpus_store.errors import InputError

from .options import Json, KnowledgeBase, open_kb
from .output import counted, note, print_json, print_table
from .progress import progress_bar


def graph(
    kb: KnowledgeBase,
    outputs: Annotated[
        list[Path] | None,
        Option(
            "-o",
            "--output",
            metavar="FILE",
            help="Export as .jsonl, .csv, .ttl, .graphml or .html. Repeatable.",
        ),
    ] = None,
    seeds: Annotated[
        Path | None,
        Option(metavar="FILE", help="Grow the graph around the sets and relations of a TOML file."),
    ] = None,
    min_score: Annotated[
        float | None, Option(metavar="SCORE", help="Leave out triples that score less. By default 0.5.")
    ] = None,
    saved: Annotated[bool, Option("--saved", help="Export the saved graph instead of a new one.")] = False,
) -> None:
    """Extract a knowledge graph, save it in the knowledge base and export it."""
    from ..graph import IS_A, MIN_SCORE
    from ..graph.exports import writer_for
    from ..outputs import check_outputs

    for output in outputs or ():
        writer_for(output)  # A wrong name is refused before the work, not after it.
    if saved and (seeds or min_score is not None):
        raise InputError("--saved exports the graph as it is, so it takes no --seeds or --min-score.")
    opened = open_kb(kb)
    check_outputs(outputs or (), [seeds])
    with progress_bar() as progress:
        threshold = MIN_SCORE if min_score is None else min_score
        triples = opened.saved_graph() if saved else opened.extract_graph(seeds, min_score=threshold, progress=progress)
        for output in outputs or ():
            progress(f"Writing {output}", 0, None)
            triples.export(output)
    memberships = [triple for triple in triples if triple.predicate == IS_A]
    terms, classes = ({getattr(triple, side) for triple in memberships} for side in ("subject", "object"))
    relations = {triple.predicate for triple in triples} - {IS_A}
    note(
        f"{counted(len(triples), 'triple')}: "
        f"{counted(len(terms), 'term')} under {counted(len(classes), 'label')}, "
        f"and {counted(len(triples) - len(memberships), 'pair')} in {counted(len(relations), 'relation')}."
    )


def describe(
    kb: KnowledgeBase,
    term: Annotated[str, Argument(metavar="TERM", help="A word or phrase.")],
    k: Annotated[int, Option("-k", metavar="N", min=1, help="How many triples of each kind the table shows.")] = 10,
    json: Json = False,
) -> None:
    """Show a term's classes, relations, members and siblings in the saved graph."""
    found = open_kb(kb).describe(term)
    kinds = {
        "class": found.classes,
        "relation": found.relations,
        "member": found.members,
        "sibling": found.siblings,
    }
    if json:
        print_json(found)
    elif not any(kinds.values()):
        note(f"The graph says nothing about {found.term}, but the corpus has it. Try: okgraph evidence")
    else:
        print_table(
            ["kind", "subject", "predicate", "object", "score", "document", "evidence"],
            [
                (kind, t.subject, t.predicate, t.object, t.score, t.evidence[0].document, t.evidence[0].text)
                for kind, triples in kinds.items()
                for t in triples[:k]
            ],
        )
        if hidden := sum(len(triples[k:]) for triples in kinds.values()):
            note(f"And {hidden:,} more, which --json or a larger -k lists.")
