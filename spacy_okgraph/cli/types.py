"""Entity typing."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from corpus_store.errors import InputError

from .options import Encoding, Json, open_kb, parse_names
from .output import note, print_json, print_table
from .progress import progress_bar

SAVED_SUFFIX = ".typer"


def type(
    examples: Annotated[
        Path,
        Argument(metavar="EXAMPLES", help=f"A table of names and types, or a saved {SAVED_SUFFIX} file."),
    ],
    names: Annotated[list[str] | None, Argument(metavar="NAME", help="The entities to type.")] = None,
    file: Annotated[
        Path | None,
        Option("--file", "-f", metavar="FILE", help="More: one a line, or a table of name, description, links."),
    ] = None,
    kb: Annotated[Path | None, Option("--kb", metavar="KB", help="A knowledge base to learn from too.")] = None,
    threshold: Annotated[float, Option(metavar="X", help="Besides the best type, give those that score this.")] = 0.4,
    k: Annotated[int | None, Option("-k", metavar="N", help="The most types to give an entity.")] = None,
    encoder: Annotated[
        str | None, Option(metavar="MODEL", help="A sentence encoder's name or folder (the neural extra).")
    ] = None,
    save: Annotated[Path | None, Option(metavar=f"FILE{SAVED_SUFFIX}", help="Save the fitted typer.")] = None,
    detach: Annotated[bool, Option("--detach", help="Save it so that it needs no knowledge base.")] = False,
    encoding: Encoding = None,
    json: Json = False,
) -> None:
    """Give entities fine-grained types, learnt from examples."""
    from ..entity_types import EntityTyper, read_entities, read_examples
    from ..entity_types.entities import as_entities
    from ..entity_types.typer import check_choice
    from ..outputs import check_outputs

    check_choice(threshold, k)
    _check_options(examples, encoder, save, detach)
    entities = as_entities(parse_names(names)) + (read_entities(file, encoding) if file else [])
    if not (entities or save):
        raise InputError("There is no entity to type. Name some, or list them in a --file.")
    corpus = open_kb(kb) if kb else None
    check_outputs([save], [examples, file, encoder])
    with progress_bar() as progress:
        if examples.suffix == SAVED_SUFFIX:
            typer = EntityTyper.load(examples, corpus)
        else:
            typer = EntityTyper.fit(read_examples(examples, encoding), corpus, encoder=encoder, progress=progress)
        if save:
            progress("Saving", 0, 1)
            (typer.detached() if detach else typer).save(save)
        answers = list(zip(entities, typer.predict(entities, threshold=threshold, k=k), strict=True))
    if save:
        note(f"Saved {save}, which learnt {len(typer.types)} types from: {', '.join(typer.levels)}.")
    if json:
        print_json([{"name": entity.name, "types": types} for entity, types in answers])
    elif answers:
        rows = [(entity.name, found.text, found.score) for entity, types in answers for found in types]
        print_table(["name", "type", "score"], rows)


def _check_options(examples: Path, encoder: str | None, save: Path | None, detach: bool) -> None:
    """Refuse before fitting what would fail after it."""
    if encoder and examples.suffix == SAVED_SUFFIX:
        raise InputError("A saved typer is fitted already. Leave out --encoder, or give examples.")
    if detach and not save:
        raise InputError("--detach says how to save the typer. Add --save FILE.")
    if save and save.suffix != SAVED_SUFFIX:
        raise InputError(f"The name of a saved typer ends in {SAVED_SUFFIX}, unlike {save}.")
