"""Taxonomy expansion."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from corpus_store.errors import InputError

from ..results import Term
from .options import Algorithm, Encoding, Json, K, open_kb, parse_names
from .output import counted, note, print_json, print_table
from .progress import progress_bar


def attach(
    taxonomy: Annotated[
        Path, Argument(metavar="TAXONOMY", help="A parent/child table, a .terms or .taxo file, or SKOS.")
    ],
    concepts: Annotated[list[str] | None, Argument(metavar="CONCEPT", help="New concepts.")] = None,
    file: Annotated[Path | None, Option("--file", "-f", metavar="FILE", help="More new concepts, one a line.")] = None,
    kb: Annotated[Path | None, Option("--kb", metavar="KB", help="A knowledge base to learn from too.")] = None,
    k: K = 3,
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="FILE", help="Write the taxonomy, each concept under its best parent."),
    ] = None,
    min_score: Annotated[
        float, Option(metavar="X", min=0, max=1, help="Write only concepts whose best parent scores this.")
    ] = 0.0,
    algorithm: Algorithm = None,
    encoder: Annotated[
        str | None, Option(metavar="MODEL", help="A sentence encoder's name or folder (the neural extra).")
    ] = None,
    save: Annotated[Path | None, Option(metavar="FILE", help="Save the fitted model.")] = None,
    model: Annotated[Path | None, Option(metavar="FILE", help="Use a saved model instead of fitting.")] = None,
    lang: Annotated[str, Option(metavar="CODE", help="The language of the SKOS labels to prefer.")] = "en",
    encoding: Encoding = None,
    json: Json = False,
) -> None:
    """Rank the parents of new concepts in a taxonomy."""
    from ..outputs import check_outputs
    from ..seeds import check_k
    from ..tasks import DEFAULT
    from ..taxonomy import TaxonomyExpander, read_concepts, read_taxonomy, write_taxonomy
    from ..taxonomy.files import writer_for
    from ..taxonomy.hierarchy import clean_names

    check_k(k)
    if model and algorithm:
        raise InputError("A saved model has its algorithm already. Leave out --algorithm or --model.")
    concepts = parse_names(concepts)
    if output:
        writer_for(output)
    corpus = open_kb(kb) if kb else None
    check_outputs([*_files(output), save], [*_files(taxonomy), file, model, encoder])
    hierarchy = read_taxonomy(taxonomy, lang=lang, encoding=encoding)
    names = clean_names([*concepts, *(read_concepts(file, encoding=encoding) if file else ())])
    if not (names or save or output):
        raise InputError("There is no concept to attach. Name some, or list them in a --file.")
    with progress_bar() as progress:
        if model:
            expander = TaxonomyExpander.load(model, corpus, encoder=encoder, taxonomy=hierarchy)
        else:
            expander = TaxonomyExpander.fit(
                hierarchy, corpus, algorithm=algorithm or DEFAULT, encoder=encoder, progress=progress
            )
        if save:
            expander.save(save)
        rankings = list(expander.rank(names, k, progress))
    if output:
        write_taxonomy(extended := hierarchy.attach(names, rankings, min_score), output)
        note(f"Wrote {output}, with {counted(len(extended.names) - len(hierarchy.names), 'new concept')}.")
    parents = [[Term(hierarchy.names[parent], round(score, 6)) for parent, score in row] for row in rankings]
    _print_parents(list(zip(names, parents, strict=True)), json)


def _files(*paths: Path | None) -> list[Path]:
    """Return the paths that were given, with both files of a taxonomy that takes two."""
    from ..taxonomy.files import PAIR

    given = filter(None, paths)
    return [file for path in given for file in (map(path.with_suffix, PAIR) if path.suffix.lower() in PAIR else [path])]


def _print_parents(answers: list[tuple[str, list[Term]]], json: bool) -> None:
    if json:
        print_json([{"concept": name, "parents": parents} for name, parents in answers])
    elif answers:
        rows = [(name, parent.text, parent.score) for name, parents in answers for parent in parents]
        print_table(["concept", "parent", "score"], rows)
