"""The `okgraph` command. Commands import what they need when they run, so that the program starts quickly."""

from collections.abc import Sequence
from typing import Annotated

import typer

from . import aliases, annotate, attach, building, demo, evaluating, graph, inspecting, queries, types, vectors
from .running import run

COMMANDS = [
    demo.demo,
    building.build,
    building.ingest,
    building.train,
    building.remove,
    inspecting.info,
    inspecting.evidence,
    queries.expand_set,
    queries.label_set,
    queries.expand_relation,
    queries.complete_relation,
    queries.label_relation,
    aliases.abbreviations,
    aliases.aliases,
    evaluating.evaluate,
    annotate.annotate,
    annotate.export_patterns,
    vectors.export_vectors,
    graph.graph,
    graph.describe,
    attach.attach,
    types.type,
]

app = typer.Typer(
    name="okgraph",
    help="Learn sets, relations and a knowledge graph from raw text.",
    add_completion=False,
    subcommand_metavar="COMMAND [ARGS]...",
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
for _command in COMMANDS:
    app.command()(_command)


@app.callback(invoke_without_command=True)
def _options(version: Annotated[bool, typer.Option("--version", help="Show the release.")] = False) -> None:
    if version:
        from importlib import metadata

        typer.echo(f"spacy-okgraph {metadata.version('spacy-okgraph')}")
        raise typer.Exit


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command, by default that of `sys.argv`, and return its exit status."""
    return run(app, arguments)
