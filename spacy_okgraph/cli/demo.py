"""A tour of the product on the sample of English Wikipedia that comes with gensim."""

import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument

from ..results import Pair, Term
from .output import print_table, printable
from .progress import progress_bar
from .queries import print_answers

if TYPE_CHECKING:
    from ..okgraph import OKGraph

SAMPLE = "gensim/test/test_data/enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2"
COUNTRIES = ["Italy", "France", "Germany"]
LANGUAGES = [("Italy", "Italian"), ("France", "French"), ("Germany", "German")]
CAPITALS = [("Afghanistan", "Kabul"), ("Albania", "Tirana"), ("Azerbaijan", "Baku")]
"""The sample's articles nearly all begin with A, so these are the capitals that it speaks of."""
SENTENCE = "They flew from Spain and Austria to Tirana, the capital of Albania."
SHOWN = 4


def demo(
    folder: Annotated[
        Path, Argument(metavar="FOLDER", help="Where to put the knowledge base and the graph page.")
    ] = Path("okgraph-demo"),
) -> None:
    """Learn from a sample of Wikipedia, offline, and show each task."""
    path = folder / "wiki.okg"
    kb = _build(path)
    _query(kb, path)
    _annotate(path)
    _draw(kb, path, folder / "graph.html")
    _heading("Go on with your own text, in any language")
    _command("build", "my.okg", "notes/", "papers.jsonl", "--lang", "en")
    _command("expand-set", "my.okg", "TERM", "TERM")
    typer.echo(printable(f"All that this demo wrote is in {folder}, which you may delete."))


def _build(path: Path) -> "OKGraph":
    from importlib import metadata

    from ..building import update
    from ..okgraph import OKGraph

    typer.secho(printable(f"Building {path} from a sample of English Wikipedia"), bold=True)
    with progress_bar() as progress:
        update(path, str(metadata.distribution("gensim").locate_file(SAMPLE)), lang="en", progress=progress)
    kb = OKGraph.open(path)
    typer.echo(f"Learnt {len(kb.model.lexicon) - 1:,} terms from {kb.store.document_count()} articles.")
    return kb


def _query(kb: "OKGraph", path: Path) -> None:
    def show(title: str, command: str, seeds: list[str], answers: Sequence[Term | Pair]) -> None:
        _heading(title)
        _command(command, str(path), *seeds, "-k", str(SHOWN))
        print_answers(answers)

    languages, capitals = (["=".join(pair) for pair in pairs] for pairs in (LANGUAGES, CAPITALS))
    show("More of the same kind", "expand-set", COUNTRIES, kb.expand_set(COUNTRIES, SHOWN))
    show("The name of that kind", "label-set", COUNTRIES, kb.label_set(COUNTRIES, SHOWN))
    show("More pairs like these", "expand-relation", languages, kb.expand_relation(LANGUAGES, SHOWN))
    show("The name of a relation", "label-relation", capitals, kb.label_relation(CAPITALS, SHOWN))


def _annotate(path: Path) -> None:
    import spacy

    _heading("New text, through the spaCy components")
    nlp, config = spacy.blank("en"), {"kb": str(path)}
    nlp.add_pipe("okgraph_sets", config=config).add_set(COUNTRIES)  # type: ignore[attr-defined]
    nlp.add_pipe("okgraph_labels", config=config)
    nlp.add_pipe("okgraph_relations", config=config).add_relation(CAPITALS)  # type: ignore[attr-defined]
    doc = nlp(SENTENCE)
    typer.echo(f">>> doc = nlp({SENTENCE!r})")
    print_table(
        ["span", "set", "labels"],
        [(span.text, span.label_, ", ".join(label for label, _ in span._.okg_labels)) for span in doc.spans["okgraph"]],
    )
    fields = ["subject", "predicate", "object", "score"]
    print_table(fields, [[triple[field] for field in fields] for triple in doc._.okg_triples])


def _draw(kb: "OKGraph", path: Path, page: Path) -> None:
    _heading("The whole graph, with no seeds")
    _command("graph", str(path), "-o", str(page))
    with progress_bar() as progress:
        graph = kb.extract_graph(progress=progress)
    graph.export(page)
    typer.echo(f"Found {len(graph):,} triples. Explore them in a browser: {page.absolute().as_uri()}")


def _command(*arguments: str) -> None:
    typer.echo(printable(f"$ okgraph {shlex.join(arguments)}"))


def _heading(title: str) -> None:
    typer.secho(f"\n{title}", bold=True)
