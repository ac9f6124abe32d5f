"""Taxonomies in files: parent/child tables, the `.terms` and `.taxo` pair of OAG-Bench, and SKOS."""

import csv
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import count, islice
from os import PathLike
from pathlib import Path

import numpy as np

from corpus_store.errors import InputError
from corpus_store.tables import Row, read_table

from ..outputs import replacing
from ..spreadsheets import as_text, from_text
from . import rdf_files, skos
from .hierarchy import Taxonomy, TaxonomyWarning, clean_name, listed

PARENT_NAMES = "parent", "parents", "parent_name", "parent_id", "broader", "hypernym", "superclass"
CHILD_NAMES = "child", "children", "child_name", "child_id", "narrower", "hyponym", "subclass"
CONCEPT_NAMES = "concept", "concepts", "term", "terms", "name", "names", "label"
PAIR = ".terms", ".taxo"
DELIMITERS = {".tsv": "\t", ".csv": ","}


def read_taxonomy(path: str | PathLike[str], *, lang: str = "en", encoding: str | None = None) -> Taxonomy:
    """Read a file in the format that its extension names, by default a table. `lang` picks SKOS labels."""
    path = Path(path)
    if path.suffix.lower() in PAIR:
        return _read_pair(path, encoding)
    if path.suffix.lower() in rdf_files.FORMATS:
        return skos.read(path, lang, encoding)
    rows = _rows(path, (*PARENT_NAMES, *CHILD_NAMES, *CONCEPT_NAMES), 2, encoding)
    if not rows:
        raise InputError(f"{path} has no edges. Give a parent and its child in each row.")
    taxonomy = Taxonomy.from_edges([_name(path, row, 0), _name(path, row, 1)] for row in rows)
    if not rows[0].columns and (doubt := _doubt(taxonomy.edges)):
        advice = "Name its columns in a header: parent and child."
        warnings.warn(f"{path} {doubt}. {advice}", TaxonomyWarning, stacklevel=2)
    return taxonomy


def read_concepts(path: str | PathLike[str], *, encoding: str | None = None) -> list[str]:
    """Read new concepts, one a line, or from a `.terms` file."""
    path = Path(path)
    if path.suffix.lower() == PAIR[0]:
        return list(_read_terms(path, encoding).values())
    return [_name(path, row, 0) for row in _rows(path, (*CONCEPT_NAMES, *CHILD_NAMES), 1, encoding)]


def write_taxonomy(taxonomy: Taxonomy, path: str | PathLike[str]) -> None:
    """Write a taxonomy in the format that the extension names. A failure leaves an earlier file as it was."""
    writer_for(path)(taxonomy, Path(path))


def writer_for(path: str | PathLike[str]) -> Callable[[Taxonomy, Path], None]:
    writers = {
        **dict.fromkeys(DELIMITERS, _write_table),
        **dict.fromkeys(PAIR, _write_pair),
        **dict.fromkeys(rdf_files.FORMATS, skos.write),
    }
    if (suffix := Path(path).suffix.lower()) not in writers:
        raise InputError(f"Cannot tell the format of {path}. End its name with one of: {', '.join(writers)}.")
    return writers[suffix]


def _rows(path: Path, header: Sequence[str], width: int, encoding: str | None) -> list[Row]:
    return read_table(path, header_names=header, min_columns=width, max_columns=width, encoding=encoding)


def _doubt(edges: np.ndarray) -> str | None:
    """Say what suggests that a table without a known header was misread."""
    parents, children = (set(column) for column in edges.T.tolist())
    if len(parents - children) > len(children - parents):
        return "has more roots than leaves, so its children may stand first"
    if len(edges) > 2 and not np.isin(edges[1:], edges[0]).any():
        return "starts with an edge that joins no other, and that may be a header"
    return None


def _name(path: Path, row: Row, column: int) -> str:
    cell = row.cells[column]
    try:
        return clean_name(from_text(cell) if path.suffix.lower() in DELIMITERS else cell)
    except InputError as error:
        raise InputError(f"{path}, line {row.line}: {error}") from None


def _read_terms(path: Path, encoding: str | None) -> dict[str, str]:
    names: dict[str, str] = {}
    for row in _rows(path, ("id", *CONCEPT_NAMES), 2, encoding):
        if names.setdefault(row.cells[0], name := _name(path, row, 1)) != name:
            raise InputError(f"{path}, line {row.line}: the id {row.cells[0]!r} has another name already.")
    return names


def _read_pair(path: Path, encoding: str | None) -> Taxonomy:
    terms, taxo = map(path.with_suffix, PAIR)
    names = _read_terms(terms, encoding)
    index = {id_: number for number, id_ in enumerate(names)}
    rows = _rows(taxo, (*PARENT_NAMES, *CHILD_NAMES), 2, encoding)
    for row in rows:
        if unknown := [cell for cell in row.cells if cell not in index]:
            raise InputError(f"{taxo}, line {row.line}: {terms.name} has no id {unknown[0]!r}.")
    edges = np.array([[index[cell] for cell in row.cells] for row in rows])
    return Taxonomy.build(list(names.values()), edges, list(names))


def _write_table(taxonomy: Taxonomy, path: Path) -> None:
    uses = Counter(taxonomy.names)
    if shared := [repr(name) for name, times in uses.items() if times > 1]:
        warnings.warn(f"A table merges concepts of one name: {listed(shared)}.", TaxonomyWarning, stacklevel=3)
    delimiter = DELIMITERS[path.suffix.lower()]
    # The byte order mark tells Excel the encoding.
    encoding = "utf-8-sig" if delimiter == "," else "utf-8"
    with replacing(path) as draft, draft.open("w", encoding=encoding, newline="") as file:
        table = csv.writer(file, delimiter=delimiter, lineterminator="\n")
        table.writerow(["parent", "child"])
        table.writerows(map(as_text, edge) for edge in taxonomy)


def _write_pair(taxonomy: Taxonomy, path: Path) -> None:
    """New concepts take the lowest free numbers. Their names are written first, so each state can be read."""
    taken = set(taxonomy.ids)
    free = (id_ for id_ in map(str, count()) if id_ not in taken)
    ids = [*taxonomy.ids, *islice(free, len(taxonomy.names) - len(taxonomy.ids))]
    terms, taxo = map(path.with_suffix, PAIR)
    with replacing(taxo) as edges_draft, replacing(terms) as names_draft:
        _write_lines(names_draft, zip(ids, taxonomy.names, strict=True))
        _write_lines(edges_draft, ((ids[parent], ids[child]) for parent, child in taxonomy.edges.tolist()))


def _write_lines(path: Path, rows: Iterable[Sequence[str]]) -> None:
    path.write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8", newline="\n")
