"""Commands that show what a knowledge base holds."""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument

from .options import Json, K, KnowledgeBase, open_kb, parse_terms
from .output import note, print_json, print_table, printable
from .vectors import describe_vectors

SHOWN_SOURCES = 20


def info(kb: KnowledgeBase, json: Json = False) -> None:
    """Describe a knowledge base and list its sources."""
    facts = _facts(kb)
    if json:
        print_json(facts)
        return
    sources = list(facts.pop("sources").items())
    for name, value in facts.items():
        typer.echo(f"{name:<11}{f'{value:,}' if isinstance(value, int) else printable(value)}")
    typer.echo()
    print_table(["documents", "source"], [(count, source) for source, count in sources[:SHOWN_SOURCES]])
    if len(sources) > SHOWN_SOURCES:
        typer.echo(f"And {len(sources) - SHOWN_SOURCES:,} more, which --json lists.")


def evidence(
    kb: KnowledgeBase,
    terms: Annotated[list[str], Argument(metavar="TERM...", help="Words or phrases.")],
    k: K = 3,
    json: Json = False,
) -> None:
    """Show sentences that hold all the terms."""
    sentences = open_kb(kb).evidence(*parse_terms(terms), k=k)
    if json:
        print_json(sentences)
    elif sentences:
        print_table(["document", "sentence"], [(found.document, found.text) for found in sentences])
    else:
        note("No sentence holds all the terms.")


def _facts(kb: Path) -> dict[str, Any]:
    from corpus_store import CorpusStore

    from ..errors import ModelError
    from ..model.storage import load_model

    store = CorpusStore.open(kb)
    metadata = store.metadata()
    facts = {"folder": str(store.folder), "format": metadata["format"]}
    if tokenizer := metadata.get("tokenizer"):
        facts["language"] = tokenizer["lang"]
        facts["tokenizer"] = f"{tokenizer['name']} ({metadata['tokenizer_version']})"
    facts["documents"] = store.document_count()
    try:
        model, manifest = load_model(store.folder)
    except ModelError as error:
        facts["model"] = str(error)
    else:
        current = manifest.get("revision") == metadata.get("revision")
        facts["model"] = "up to date" if current else f"older than the corpus. Update it with: okgraph train {kb}"
        facts["terms"] = len(model.lexicon) - 1
        if vectors := describe_vectors(manifest):
            facts["vectors"] = vectors
    return facts | {"sources": store.sources()}
